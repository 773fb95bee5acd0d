// The hash tables of a tagger. A look-up has no branch, so the cache misses of many words overlap.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/table.h"
#include "lexicon/perfect_hash.h"

namespace hmm {

using TagRow = std::vector<int8_t>;

// A block of scores for each key, and a block of zeros for any other.
class KeyedRows {
 public:
  KeyedRows() = default;
  // Each block has `width` values.
  KeyedRows(const std::map<uint64_t, TagRow>& blocks, size_t width);

  // The number of indices. The last is that of absent keys.
  [[nodiscard]] size_t size() const { return checks_.size() + 1; }
  [[nodiscard]] size_t find(uint64_t key) const {
    const size_t slot = hash_.slot(key);
    return pick(checks_[slot] == static_cast<uint32_t>(key), slot, checks_.size());
  }
  [[nodiscard]] const int8_t* block(size_t index) const { return values_.data() + index * width_; }

  [[nodiscard]] const Table<int8_t>& values() const { return values_; }
  void set_values(Table<int8_t> values) { values_ = std::move(values); }

  [[nodiscard]] bool is_sound(size_t width) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & hash_ & width_ & checks_ & values_;
  }

  // By masks, since a compiler may turn a conditional into a branch that nothing can predict.
  static size_t pick(bool condition, size_t if_true, size_t if_false) {
    return if_false ^ ((if_true ^ if_false) & (0 - static_cast<size_t>(condition)));
  }

 private:
  PerfectHash hash_;
  uint32_t width_ = 0;
  Table<uint32_t> checks_;
  Table<int8_t> values_;
};

struct KnownWord {
  TagRow row;
  uint16_t context = 0;
};

// The words seen in training, by WordForm::key().
class WordTable {
 public:
  WordTable() = default;
  WordTable(const std::map<uint64_t, KnownWord>& words, size_t stride);

  [[nodiscard]] size_t slot(uint64_t key) const { return hash_.slot(key); }
  [[nodiscard]] bool holds(size_t slot, uint64_t key) const {
    return (entries_[slot] ^ key) >> 16U == 0;
  }
  [[nodiscard]] uint16_t context(size_t slot) const {
    return static_cast<uint16_t>(entries_[slot]);
  }
  [[nodiscard]] const int8_t* row(size_t slot) const { return rows_.data() + slot * stride_; }

  [[nodiscard]] std::map<uint64_t, KnownWord> expand() const;
  [[nodiscard]] bool is_sound(size_t stride, size_t contexts) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & hash_ & stride_ & entries_ & rows_;
  }

 private:
  PerfectHash hash_;
  uint32_t stride_ = 0;
  Table<uint64_t> entries_;  // key | context; 0 in an empty slot
  Table<int8_t> rows_;
};

// A block of scores for each pair of neighbours. They go by a few hundred symbols, commonest first,
// so the part of the table that text uses stays in the cache.
struct PairTable {
  uint32_t symbol_count = 1;
  Table<uint16_t> symbols;  // of each context
  Table<uint16_t> blocks;   // [earlier * symbol_count + later]; many pairs share one
  Table<int8_t> values;     // block 0 is zeros

  // One that has no effect.
  static PairTable empty(size_t contexts, size_t width);

  [[nodiscard]] size_t find(size_t earlier, size_t later) const {
    return blocks[earlier * symbol_count + later];
  }
  [[nodiscard]] bool is_sound(size_t contexts, size_t width) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & symbol_count & symbols & blocks & values;
  }
};

// A small number for each of very many words, in two bytes a word. The bits that the number leaves
// free hold a check, so now and then an absent word gets another's hint: 1 in 512 with 100 hints.
class HintTable {
 public:
  static constexpr uint32_t kNoHint = 0;
  static constexpr uint32_t kMaxHint = 1023;

  HintTable() = default;
  explicit HintTable(const std::map<uint64_t, uint32_t>& hints);

  [[nodiscard]] uint32_t find(uint64_t key) const {
    const uint32_t rest = entries_[hash_.slot(key)] ^ check(key);
    return static_cast<uint32_t>(KeyedRows::pick(rest <= hint_mask_, rest, kNoHint));
  }

  [[nodiscard]] bool is_sound() const {
    return hash_.is_sound() && entries_.size() == hash_.slots();
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & hash_ & hint_mask_ & entries_;
  }

 private:
  [[nodiscard]] uint32_t check(uint64_t key) const {
    return static_cast<uint16_t>(key) & ~hint_mask_;
  }

  PerfectHash hash_;
  uint32_t hint_mask_ = 0;
  Table<uint16_t> entries_;
};

}  // namespace hmm
