#include "base/fields.h"
#include "text/segmenter_training_support.h"

namespace hmm::test::training {
namespace {

enum State : uint8_t { kB, kM, kE, kS };
constexpr size_t kStates = 4;
constexpr size_t kHanBytes = 3;

std::vector<double> array_of(const ModelHandle& model, hmm_parameter which) {
  std::vector<double> values(4096);
  size_t count = 0;
  REQUIRE(hmm_model_get(model.get(), which, values.data(), values.size(), &count, nullptr) ==
          HMM_OK);
  values.resize(count);
  return values;
}

std::vector<int32_t> symbols_of(const ModelHandle& model, const std::string& han) {
  cli::StringBatch names;
  for (size_t i = 0; i < han.size(); i += kHanBytes) names.add(han.substr(i, kHanBytes));
  std::vector<int32_t> symbols(names.size());
  cli::call(hmm_model_encode, model.get(), names.text.data(), names.offsets.data(), names.size(),
            symbols.data());
  return symbols;
}

std::vector<int32_t> path_of(const std::string& spaced) {
  std::vector<int32_t> path;
  for (const std::string_view word : split_at(' ', spaced)) {
    const size_t length = word.size() / kHanBytes;
    path.push_back(length == 1 ? kS : kB);
    for (size_t i = 2; i <= length; ++i) path.push_back(i < length ? kM : kE);
  }
  return path;
}

// Words of one to four characters, each character with a place that it favours.
std::string uneven_sentences(std::mt19937& random, size_t count) {
  std::string text;
  for (size_t word = 0; word < count * 6; ++word) {
    const size_t length = 1 + random() % 2 + (random() % 4 == 0 ? 2 : 0);
    for (size_t i = 0; i < length; ++i) text += Language::han(random() % (40 + 20 * i + length));
    text += word % 6 == 5 ? '\n' : ' ';
  }
  return text;
}

TEST_CASE("counting gives the textbook's estimates, and smoothing opens no forbidden step") {
  const ModelHandle model =
      train({{"我 爱 自然 语言学\n我们 爱 我\n"}}, {.method = HMM_TRAIN_COUNTS});
  const auto check = [&](hmm_parameter which, const std::vector<double>& wanted) {
    const std::vector<double> found = array_of(model, which);
    REQUIRE(found.size() == wanted.size());
    for (size_t i = 0; i < wanted.size(); ++i) {
      CHECK(found[i] == doctest::Approx(wanted[i]));
      CHECK((found[i] == 0) == (wanted[i] == 0));
    }
  };
  // Each allowed start, step and end is counted once more than it occurs.
  check(HMM_START, {2.0 / 4, 0, 0, 2.0 / 4});
  check(HMM_TRANSITIONS, {0, 2.0 / 5, 3.0 / 5, 0, 0, 1.0 / 3, 2.0 / 3, 0,  //
                          2.0 / 6, 0, 0, 2.0 / 6, 2.0 / 7, 0, 0, 3.0 / 7});
  check(HMM_END, {0, 0, 2.0 / 6, 2.0 / 7});

  CHECK(std::string(hmm_model_name(model.get(), HMM_STATE_NAMES, kE)) == "E");
  CHECK(std::string(hmm_model_name(model.get(), HMM_SYMBOL_NAMES, 0)) == "我");
  // S emits 我 twice in four; each of 8 characters and <unk> is counted a tenth more.
  const std::vector<double> emissions = array_of(model, HMM_EMISSIONS);
  CHECK(emissions[kS * emissions.size() / kStates] == doctest::Approx(2.1 / 4.9));
}

TEST_CASE("the segmenter and hmm_viterbi cut Han text alike") {
  std::mt19937 random(1);
  const ModelHandle model = train({{uneven_sentences(random, 500)}}, {.method = HMM_TRAIN_COUNTS});
  int same_paths = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text;
    // The last few characters are not in the corpus.
    for (size_t left = 1 + random() % 40; left > 0; --left) text += Language::han(random() % 106);
    const std::vector<int32_t> symbols = symbols_of(model, text);
    std::vector<int32_t> path(symbols.size());
    double best = 0;
    cli::call(hmm_viterbi, model.get(), HMM_INT32, symbols.data(), symbols.size(), path.data(),
              &best, nullptr);
    const std::vector<int32_t> own_path = path_of(cut(model, text));
    double own = 0;
    cli::call(hmm_path_log_probability, model.get(), HMM_INT32, symbols.data(), symbols.size(),
              own_path.data(), &own, nullptr);
    // Two paths can tie: through unseen characters, which score alike.
    CHECK(own == doctest::Approx(best).epsilon(1e-9));
    same_paths += own_path == path ? 1 : 0;
  }
  CHECK(same_paths >= 295);
}

TEST_CASE("a counted model knows its corpus's words") {
  const ModelHandle model = train({{"我 爱 自然\n"}}, {.method = HMM_TRAIN_COUNTS});
  CHECK(evaluate(model, "我 爱 自然 语言").unknown == 1);
  hmm_model_info info{.size = sizeof info};
  REQUIRE(hmm_model_get_info(model.get(), &info, nullptr) == HMM_OK);
  CHECK(std::string(info.method) == "counts");
}

}  // namespace
}  // namespace hmm::test::training
