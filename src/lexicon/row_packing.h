// Packs the sparse rows of a table into one array (Tarjan and Yao's row displacement), so that
// the entry for (row, column) is found in one step, at base[row] + column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hmm {

struct RowPacking {
  // No two rows share a base, so a slot that stores its column is known to belong to one row.
  // Only empty rows have base 0, and slot 0 stays free.
  std::vector<uint32_t> bases;
  size_t slots = 0;  // enough for any base plus any column
};

// Each row lists its columns, all below `column_count`.
RowPacking pack_rows(std::span<const std::vector<uint16_t>> rows, size_t column_count);

}  // namespace hmm
