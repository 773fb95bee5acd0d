// What readers expect of the embedded model. None of these sentences is in its training text.
#include "text/segmenter_training_support.h"

namespace hmm::test::training {
namespace {

bool lacks_default() {
  hmm_model* model = nullptr;
  const hmm_status status = hmm_model_load_builtin(HMM_KIND_SEGMENTER, &model, nullptr);
  hmm_model_free(model);
  return status == HMM_ERROR_UNSUPPORTED;
}

ModelHandle default_model() {
  return cli::make<hmm_model>(hmm_model_load_builtin, HMM_KIND_SEGMENTER);
}

void check_cut(const ModelHandle& model, const std::string& spaced) {
  std::string text = spaced;
  std::erase(text, ' ');
  CHECK(cut(model, text) == spaced);
}

TEST_CASE("the default model keeps names and words whole" * doctest::skip(lacks_default())) {
  const ModelHandle model = default_model();
  check_cut(model, "我 爱 自然 语言 处理");
  check_cut(model, "今天 天气 不错 ， 我们 一起 去 图书馆 看书 吧");
  check_cut(model, "王小波 和 李银河 是 夫妻 ， 张伟强 不 认识 他们");
  check_cut(model, "结婚 的 和 尚未 结婚 的");
  check_cut(model, "这个 电影 太 精彩 了 ， 你 觉得 怎么样");
  check_cut(model, "二〇二三年 十二月 三十一日");
  check_cut(model, "第一百二十三 届 大会 有 三千四百五十六 人 参加");
  check_cut(model, "這 家 醫院 的 護士 很 親切 ， 陳志強 說 沒有 問題");
}

TEST_CASE("the default model names its version and licence" * doctest::skip(lacks_default())) {
  const ModelHandle model = default_model();
  hmm_model_info info{.size = sizeof info};
  cli::call(hmm_model_get_info, model.get(), &info);
  CHECK(std::string(info.name).starts_with("zh-segmenter-"));
  CHECK(std::string(info.notice).find("CC BY-SA 4.0") != std::string::npos);
}

}  // namespace
}  // namespace hmm::test::training
