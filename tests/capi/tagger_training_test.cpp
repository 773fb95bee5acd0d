#include <algorithm>

#include "capi/tagger_support.h"
#include "support/errors.h"

namespace hmm::test::tagging {
namespace {

constexpr std::array kMethods = {HMM_TRAIN_CONTEXT, HMM_TRAIN_COUNTS};
constexpr const char* kTagDictionary =
    "the DET\na DET\nbig ADJ\nold ADJ\ndog NOUN\ncat NOUN\nsee VERB\nAnna PROPN\nwill AUX\nmay "
    "AUX\n"
    ". PUNCT\nrun NOUN VERB\nwalk NOUN VERB\nfish NOUN VERB\n";

std::string bytes_of(const ModelHandle& model) {
  std::string bytes(1 << 20, '\0');
  size_t length = 0;
  must(hmm_model_save_memory, model.get(), HMM_FORMAT_BINARY, bytes.data(), bytes.size(), &length);
  return bytes.substr(0, length);
}

void check_not_trained(hmm_status status, const std::string& part,
                       const std::vector<Source>& sources,
                       hmm_train_method method = HMM_TRAIN_CONTEXT,
                       const hmm_model* base = nullptr) {
  const hmm_train_options options{.size = sizeof options, .method = method};
  check_refused(status, part, [&](hmm_error* error) {
    hmm_model* model = nullptr;
    return hmm_train_tagger(corpus_of(sources).get(), base, &options, &model, error);
  });
}

}  // namespace

TEST_CASE("both methods tag by context, and unknown words by their spelling") {
  for (const hmm_train_method method : kMethods) {
    const ModelHandle model = train({{sample_sentences(1, 300)}}, method);
    const TaggerHandle tagger = tagger_of(model.get());
    CHECK(tags_of(tagger, "the fish will fish .") == "DET NOUN AUX VERB PUNCT");
    CHECK(tags_of(tagger, "Zoltan may vaporize a curious kindness .") ==
          "PROPN AUX VERB DET ADJ NOUN PUNCT");
    CHECK(tags_of(tagger, "ｔｈｅ ｄｏｇ") == "DET NOUN");
    const hmm_evaluation counts = evaluate(model, sample_sentences(2, 100));
    CHECK(counts.correct == counts.gold);
    CHECK(counts.unknown > 40);
    CHECK(counts.unknown_correct == counts.unknown);
  }
}

TEST_CASE("the counts method looks two tags back") {
  std::string text;
  for (int i = 0; i < 20; ++i) text += "a/A m/M x/P\nb/B m/M x/Q\n";
  const TaggerHandle tagger = tagger_of(train({{text}}, HMM_TRAIN_COUNTS).get());
  CHECK(tags_of(tagger, "a m x") == "A M P");
  CHECK(tags_of(tagger, "b m x") == "B M Q");
}

TEST_CASE("a tiny corpus is learned, down to one word") {
  for (const hmm_train_method method : kMethods) {
    CHECK(tags_of(tagger_of(train({{"a/X"}}, method).get()), "a b") == "X X");
    const TaggerHandle tagger =
        tagger_of(train({{"我/r 爱/v 北京/ns\n天/n 很/d 蓝/a\n"}}, method).get());
    CHECK(tags_of(tagger, "北京 很 蓝") == "ns d a");
    CHECK(tags_of(tagger, "我 爱 天") == "r v n");
  }
}

TEST_CASE("a confidence is near the share of times that the tag is right") {
  Random random(1);
  std::string text;
  for (int i = 0; i < 4000; ++i)
    text += random.below(4) == 0 ? "sure/S coin/B\n" : "sure/S coin/A\n";
  std::vector<float> confidences;
  CHECK(tags_of(tagger_of(train({{text}}, HMM_TRAIN_COUNTS).get()), "sure coin", &confidences) ==
        "S A");
  CHECK(confidences[0] > 0.99);
  CHECK(confidences[1] == doctest::Approx(0.75).epsilon(0.05));
}

TEST_CASE("a model is the same for the same seed, and after saving and loading") {
  const std::vector<Source> sources = {{sample_sentences(1, 60)}};
  CHECK(bytes_of(train(sources, HMM_TRAIN_CONTEXT, nullptr, 1)) !=
        bytes_of(train(sources, HMM_TRAIN_CONTEXT)));
  for (const hmm_train_method method : kMethods) {
    const std::string bytes = bytes_of(train(sources, method));
    CHECK(bytes == bytes_of(train(sources, method)));
    hmm_model* model = nullptr;
    must(hmm_model_load_memory, bytes.data(), bytes.size(), &model);
    const ModelHandle loaded(model, hmm_model_free);
    CHECK(bytes_of(loaded) == bytes);
    CHECK(tags_of(tagger_of(model), "a walk may walk") == "DET NOUN AUX VERB");
  }
}

TEST_CASE("word lists and character maps speak for words that no sentence has") {
  std::string text;
  std::string list = "马 9 n\n飞 9 v\n";
  for (const std::string_view noun : split_at_blanks("狗 猫 鱼 牛 羊 鸡 鸭 鹅 猪 兔")) {
    (text += noun) += "/NOUN\n";
    (list += noun) += " 9 n\n";
  }
  for (const std::string_view verb : split_at_blanks("跑 跳 吃 喝 看 听 说 写 走 睡")) {
    (text += verb) += "/VERB\n";
    (list += verb) += " 9 v\n";
  }
  for (const hmm_train_method method : kMethods) {
    const TaggerHandle tagger = tagger_of(
        train({{text}, {list, HMM_SOURCE_WORD_LIST}, {"馬 马\n飛 飞\n", HMM_SOURCE_CHARACTER_MAP}},
              method)
            .get());
    CHECK(tags_of(tagger, "馬") == "NOUN");
    CHECK(tags_of(tagger, "飛") == "VERB");
  }
}

TEST_CASE("an auxiliary corpus teaches words, but not its tag names") {
  std::string other;
  for (int i = 0; i < 20; ++i) other += "the/DT dog/NN will/MD see/VB a/DT cat/NN ./PU\n";
  for (int i = 0; i < 3; ++i) other += "the/DT Zorbize/NN will/MD see/VB ./PU\n";
  for (const hmm_train_method method : kMethods) {
    const TaggerHandle tagger = tagger_of(
        train({{sample_sentences(1, 100)}, {other, HMM_SOURCE_TAGGED, HMM_SOURCE_AUXILIARY}},
              method)
            .get());
    CHECK(hmm_tagger_tag_count(tagger.get()) == 7 + 2 /* SYM and X */);
    CHECK(tags_of(tagger, "a Zorbize may run .") == "DET NOUN AUX VERB PUNCT");
  }
}

TEST_CASE("training continues from a model, which keeps what it knew") {
  const ModelHandle base = train({{sample_sentences(1, 300)}}, HMM_TRAIN_CONTEXT);
  CHECK(tags_of(tagger_of(base.get()), "Them may run .") == "PROPN AUX VERB PUNCT");
  const ModelHandle adapted =
      train({{"Them/NOUN will/AUX see/VERB ./PUNCT\nAnna/PROPN may/AUX see/VERB Them/NOUN ./PUNCT\n"
              "Them/NOUN may/AUX walk/VERB ./PUNCT\n"}},
            HMM_TRAIN_CONTEXT, base.get());
  CHECK(tags_of(tagger_of(adapted.get()), "Them may run .") == "NOUN AUX VERB PUNCT");
  CHECK(accuracy(adapted, sample_sentences(2, 100)) > 0.99);
  check_not_trained(HMM_ERROR_DATA, "has the tag \"ADV\"", {{"so/ADV"}}, HMM_TRAIN_CONTEXT,
                    base.get());
  check_not_trained(HMM_ERROR_UNSUPPORTED, "only the context", {{"a/DET"}}, HMM_TRAIN_COUNTS,
                    base.get());
}

TEST_CASE("Baum-Welch learns from a tag dictionary and untagged text alone") {
  const ModelHandle model = train({{kTagDictionary, HMM_SOURCE_TAG_DICTIONARY},
                                   {sample_sentences(1, 500, false), HMM_SOURCE_UNLABELLED}},
                                  HMM_TRAIN_COUNTS);
  const TaggerHandle tagger = tagger_of(model.get());
  CHECK(tags_of(tagger, "the walk will walk .") == "DET NOUN AUX VERB PUNCT");
  CHECK(accuracy(model, sample_sentences(2, 100)) > 0.95);
  // The dictionary holds against any context.
  CHECK(tags_of(tagger, "the see will dog .") == "DET VERB AUX NOUN PUNCT");
}

TEST_CASE("Baum-Welch improves on a small tagged start") {
  const Source start{
      "the/DET big/ADJ dog/NOUN will/AUX see/VERB Anna/PROPN ./PUNCT\n"
      "a/DET cat/NOUN may/AUX run/VERB ./PUNCT\n"};
  const std::string gold = sample_sentences(2, 200);
  const double alone = accuracy(train({start}, HMM_TRAIN_COUNTS), gold);
  const Source untagged{sample_sentences(1, 500, false), HMM_SOURCE_UNLABELLED};
  CHECK(accuracy(train({start, untagged}, HMM_TRAIN_COUNTS), gold) > alone + 0.02);
}

TEST_CASE("evaluation counts confusions, and a tag that the tagger lacks as wrong") {
  const TaggerHandle tagger = tagger_of(train({{"a/X b/Y\na/X b/Y\n"}}, HMM_TRAIN_COUNTS).get());
  hmm_evaluation counts{.size = sizeof counts};
  std::vector<uint64_t> confusions(4, 99);
  must(hmm_evaluate_tagger, tagger.get(), corpus_of({{"a/X b/X\na/Z c/Y\n"}}).get(), &counts,
       confusions.data());
  CHECK(confusions == std::vector<uint64_t>{1, 1, 0, 1});
  CHECK(std::vector{counts.gold, counts.predicted, counts.correct, counts.unknown,
                    counts.unknown_correct} == std::vector<uint64_t>{4, 4, 2, 1, 1});
  check_refused(HMM_ERROR_DATA, "no words", [&](hmm_error* error) {
    return hmm_evaluate_tagger(tagger.get(), corpus_of({{""}}).get(), &counts, nullptr, error);
  });
}

TEST_CASE("a corpus that cannot train a tagger is refused with the cause") {
  check_not_trained(HMM_ERROR_DATA, "there are none", {});
  check_not_trained(HMM_ERROR_DATA, "file has no tags", {{"the dog\n"}});
  check_not_trained(HMM_ERROR_DATA, "file, line 1: the sentence's word \"dog\" has no tag",
                    {{"1\tdog\t_\t_\tNN\t_\t_\t_\t_\t_\n"}});
  check_not_trained(HMM_ERROR_UNSUPPORTED, "counts method",
                    {{"a/X"}, {"a b", HMM_SOURCE_UNLABELLED}});
  check_not_trained(HMM_ERROR_DATA, "needs sentences", {{"a X", HMM_SOURCE_TAG_DICTIONARY}},
                    HMM_TRAIN_COUNTS);
  check_not_trained(HMM_ERROR_ARGUMENT, "unknown method", {{"a/X"}}, 7);
  std::string many;
  for (int i = 0; i < 513; ++i) many += "a/T" + std::to_string(i) + " ";
  check_not_trained(HMM_ERROR_LIMIT, "distinct tags", {{many}});
}

TEST_CASE("training reports rising progress, and can be cancelled") {
  const std::vector<std::vector<Source>> jobs = {
      {{sample_sentences(1, 100)}},
      {{sample_sentences(1, 5)}, {sample_sentences(2, 100, false), HMM_SOURCE_UNLABELLED}}};
  for (size_t job = 0; job < jobs.size(); ++job) {
    std::vector<double> fractions;
    hmm_train_options options{
        .size = sizeof options, .progress_context = &fractions, .method = kMethods[job]};
    options.progress = [](void* context, const hmm_progress* progress) {
      static_cast<std::vector<double>*>(context)->push_back(progress->fraction);
      return progress->fraction > 0.8 ? 1 : 0;
    };
    check_refused(HMM_ERROR_CANCELLED, "cancelled", [&](hmm_error* error) {
      hmm_model* model = nullptr;
      return hmm_train_tagger(corpus_of(jobs[job]).get(), nullptr, &options, &model, error);
    });
    CHECK(fractions.size() > 3);
    CHECK(std::ranges::is_sorted(fractions));
  }
}

}  // namespace hmm::test::tagging
