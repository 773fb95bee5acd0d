#include "text/tagger_training/training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "text/tagger_training/counts.h"
#include "text/tagger_training/features.h"

namespace hmm {
namespace {

// What calibration finds on treebanks; for a corpus too small to spare a fold.
constexpr float kUsualUnitsPerNat = kTagMarginUnits / 2;
constexpr size_t kLeastWordsToCalibrate = 500;
constexpr size_t kMostWordsToCalibrate = 20000;

// How the tags of another convention correspond to ours, judged by what a model says of their
// words.
class TagCorrespondence {
 public:
  explicit TagCorrespondence(size_t tags) : tags_(tags) {}

  void count(uint32_t foreign, int32_t ours) {
    ++counts_.try_emplace(foreign, tags_).first->second[ours];
  }

  // The model's tag stands if it is a usual partner of the foreign one; for a word that the model
  // knows well, an unusual partner will do. Otherwise the commonest partner corrects it.
  [[nodiscard]] uint32_t translate(uint32_t foreign, int32_t ours, bool is_common_word) const {
    if (foreign < tags_) return foreign;
    const std::vector<uint64_t>& counts = counts_.at(foreign);
    const auto commonest = std::ranges::max_element(counts);
    const bool stands = counts[ours] * (is_common_word ? 30 : 4) >= *commonest;
    return static_cast<uint32_t>(stands ? ours : commonest - counts.begin());
  }

