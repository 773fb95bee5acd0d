// Continues the training of a compiled context model.
#include <algorithm>

#include "text/tagger_training/context.h"
#include "text/tagger_training/counts.h"
#include "text/tagger_training/tag_shares.h"

namespace hmm {
namespace {

// A word's own row must be free to move far, since a new domain mostly brings new words and senses.
// The rows that all words share move gently. A feature that is listed n times has n * n times the
// effect, and is stored n times smaller.
constexpr uint32_t kOwnRowCopies = 2;
constexpr float kUpdatesPerMargin = 80;

// The rows of weights are those of the corpus's words, then of the contexts, then of the pairs.
class Adapter {
 public:
  Adapter(const TaggerModel& base, const TaggerData& data)
      : base_(base),
        data_(data),
        tags_(data.tags.size()),
        words_(base.tables().words.expand()),
        first_context_(data.types.size()),
        first_pair_(first_context_ + 2 * base.tables().contexts.size()) {
    const TagCounts counts = count_tags(data);
    for (size_t type = 0; type < data.types.size(); ++type) {
      const Spelling& spelling = data.types[type].spelling;
      const auto [word, is_new] = words_.try_emplace(spelling.form.key());
      if (is_new) word->second = new_word(spelling, counts.of(type));
      contexts_.push_back(word->second.context);
      add_weights(word->second.row.data(), 1.F / static_cast<float>(kOwnRowCopies));
    }
    for (const Table<int8_t>& values :
         {base.tables().contexts.values(), base.tables().pairs.values}) {
      for (size_t at = 0; at < values.size(); at += base.stride()) add_weights(&values[at], 1);
    }
    weights_.steps.assign(base.tables().steps.begin(), base.tables().steps.end());
  }

  TaggerTables adapt(const TaggerTrainingOptions& options) {
    std::vector<TrainingSequence> sequences;
    sequences.reserve(data_.tagged.size());
    for (const NumberedSentence& sentence : data_.tagged)
      sequences.push_back(sequence_of(sentence));
    weights_ = learn_tag_weights(tags_, std::move(sequences), std::move(weights_),
                                 kUpdatesPerMargin, options);

    TaggerTables tables = base_.tables();
    for (size_t type = 0; type < data_.types.size(); ++type) {
      words_[data_.types[type].spelling.form.key()].row =
          quantise_word(weights_of(type), static_cast<float>(kOwnRowCopies), base_.stride());
    }
    tables.words = WordTable(words_, base_.stride());
    tables.contexts.set_values(rounded(first_context_, first_pair_));
    tables.pairs.values = rounded(first_pair_, weights_.rows.size() / tags_);
    tables.steps = quantise_steps(weights_.steps);
    return tables;
  }

 private:
  // It starts from the base's guess, with a lead for the tags that it was seen with.
  [[nodiscard]] KnownWord new_word(const Spelling& spelling, std::span<const float> counts) const {
    TagRow guess(base_.stride());
    const uint16_t context = base_.guess(spelling, guess.data());
    shares::Shares row(guess.data(), guess.data() + tags_);
    shares::add_to(row, counts, kTagMarginUnits / shares::sum(counts));
    return {quantise_word(row, 1, base_.stride()), context};
  }

  void add_weights(const int8_t* row, float scale) {
    for (size_t tag = 0; tag < tags_; ++tag)
      weights_.rows.push_back(static_cast<float>(row[tag]) * scale);
  }

  [[nodiscard]] std::span<const float> weights_of(size_t row) const {
    return std::span(weights_.rows).subspan(row * tags_, tags_);
  }

  [[nodiscard]] TrainingSequence sequence_of(const NumberedSentence& sentence) const {
    const TaggerTables& tables = base_.tables();
    const auto edge = static_cast<uint16_t>(tables.contexts.find(kEdgeContext));
    const size_t steps = sentence.words.size();
    TrainingSequence sequence;
    const auto add = [&](size_t row) { sequence.features.push_back(static_cast<uint32_t>(row)); };
    // The blocks for what the model has not met stay zero.
    const auto add_context = [&](size_t context, size_t side) {
      if (context + 1 < tables.contexts.size()) add(first_context_ + 2 * context + side);
    };
    const auto add_pair = [&](size_t earlier, size_t later, size_t side) {
      const size_t block =
          tables.pairs.find(tables.pairs.symbols[earlier], tables.pairs.symbols[later]);
      if (block > 0) add(first_pair_ + 2 * block + side);
    };
    for (size_t t = 0; t < steps; ++t) {
      const uint16_t own = contexts_[sentence.words[t]];
      const uint16_t before = t > 0 ? contexts_[sentence.words[t - 1]] : edge;
      const uint16_t after = t + 1 < steps ? contexts_[sentence.words[t + 1]] : edge;
      sequence.features.insert(sequence.features.end(), kOwnRowCopies, sentence.words[t]);
      add_context(before, 1);
      add_context(after, 0);
      add_pair(before, own, 1);
      add_pair(own, after, 0);
      sequence.end_position(sentence.tags[t]);
    }
    return sequence;
  }

  [[nodiscard]] Table<int8_t> rounded(size_t first_row, size_t end_row) const {
    AlignedVector<int8_t> values;
    for (size_t row = first_row; row < end_row; ++row) {
      std::ranges::copy(quantise(weights_of(row), 0, 1, base_.stride()),
                        std::back_inserter(values));
    }
    return Table<int8_t>(std::move(values));
  }

  const TaggerModel& base_;
  const TaggerData& data_;
  size_t tags_;
  std::map<uint64_t, KnownWord> words_;
  std::vector<uint16_t> contexts_;  // of each of the corpus's words
  size_t first_context_;
  size_t first_pair_;
  ChainWeights weights_;
};

}  // namespace

TaggerTables adapt_context_tables(const TaggerModel& base, const TaggerData& data,
                                  const TaggerTrainingOptions& options) {
  return Adapter(base, data).adapt(options);
}

}  // namespace hmm
