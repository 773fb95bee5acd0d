#include <algorithm>

#include "support/errors.h"
#include "text/segmenter_training_support.h"

namespace hmm::test::training {
namespace {

hmm_model_info info_of(const ModelHandle& model) {
  hmm_model_info info{.size = sizeof info};
  REQUIRE(hmm_model_get_info(model.get(), &info, nullptr) == HMM_OK);
  return info;
}

void check_not_trained(hmm_status status, const std::string& part,
                       const std::vector<Source>& sources, hmm_train_options options = {},
                       const hmm_model* base = nullptr) {
  check_fails(status, part, [&] { train(sources, options, base); });
}

TEST_CASE("the context method learns a language, the same from the same seed") {
  Language language(1);
  const std::string text = language.sentences(200);
  const ModelHandle model = train({{text}}, {.seed = 5});
  CHECK(f1(model, language.sentences(100)) > 0.98);
  CHECK(std::string(info_of(model).method) == "context");
  CHECK(info_of(train({{text}}, {.seed = 5})).fingerprint == info_of(model).fingerprint);
  CHECK(info_of(train({{text}}, {.seed = 6})).fingerprint != info_of(model).fingerprint);
}

TEST_CASE("word lists find words that the corpus lacks, however many lists there are") {
  Language seen(1);
  Language unseen(2);
  const std::string text = seen.sentences(200);
  const std::string gold = unseen.sentences(100);
  CHECK(f1(train({{text}}), gold) < 0.6);
  std::vector<Source> sources(5, {"无关 3 n\n", HMM_SOURCE_WORD_LIST});
  sources.push_back({seen.word_list() + unseen.word_list(), HMM_SOURCE_WORD_LIST});
  sources.push_back({text});
  CHECK(f1(train(sources), gold) > 0.9);
}

TEST_CASE("an auxiliary corpus lends its words but not its convention") {
  Language shared(1);
  Language lent(2);
  const std::string own = shared.sentences(100) + repeated("去 图书馆 了\n", 10);
  const std::string other = lent.sentences(300) + repeated("去 图书 馆 了\n", 40);
  const ModelHandle model = train({{own}, {other, HMM_SOURCE_SPACED, HMM_SOURCE_AUXILIARY}});
  CHECK(cut(model, "去图书馆了") == "去 图书馆 了");
  CHECK(f1(model, lent.sentences(100)) > 0.9);
  CHECK(cut(train({{other}}), "去图书馆了") == "去 图书 馆 了");
}

TEST_CASE("a character map makes one model serve both scripts") {
  const std::string text = repeated("这 家 医院 的 护士\n", 5);
  const ModelHandle model = train({{text}, {"這 这\n醫 医\n護 护\n", HMM_SOURCE_CHARACTER_MAP}});
  CHECK(cut(model, "這家醫院的護士") == "這 家 醫院 的 護士");
  CHECK(evaluate(model, "醫院 護士").unknown == 0);
}

TEST_CASE("gold words that the segmenter cannot make do not stop training") {
  const std::string text =
      repeated("型号 KX 350 ， COVID-19 病毒 😀 2001年 5% 一二三四五六七八九十\n", 5);
  CHECK(cut(train({{text}}), "病毒1999年7%") == "病毒 1999年 7%");
  CHECK(cut(train({{"好"}}), "好") == "好");
}

TEST_CASE("continuing learns a new domain and keeps the old") {
  Language old_domain(1);
  Language new_domain(2, 60);
  const ModelHandle base = cli::make<hmm_model>(
      hmm_model_with_name, train({{old_domain.sentences(300)}}).get(), "old-1", "CC BY");
  const ModelHandle adapted = train({{new_domain.sentences(60)}}, {}, base.get());
  const std::string gold = new_domain.sentences(100);
  CHECK(f1(base, gold) < 0.6);
  CHECK(f1(adapted, gold) > 0.95);
  CHECK(f1(adapted, old_domain.sentences(100)) > 0.97);
  CHECK(std::string(info_of(adapted).notice) == "CC BY");
  CHECK(std::string(info_of(adapted).name).empty());
}

TEST_CASE("continuing from text that teaches nothing changes no cut") {
  const ModelHandle base = train({{Language(1).sentences(200)}});
  const ModelHandle same = train({{"、"}}, {}, base.get());
  std::string text = Language(2).sentences(50) + Language(1).sentences(50) + "龘龘9x";
  std::erase(text, ' ');
  CHECK(cut(same, text) == cut(base, text));
}

TEST_CASE("progress never goes back, and any report can cancel") {
  struct Watcher {
    std::vector<hmm_progress> seen;
    size_t cancel_at = SIZE_MAX;
  } watcher;
  const hmm_train_options options{.progress =
                                      [](void* context, const hmm_progress* progress) {
                                        Watcher& own = *static_cast<Watcher*>(context);
                                        own.seen.push_back(*progress);
                                        return own.seen.size() > own.cancel_at ? 1 : 0;
                                      },
                                  .progress_context = &watcher,
                                  .iterations = 2};
  const std::vector<Source> sources{{Language(1).sentences(20)}};
  train(sources, options);
  CHECK(std::ranges::is_sorted(watcher.seen, {}, &hmm_progress::fraction));
  CHECK(std::ranges::is_sorted(watcher.seen, {}, &hmm_progress::iteration));
  CHECK(watcher.seen.back().fraction == doctest::Approx(1));
  CHECK(watcher.seen.back().iteration == 2);
  for (const size_t report : {size_t{0}, watcher.seen.size() / 2, watcher.seen.size() - 1}) {
    watcher = {.cancel_at = report};
    check_not_trained(HMM_ERROR_CANCELLED, "cancelled", sources, options);
  }
}

TEST_CASE("sources and options that a method cannot use are refused") {
  const Source text{"你 好\n"};
  const Source list{"你好\n", HMM_SOURCE_WORD_LIST};
  const Source auxiliary{"你好\n", HMM_SOURCE_SPACED, HMM_SOURCE_AUXILIARY};
  const hmm_train_options counts{.method = HMM_TRAIN_COUNTS};
  check_not_trained(HMM_ERROR_DATA, "nothing to learn from", {list});
  check_not_trained(HMM_ERROR_DATA, "not auxiliary", {auxiliary});
  check_not_trained(HMM_ERROR_DATA, "in.txt, line 1", {text, {"你 好 吗", HMM_SOURCE_WORD_LIST}});
  check_not_trained(HMM_ERROR_UNSUPPORTED, "cut into words",
                    {text, {"你好", HMM_SOURCE_UNLABELLED}});
  check_not_trained(HMM_ERROR_DATA, "no commas", {text, {"你好,3,n", HMM_SOURCE_WORD_LIST}});
  check_not_trained(HMM_ERROR_ARGUMENT, "method", {text}, {.method = 9});
  check_not_trained(HMM_ERROR_ARGUMENT, "a word list", {text, list}, counts);
  check_not_trained(HMM_ERROR_ARGUMENT, "an auxiliary corpus", {text, auxiliary}, counts);

  const ModelHandle base = train({text});
  check_not_trained(HMM_ERROR_ARGUMENT, "cannot continue", {text}, counts, base.get());
  check_not_trained(HMM_ERROR_ARGUMENT, "keeps its character map",
                    {text, {"這 这", HMM_SOURCE_CHARACTER_MAP}}, {}, base.get());
  check_not_trained(HMM_ERROR_UNSUPPORTED, "by counting", {text}, {}, train({text}, counts).get());
}

TEST_CASE("evaluation counts exact spans, and unknown words apart") {
  const ModelHandle model = train({{repeated("我 爱 北京 天安门\n", 5)}});
  const hmm_evaluation counts = evaluate(model, "我 爱 北京 天安 门\nnew york 北京 。\n");
  CHECK(counts.gold == 9);
  CHECK(counts.predicted == 8);
  CHECK(counts.correct == 7);
  CHECK(counts.unknown == 1);
  CHECK(counts.unknown_correct == 0);

  CHECK(evaluate(model, "鲸 。").unknown_correct == 1);

  hmm_evaluation none{.size = sizeof none};
  check_refused(HMM_ERROR_DATA, "no words", [&](hmm_error* error) {
    return hmm_evaluate_segmenter(segmenter_of(model).get(), corpus_of({}).get(), &none, error);
  });
}

}  // namespace
}  // namespace hmm::test::training
