// Each stated limit is refused within a memory cap, and without a look at the input.
#include <doctest/doctest.h>
#include <sys/mman.h>

#include <array>
#include <cstring>

#include "base/files.h"
#include "cli/library.h"
#include "support/allocations.h"
#include "support/errors.h"
#include "support/temporary_folder.h"

using namespace hmm;
using namespace hmm::cli;
using namespace hmm::test;

namespace {

constexpr size_t kMiB = size_t{1} << 20;
constexpr size_t kGiB = size_t{1} << 30;
constexpr size_t kTooLong = size_t{HMM_MAX_STEPS} + 1;
constexpr std::array<uint64_t, 2> kOneTooLong{0, kTooLong};
constexpr std::string_view kMagic = "\x89HMM\r\n\x1A\n";

// Stands for an input or output of any size: a look past its first page ends the test.
class Untouchable {
 public:
  explicit Untouchable(std::string_view start = "")
      : memory_(mmap(nullptr, kLength, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    REQUIRE(mprotect(memory_, 1, PROT_READ | PROT_WRITE) == 0);
    std::memcpy(memory_, start.data(), start.size());
  }
  Untouchable(const Untouchable&) = delete;
  Untouchable& operator=(const Untouchable&) = delete;
  ~Untouchable() { munmap(memory_, kLength); }

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(memory_);
  }

 private:
  static constexpr size_t kLength = 16 * kMiB;
  void* memory_;
};

template <class Function, class... Arguments>
void refused_as(hmm_status status, const std::string& part, Function function,
                Arguments... arguments) {
  check_refused(status, part, [&](hmm_error* error) {
    const MemoryCap cap(kMiB);
    return function(arguments..., error);
  });
}

template <class Function, class... Arguments>
void past_limit(size_t limit, Function function, Arguments... arguments) {
  refused_as(HMM_ERROR_LIMIT, concat(' ', limit), function, arguments...);
}

// A sparse file, which starts as text does.
std::string long_file(const TemporaryFolder& folder, std::string_view start, uintmax_t size) {
  const std::string path = folder.file("long");
  replace_file(path, concat(start, std::string(kMiB, ' ')));
  std::filesystem::resize_file(path, size);
  return path;
}

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t count = 0; count < times; ++count) all += text;
  return all;
}

}  // namespace

TEST_CASE("limits: shapes") {
  const auto refuse = [](size_t limit, hmm_shape shape) {
    shape.size = sizeof shape;
    hmm_builder* builder = nullptr;
    past_limit(limit, hmm_builder_create, &shape, &builder);
  };
  refuse(HMM_MAX_STATES, {.states = HMM_MAX_STATES + 1, .symbols = 2});
  refuse(HMM_MAX_SYMBOLS, {.states = 2, .symbols = HMM_MAX_SYMBOLS + 1});
  refuse(HMM_MAX_FEATURES, {.family = HMM_POISSON, .states = 2, .features = HMM_MAX_FEATURES + 1});
  refuse(HMM_MAX_COMPONENTS,
         {.family = HMM_GAUSSIAN_MIXTURE, .states = 2, .components = HMM_MAX_COMPONENTS + 1});
  refuse(HMM_MAX_PARAMETERS, {.states = 17, .symbols = HMM_MAX_SYMBOLS});
  refuse(HMM_MAX_PARAMETERS, {.family = HMM_GAUSSIAN_MIXTURE,
                              .covariance = HMM_COVARIANCE_FULL,
                              .states = HMM_MAX_STATES,
                              .features = HMM_MAX_FEATURES,
                              .components = HMM_MAX_COMPONENTS});

  const Untouchable values;
  const auto* any = values.as<double>();
  hmm_model* model = nullptr;
  past_limit(HMM_MAX_STATES, hmm_model_create_categorical, UINT32_MAX, 2U, any, any, nullptr, any,
             &model);
  past_limit(HMM_MAX_SYMBOLS, hmm_model_create_categorical, 2U, UINT32_MAX, any, any, nullptr, any,
             &model);
}

TEST_CASE("limits: steps") {
  const auto owned = make<hmm_model>(hmm_model_load, "models/examples/weather.json");
  const hmm_model* model = owned.get();
  const Untouchable memory;
  auto* ints = memory.as<int32_t>();
  auto* reals = memory.as<double>();
  size_t count = 0;
  const auto one = [&](auto function, auto... rest) {
    past_limit(HMM_MAX_STEPS, function, model, HMM_INT32, ints, kTooLong, rest..., nullptr);
  };
  one(hmm_viterbi, ints, reals);
  one(hmm_forward, reals);
  one(hmm_posteriors, reals, reals);
  one(hmm_pair_posteriors, reals);
  one(hmm_posterior_decode, ints);
  one(hmm_best_paths, 1U, ints, reals, &count);
  one(hmm_path_log_probability, ints, reals);
  one(hmm_sample_paths, 1U, 1U, ints);
  past_limit(HMM_MAX_STEPS, hmm_table, model, HMM_TABLE_FORWARD, HMM_INT32, ints, kTooLong, reals,
             nullptr);
  past_limit(HMM_MAX_STEPS, hmm_sample, model, 1U, kTooLong, ints, HMM_INT32, ints, &count);

  const auto batch = [&](auto function, auto* handle, auto... rest) {
    past_limit(HMM_MAX_STEPS, function, handle, HMM_INT32, ints, kOneTooLong.data(), 1U, rest...);
  };
  batch(hmm_viterbi_batch, model, ints, reals, nullptr);
  batch(hmm_forward_batch, model, reals, nullptr);
  batch(hmm_posteriors_batch, model, reals, reals, nullptr);
  const auto builder = make<hmm_builder>(hmm_builder_from_model, model);
  hmm_model* fitted = nullptr;
  batch(hmm_fit, builder.get(), ints, nullptr, &fitted, nullptr);
  batch(hmm_count, builder.get(), ints, nullptr, &fitted);
  batch(hmm_statistics_add, make<hmm_statistics>(hmm_statistics_create, model).get(), ints,
        nullptr);
}

