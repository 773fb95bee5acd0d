#include "lexicon/row_packing.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace hmm {
namespace {

// Endless, and clear at first.
class Bits {
 public:
  void set(size_t index) {
    if (index / 64 >= words_.size()) words_.resize(index / 64 + 1);
    words_[index / 64] |= uint64_t{1} << (index % 64);
  }

  [[nodiscard]] uint64_t from(size_t index) const {
    const size_t shift = index % 64;
    return word(index / 64) >> shift | word(index / 64 + 1) << 1 << (63 - shift);
  }

 private:
  [[nodiscard]] uint64_t word(size_t at) const { return at < words_.size() ? words_[at] : 0; }

  std::vector<uint64_t> words_;
};

// Tries 64 bases at a time.
size_t first_fit(const std::vector<uint16_t>& row, size_t base, const Bits& bases,
                 const Bits& slots) {
  for (;; base += 64) {
    uint64_t fits = ~bases.from(base);
    for (auto column = row.begin(); column != row.end() && fits != 0; ++column) {
      fits &= ~slots.from(base + *column);
    }
    if (fits != 0) return base + static_cast<size_t>(std::countr_zero(fits));
  }
}

}  // namespace

RowPacking pack_rows(std::span<const std::vector<uint16_t>> rows, size_t column_count) {
  // A row seldom fits far before the last one of its size, and not looking keeps the time linear.
  constexpr size_t kLookBack = 16384;
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, std::greater{}, [&](size_t row) { return rows[row].size(); });

  RowPacking packing{std::vector<uint32_t>(rows.size()), column_count};
  Bits bases;
  Bits slots;
  bases.set(0);
  size_t size = 0;
  size_t start = 0;
  for (const size_t index : order) {
    const std::vector<uint16_t>& row = rows[index];
    if (row.empty()) break;
    if (row.size() != size) start = 0;
    size = row.size();
    const size_t base = first_fit(row, start, bases, slots);
    start = std::max(start + kLookBack, base) - kLookBack;
    bases.set(base);
    for (const uint16_t column : row) slots.set(base + column);
    packing.bases[index] = static_cast<uint32_t>(base);
    packing.slots = std::max(packing.slots, base + column_count);
  }
  return packing;
}

}  // namespace hmm
