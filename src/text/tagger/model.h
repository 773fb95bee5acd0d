// A trained part-of-speech model: tables of integer scores, used in place.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "kernels/second_order.h"
#include "kernels/tag_viterbi.h"
#include "text/tagger/spelling.h"
#include "text/tagger/tables.h"

namespace hmm {

class Chain;

// Each word has a row of scores, one for each tag: its own if the model knows it, or else the sum
// of the rows of its clues. Rows matter only up to a constant.
//
// Counts:  a row is log P(tag | word), and a step is log P(tag | two tags before) / P(tag). By
//          Bayes' rule their sum along a path is the HMM's log P(words, tags), up to a constant.
// Context: steps are first order, and neighbours add to a word's row, as sum_tag_rows says. They do
//          so by their contexts: a common word has its own, and the rest share those of classes.
struct TaggerTables {
  hmm_train_method method = HMM_TRAIN_CONTEXT;
  std::vector<std::string> tags;
  float units_per_nat = 1;  // turns scores into log-probabilities

  LetterTable letters;
  WordTable words;
  HintTable hints;  // by WordForm::letters: a word list's tag, or the usual tag in another case
  KeyedRows clues;

  KeyedRows contexts;  // this and the next have blocks of two rows
  PairTable pairs;

  Table<int16_t> steps;       // rows of tags + 1 values; the last is the edge of the sentence
  Table<uint32_t> histories;  // counts only: see SecondOrderChain

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & method & tags & units_per_nat & letters & words & hints & clues;
    archive & contexts & pairs & steps & histories;
  }
};

class TaggerModel {
 public:
  TaggerModel() = default;
  explicit TaggerModel(TaggerTables tables);

  [[nodiscard]] const TaggerTables& tables() const { return tables_; }
  [[nodiscard]] hmm_train_method method() const { return tables_.method; }
  [[nodiscard]] const std::vector<std::string>& tags() const { return tables_.tags; }
  [[nodiscard]] size_t stride() const { return tag_stride(tags().size()); }

  [[nodiscard]] size_t edge_context() const { return edge_context_; }

  // The first two are for a context model: its steps in units and in nats.
  [[nodiscard]] const TagChain& chain() const { return chain_; }
  [[nodiscard]] const Chain& log_chain() const { return *log_chain_; }
  [[nodiscard]] SecondOrderChain second_order_chain() const {
    return {tags().size(), tables_.histories.data(), tables_.steps.data()};
  }

  // Equal only for a model and its copies, for as long as it is held; it keeps no table alive.
  [[nodiscard]] const std::shared_ptr<const void>& identity() const { return identity_; }

  // Whether training saw the word, up to folding.
  [[nodiscard]] bool knows(std::string_view word) const;

  // Writes the row of an unknown word, and returns its context.
  uint16_t guess(const Spelling& word, int8_t* row) const;

  // Fails with HMM_ERROR_FORMAT unless every look-up is sure to stay inside the tables.
  void validate() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & tables_;
    if constexpr (Archive::is_loading::value) {
      if (!archive.trusted()) validate();
      prepare();
    }
  }

 private:
  void prepare();

  TaggerTables tables_;
  std::shared_ptr<const void> identity_;
  size_t edge_context_ = 0;
  TagChain chain_;
  std::shared_ptr<const Chain> log_chain_;
};

}  // namespace hmm
