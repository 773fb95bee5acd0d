#include "text/tagger/tables.h"

#include <algorithm>
#include <bit>

namespace hmm {
namespace {

template <class Value>
PerfectHash hash_of_keys(const std::map<uint64_t, Value>& entries) {
  std::vector<uint64_t> keys;
  keys.reserve(entries.size());
  for (const auto& entry : entries) keys.push_back(entry.first);
  return PerfectHash(keys);
}

}  // namespace

KeyedRows::KeyedRows(const std::map<uint64_t, TagRow>& blocks, size_t width)
    : hash_(hash_of_keys(blocks)), width_(narrow<uint32_t>(width)) {
  AlignedVector<uint32_t> checks(hash_.slots());
  AlignedVector<int8_t> values(checked_product(hash_.slots() + 1, width));
  for (const auto& [key, block] : blocks) {
    const size_t slot = hash_.slot(key);
    checks[slot] = static_cast<uint32_t>(key);
    std::ranges::copy(block, &values[slot * width]);
  }
  checks_ = Table<uint32_t>(std::move(checks));
  values_ = Table<int8_t>(std::move(values));
}

bool KeyedRows::is_sound(size_t width) const {
  return hash_.is_sound() && checks_.size() == hash_.slots() && width_ == width &&
         values_.size() == uint64_t{size()} * width;
}

WordTable::WordTable(const std::map<uint64_t, KnownWord>& words, size_t stride)
    : hash_(hash_of_keys(words)), stride_(narrow<uint32_t>(stride)) {
  AlignedVector<uint64_t> entries(hash_.slots());
  AlignedVector<int8_t> rows(checked_product(hash_.slots(), stride));
  for (const auto& [key, word] : words) {
    const size_t slot = hash_.slot(key);
    entries[slot] = key | word.context;
    std::ranges::copy(word.row, &rows[slot * stride]);
  }
  entries_ = Table<uint64_t>(std::move(entries));
  rows_ = Table<int8_t>(std::move(rows));
}

std::map<uint64_t, KnownWord> WordTable::expand() const {
  std::map<uint64_t, KnownWord> words;
  for (size_t slot = 0; slot < entries_.size(); ++slot) {
    if (entries_[slot] == 0) continue;
    words[entries_[slot] ^ context(slot)] = {TagRow(row(slot), row(slot) + stride_), context(slot)};
  }
  return words;
}

bool WordTable::is_sound(size_t stride, size_t contexts) const {
  const auto has_context = [&](uint64_t entry) { return static_cast<uint16_t>(entry) < contexts; };
  return hash_.is_sound() && entries_.size() == hash_.slots() && stride_ == stride &&
         rows_.size() == uint64_t{entries_.size()} * stride &&
         std::ranges::all_of(entries_, has_context);
}

PairTable PairTable::empty(size_t contexts, size_t width) {
  return {1, Table<uint16_t>(AlignedVector<uint16_t>(contexts)),
          Table<uint16_t>(AlignedVector<uint16_t>(1)), Table<int8_t>(AlignedVector<int8_t>(width))};
}

bool PairTable::is_sound(size_t contexts, size_t width) const {
  const size_t block_count = values.size() / width;
  return symbols.size() == contexts && blocks.size() == uint64_t{symbol_count} * symbol_count &&
         values.size() % width == 0 &&
         std::ranges::all_of(symbols, [&](size_t symbol) { return symbol < symbol_count; }) &&
         std::ranges::all_of(blocks, [&](size_t block) { return block < block_count; });
}

HintTable::HintTable(const std::map<uint64_t, uint32_t>& hints) : hash_(hash_of_keys(hints)) {
  uint32_t largest = 0;
  for (const auto& entry : hints) largest = std::max(largest, entry.second);
  hint_mask_ = std::bit_ceil(largest + 1) - 1;
  AlignedVector<uint16_t> entries(hash_.slots());
  for (const auto& [key, hint] : hints) {
    entries[hash_.slot(key)] = static_cast<uint16_t>(check(key) | hint);
  }
  entries_ = Table<uint16_t>(std::move(entries));
}

}  // namespace hmm
