// Learns a tagger from unlabelled text. The E-step is the general one, on a first-order HMM whose
// symbols are the words; the result is then estimated as from tagged text.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/inference.h"
#include "text/tagger_training/counts.h"

namespace hmm {
namespace {

// Likelihood is not accuracy: EM drifts from the tags that people mean (Merialdo 1994). So beside
// tagged sentences it stops sooner, and all unlabelled text counts for only a share of them.
constexpr uint32_t kIterationsAlone = 10;
constexpr uint32_t kIterationsBesideTagged = 4;
constexpr float kUnlabelledShare = 0.2F;
// At each iteration a word counts as seen this often with the tags that it started with. Without
// it, rare words drift to whatever tag their neighbours have use for.
constexpr double kStartingCount = 20;
constexpr double kStepCount = 0.1;

size_t count_words(const std::vector<NumberedSentence>& sentences) {
  size_t words = 0;
  for (const NumberedSentence& sentence : sentences) words += sentence.words.size();
  return words;
}

float unlabelled_weight(const TaggerData& data) {
  if (data.tagged.empty()) return 1;
  const auto tagged = static_cast<float>(count_words(data.tagged));
  return std::min(1.F,
                  kUnlabelledShare * tagged / static_cast<float>(count_words(data.unlabelled)));
}

class BaumWelch : PosteriorSink {
 public:
  BaumWelch(const TaggerData& data, const Progress& progress)
      : data_(data),
        progress_(progress),
        tags_(data.tags.size()),
        labelled_(count_tags(data)),
        counts_(labelled_) {
    check_limit(data.types.size(), size_t{HMM_MAX_SYMBOLS}, "distinct words");
    for (const NumberedSentence& sentence : data.unlabelled) {
      symbols_.insert(symbols_.end(), sentence.words.begin(), sentence.words.end());
      offsets_.push_back(symbols_.size());
    }
    guess_start();
  }

  TaggerModel train(uint32_t iterations) {
    while (iteration_ < iterations) {
      fraction_ = static_cast<double>(iteration_++) / iterations;
      expect(Model(maximise()));
    }
    // The steps of the best paths stand in for expected counts of the second order.
    std::vector<int32_t> paths(symbols_.size());
    viterbi(Model(maximise()), evidence(), paths.data(), log_likelihoods_.data(), scratch_);
    for (size_t i = 0; i + 1 < offsets_.size(); ++i) {
      const std::vector<uint32_t> path(paths.begin() + static_cast<ptrdiff_t>(offsets_[i]),
                                       paths.begin() + static_cast<ptrdiff_t>(offsets_[i + 1]));
      counts_.add_steps(path, weight_);
    }
    progress_.report(1, iteration_, log_likelihood_);
    return estimate_tagger(data_, counts_);
  }

 private:
  [[nodiscard]] Evidence evidence() const {
    return {{HMM_INT32, symbols_.data(), symbols_.size()}, {offsets_.data(), offsets_.size() - 1}};
  }

  double& step(size_t from, size_t to) { return steps_[from * (tags_ + 1) + to]; }

  // P(tag | word) by the tagged sentences, the dictionary and the spelling.
  void guess_words() {
    const TaggerModel model = estimate_tagger(data_, labelled_);
    const WordTable& known = model.tables().words;
    TagRow guess(model.stride());
    for (size_t type = 0; type < data_.types.size(); ++type) {
      const Spelling& word = data_.types[type].spelling;
      const size_t slot = known.slot(word.form.key());
      const bool is_known = known.holds(slot, word.form.key());
      if (!is_known) model.guess(word, guess.data());
      const int8_t* row = is_known ? known.row(slot) : guess.data();
      const std::span<float> shares = starting_.of(type);
      std::transform(row, row + tags_, shares.begin(), [&](int8_t score) {
        return score == INT8_MIN
                   ? 0
                   : std::exp(static_cast<float>(score) / model.tables().units_per_nat);
      });
      const float total = std::accumulate(shares.begin(), shares.end(), 0.F);
      for (float& share : shares) share /= total;
    }
  }