 private:
  size_t tags_;
  std::map<uint32_t, std::vector<uint64_t>> counts_;
};

// Moves the auxiliary sentences to the tagged ones, in the model's tags.
template <class MakeModel>
void adopt_foreign_sentences(TaggerData& data, const MakeModel& make_model) {
  constexpr uint32_t kCommonWordCount = 5;
  const auto is_foreign = [&](const NumberedSentence& sentence) {
    return std::ranges::max(sentence.tags) >= data.tags.size();
  };
  if (std::ranges::any_of(data.foreign, is_foreign)) {
    const TaggerModel model = make_model();
    std::vector<uint32_t> seen(data.types.size());
    for (const NumberedSentence& sentence : data.tagged) {
      for (const uint32_t type : sentence.words) ++seen[type];
    }
    TagDecoder decoder;
    TagCorrespondence correspondence(data.tags.size());
    std::vector<std::vector<int32_t>> ours;
    for (const NumberedSentence& sentence : data.foreign) {
      ours.push_back(tag_sentence(model, *sentence.source, decoder));
      for (size_t t = 0; t < sentence.tags.size(); ++t)
        correspondence.count(sentence.tags[t], ours.back()[t]);
    }
    for (size_t i = 0; i < ours.size(); ++i) {
      NumberedSentence& sentence = data.foreign[i];
      for (size_t t = 0; t < sentence.tags.size(); ++t) {
        sentence.tags[t] = correspondence.translate(sentence.tags[t], ours[i][t],
                                                    seen[sentence.words[t]] >= kCommonWordCount);
      }
    }
  }
  std::ranges::move(data.foreign, std::back_inserter(data.tagged));
  data.foreign.clear();
}

// The mean confidence less the accuracy.
double overconfidence(const TaggerModel& model, std::span<const NumberedSentence* const> held_out) {
  TagDecoder decoder;
  double excess = 0;
  for (const NumberedSentence* sentence : held_out) {
    std::vector<float> confidences(sentence->words.size());
    const auto tags = tag_sentence(model, *sentence->source, decoder, confidences.data());
    for (size_t t = 0; t < tags.size(); ++t) {
      excess += confidences[t] - (std::cmp_equal(tags[t], sentence->tags[t]) ? 1.0 : 0.0);
    }
  }
  return excess;
}

// A perceptron's scores have no natural unit. This finds the one at which a model trained without
// the last fold is, on that fold, as confident as it is right.
float calibrate(const TaggerData& data, std::span<const uint32_t> folds,
                const TaggerTrainingOptions& options) {
  constexpr uint32_t kLastFold = WordProfiler::kFolds - 1;
  std::vector<const NumberedSentence*> held_out;
  size_t words = 0;
  for (size_t i = 0; i < folds.size() && words < kMostWordsToCalibrate; ++i) {
    if (folds[i] != kLastFold || data.tagged[i].auxiliary) continue;
    held_out.push_back(&data.tagged[i]);
    words += data.tagged[i].words.size();
  }
  if (words < kLeastWordsToCalibrate) return kUsualUnitsPerNat;
  TaggerTables tables = learn_context_tables(data, folds, kLastFold, options);
  // Bisection on a coarse grid, which the last bits of exp() are unlikely to move.
  float low = 2;
  float high = 34;
  for (int round = 0; round < 6; ++round) {
    tables.units_per_nat = (low + high) / 2;
    (overconfidence(TaggerModel(tables), held_out) > 0 ? low : high) = tables.units_per_nat;
  }
  return (low + high) / 2;
}

TaggerModel train_by_context(TaggerData& data, const TaggerTrainingOptions& options) {
  const double start = data.foreign.empty() ? 0 : 0.2;
  adopt_foreign_sentences(data, [&] {
    return TaggerModel(learn_context_tables(data, assign_folds(data.tagged), WordProfiler::kNoFold,
                                            options.part(0, start)));
  });
  const std::vector<uint32_t> folds = assign_folds(data.tagged);
  const double middle = (start + 1) / 2;
  const float units_per_nat = calibrate(data, folds, options.part(start, middle));
  TaggerTables tables =
      learn_context_tables(data, folds, WordProfiler::kNoFold, options.part(middle, 1));
  tables.units_per_nat = units_per_nat;
  return TaggerModel(std::move(tables));
}

TaggerModel train_by_counts(TaggerData& data, const TaggerTrainingOptions& options) {
  options.progress.report(0, 1);
  const auto count = [&] { return estimate_tagger(data, count_tags(data)); };
  adopt_foreign_sentences(data, count);
  if (data.unlabelled.empty() && data.tagged.empty()) {
    fail(HMM_ERROR_DATA, "a tag dictionary needs sentences to learn from, tagged or unlabelled");
  }
  return data.unlabelled.empty()
             ? count()
             : train_tagger_by_baum_welch(data, options.iterations, options.progress);
}

void check_base(const Corpus& corpus, const TaggerModel& base, hmm_train_method method) {
  if (base.method() != HMM_TRAIN_CONTEXT || method != HMM_TRAIN_CONTEXT) {
    fail(HMM_ERROR_UNSUPPORTED,
         "only the context method can continue, and only from a context model");
  }
  if (!corpus.word_lists.empty() || !corpus.character_maps.empty()) {
    fail(HMM_ERROR_UNSUPPORTED, "a tagger that continues keeps the word lists and character map ",
         "of its base; give new words in sentences, or in a user dictionary");
  }
}

}  // namespace

TaggerModel train_tagger(const Corpus& corpus, const TaggerModel* base,
                         const TaggerTrainingOptions& options) {
  if (base != nullptr) check_base(corpus, *base, options.method);
  TaggerData data = number_corpus(corpus, base);
  if (options.method == HMM_TRAIN_COUNTS) return train_by_counts(data, options);
  if (!data.unlabelled.empty() || data.has_dictionary) {
    fail(HMM_ERROR_UNSUPPORTED, "a tagger learns from unlabelled text or a tag dictionary only by ",
         "the counts method");
  }
  if (base == nullptr) return train_by_context(data, options);
  adopt_foreign_sentences(data, [&] { return *base; });
  if (data.tagged.empty()) fail(HMM_ERROR_DATA, "there are no tagged sentences to learn from");
  return TaggerModel(adapt_context_tables(*base, data, options));
}

}  // namespace hmm