TEST_CASE("limits: text") {
  const auto segmenter = make<hmm_segmenter>(hmm_segmenter_create, nullptr, nullptr);
  const auto tagger = make<hmm_tagger>(hmm_tagger_create, nullptr, nullptr);
  const Untouchable memory;
  const char* text = memory.as<char>();
  hmm_text_result result{.size = sizeof result};
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_segment, segmenter.get(), text, kTooLong, nullptr, nullptr,
             0U, nullptr, HMM_NO_TERMS, &result, nullptr);
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_segment_batch, segmenter.get(), text, kOneTooLong.data(), 1U,
             nullptr, nullptr, 0U, memory.as<uint64_t>(), nullptr, HMM_NO_TERMS, &result, nullptr);
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_tag, tagger.get(), text, kTooLong, nullptr, nullptr, nullptr,
             0U, nullptr, HMM_NO_TERMS, &result, nullptr);
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_tag_words, tagger.get(), HMM_UTF8, text, kOneTooLong.data(),
             1U, nullptr, 0U, memory.as<int32_t>(), nullptr, nullptr);
}

TEST_CASE("limits: the sizes of models, dictionaries and corpora, in memory and in files") {
  const TemporaryFolder folder;
  const Untouchable text("{");
  hmm_model* model = nullptr;
  past_limit(kGiB, hmm_model_load_memory, text.as<char>(), kGiB + 1, &model);
  past_limit(kGiB, hmm_model_load, long_file(folder, "{", kGiB + 1).c_str(), &model);
  past_limit(8 * kGiB, hmm_model_load_memory, Untouchable(kMagic).as<char>(), 8 * kGiB + 1, &model);
  past_limit(8 * kGiB, hmm_model_load, long_file(folder, kMagic, 8 * kGiB + 1).c_str(), &model);

  hmm_dictionary* words = nullptr;
  past_limit(kGiB, hmm_dictionary_load_memory, text.as<char>(), kGiB + 1, &words);
  past_limit(kGiB, hmm_dictionary_load, long_file(folder, "词\n", kGiB + 1).c_str(), &words);

  const auto corpus = make<hmm_corpus>(hmm_corpus_create);
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_corpus_add_memory, corpus.get(), nullptr, text.as<char>(),
             kTooLong, nullptr);
  past_limit(HMM_MAX_TEXT_LENGTH, hmm_corpus_add_file, corpus.get(),
             long_file(folder, "词\n", kTooLong).c_str(), nullptr);
}

TEST_CASE("limits: an endless file that is no text is refused at its start") {
  hmm_model* model = nullptr;
  hmm_dictionary* words = nullptr;
  const auto corpus = make<hmm_corpus>(hmm_corpus_create);
  refused_as(HMM_ERROR_FORMAT, "neither a binary model", hmm_model_load, "/dev/zero", &model);
  refused_as(HMM_ERROR_DATA, "line 1: not UTF-8", hmm_dictionary_load, "/dev/zero", &words);
  refused_as(HMM_ERROR_DATA, "line 1: not UTF-8", hmm_corpus_add_file, corpus.get(), "/dev/zero",
             nullptr);
}

TEST_CASE("limits: a small JSON file takes little memory, whatever it declares") {
  const auto refuse = [](hmm_status status, const std::string& part, const std::string& text) {
    hmm_model* model = nullptr;
    refused_as(status, part, hmm_model_load_memory, text.data(), text.size(), &model);
  };
  const auto with_states = [](size_t states) {
    return concat(R"({"emissions": {"type": "scores"}, "transitions": [)",
                  repeated("0,", states - 1), "0]}");
  };
  refuse(HMM_ERROR_LIMIT, "8193 states", with_states(HMM_MAX_STATES + 1));
  refuse(HMM_ERROR_MODEL, "must hold lists", with_states(HMM_MAX_STATES));
  refuse(HMM_ERROR_MODEL, "needs 4096",
         concat(R"({"transitions": [[1]], "emissions": {"type": "gaussian", "tied": [[1]],)",
                R"("means": [[)", repeated("0,", HMM_MAX_FEATURES - 1), "0]]}}"));
  refuse(HMM_ERROR_FORMAT, "nesting is deeper", R"({"start":)" + repeated("[", 4 * kMiB));
}

TEST_CASE("limits: a dictionary's words, and a corpus's tags") {
  const std::string word = repeated("长", 256);
  hmm_dictionary* words = nullptr;
  refused_as(HMM_ERROR_DATA, "longer than 255", hmm_dictionary_load_memory, word.data(),
             word.size(), &words);

  std::string text;
  for (int tag = 0; tag <= 512; ++tag) text += concat("词/t", tag, ' ');
  const auto corpus = make<hmm_corpus>(hmm_corpus_create);
  call(hmm_corpus_add_memory, corpus.get(), nullptr, text.data(), text.size(), nullptr);
  hmm_model* model = nullptr;
  past_limit(512, hmm_train_tagger, corpus.get(), nullptr, nullptr, &model);
}