  // Steps start from the tagged sentences, and from neighbours that the dictionary leaves no doubt
  // about.
  void guess_start() {
    guess_words();
    for (const int32_t type : symbols_) add_word(type, starting_.of(type).data());
    steps_.assign((tags_ + 1) * (tags_ + 1), 0);
    for (const NumberedSentence& sentence : data_.unlabelled) {
      size_t before = tags_;
      for (size_t t = 0; t <= sentence.words.size(); ++t) {
        const size_t own = t < sentence.words.size() ? only_tag(sentence.words[t]) : tags_;
        if (before != SIZE_MAX && own != SIZE_MAX) ++step(before, own);
        before = own;
      }
    }
  }

  [[nodiscard]] size_t only_tag(uint32_t type) const {
    const std::vector<uint32_t>& allowed = data_.types[type].allowed;
    return allowed.size() == 1 ? allowed[0] : SIZE_MAX;
  }

  template <class Real>
  void add_word(int32_t type, const Real* shares) {
    const std::span<float> counts = counts_.of(type);
    for (size_t tag = 0; tag < tags_; ++tag)
      counts[tag] += weight_ * static_cast<float>(shares[tag]);
  }

  void take(const PosteriorBlock& block) override {
    for (size_t t = 0; t < block.steps; ++t) {
      add_word(symbols_[block.first + t], block.rows + t * row_stride(tags_));
    }
  }

  void poll() {
    if (++polls_ % 256 == 0) progress_.report(fraction_, iteration_, log_likelihood_);
  }

  void expect(const Model& model) {
    counts_.words = labelled_.words;
    std::vector<double> start(tags_);
    std::vector<double> transitions(tags_ * tags_);
    std::vector<double> end(tags_);
    const ChainCounts chain{start.data(), transitions.data(), end.data()};
    log_likelihoods_.resize(data_.unlabelled.size());
    scratch_.poll = [this] { poll(); };
    posteriors(model, evidence(), *this, &chain, log_likelihoods_.data(), scratch_);
    for (size_t from = 0; from < tags_; ++from) {
      step(tags_, from) = start[from];
      step(from, tags_) = end[from];
      for (size_t to = 0; to < tags_; ++to) step(from, to) = transitions[from * tags_ + to];
    }
    log_likelihood_ = std::accumulate(log_likelihoods_.begin(), log_likelihoods_.end(), 0.0);
    progress_.report(fraction_, iteration_, log_likelihood_);
  }

  static void normalise(std::span<double> row) {
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& value : row)
      value = total > 0 ? value / total : 1 / static_cast<double>(row.size());
  }

  Parameters maximise() {
    for (double& count : steps_) count = weight_ * count + kStepCount;
    for (const auto& [history, next] : labelled_.steps) {
      for (size_t to = 0; to <= tags_; ++to) step(history.second, to) += next[to];
    }
    const size_t types = data_.types.size();
    Parameters model{
        .shape = {.states = static_cast<uint32_t>(tags_), .symbols = static_cast<uint32_t>(types)}};
    model.start.assign(&step(tags_, 0), &step(tags_, tags_));
    normalise(model.start);
    std::vector<double>& emissions = model.emission.probabilities;
    for (size_t tag = 0; tag < tags_; ++tag) {
      normalise({&step(tag, 0), tags_ + 1});
      model.transitions.insert(model.transitions.end(), &step(tag, 0), &step(tag, tags_));
      model.end.push_back(step(tag, tags_));
      for (size_t type = 0; type < types; ++type) {
        emissions.push_back(counts_.of(type)[tag] +
                            weight_ * kStartingCount * starting_.of(type)[tag]);
      }
      normalise(std::span(emissions).last(types));
    }
    return model;
  }

  const TaggerData& data_;
  const Progress& progress_;
  size_t tags_;
  float weight_ = unlabelled_weight(data_);
  const TagCounts labelled_;
  TagCounts counts_;  // labelled and expected
  TagCounts starting_{data_};
  std::vector<double> steps_;  // expected, with the edge last
  std::vector<int32_t> symbols_;
  std::vector<uint64_t> offsets_ = {0};
  std::vector<double> log_likelihoods_;
  TrellisScratch scratch_;
  uint32_t iteration_ = 0;
  double fraction_ = 0;
  double log_likelihood_ = NAN;
  size_t polls_ = 0;
};

}  // namespace

TaggerModel train_tagger_by_baum_welch(const TaggerData& data, uint32_t iterations,
                                       const Progress& progress) {
  if (iterations == 0)
    iterations = data.tagged.empty() ? kIterationsAlone : kIterationsBesideTagged;
  return BaumWelch(data, progress).train(iterations);
}

}  // namespace hmm
