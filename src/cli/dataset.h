// The sequences of a data file, in the form that the C API takes.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <string>
#include <vector>

#include "cli/columns.h"
#include "cli/data_options.h"

namespace hmm::cli {

// Words as numbers, in the order of their first use.
struct Coded {
  std::vector<std::string> names;
  std::vector<int32_t> codes;  // For each step; HMM_MISSING where the cell is empty.

  // Code c becomes numbers[c].
  void renumber(const std::vector<int32_t>& numbers, std::vector<std::string> new_names);
};

struct Dataset {
  std::string name;
  std::vector<uint64_t> offsets{0};
  std::vector<std::string> sequence_names;  // Empty, or one for each sequence.
  std::vector<uint32_t> lines;              // For each step.

  hmm_data_type type = HMM_FLOAT64;
  Coded symbols;               // For HMM_INT32.
  std::vector<double> values;  // For HMM_FLOAT64: steps x features.
  size_t features = 1;
  std::vector<std::string> feature_names;  // Empty without a header.

  Coded states;  // Empty without a state column.
  std::string time_title = "step";
  std::vector<std::string> times;  // Empty, or one for each step.

  [[nodiscard]] size_t sequences() const { return offsets.size() - 1; }
  [[nodiscard]] size_t steps() const { return lines.size(); }
  [[nodiscard]] size_t start(size_t sequence) const {
    return static_cast<size_t>(offsets[sequence]);
  }
  [[nodiscard]] size_t length(size_t sequence) const {
    return start(sequence + 1) - start(sequence);
  }
  [[nodiscard]] const void* data(size_t sequence = 0) const;

  // Counted from 1 where the file gives none.
  [[nodiscard]] std::string sequence_name(size_t sequence) const;
  [[nodiscard]] std::string time(size_t sequence, size_t step) const;

  // For messages.
  [[nodiscard]] std::string place(size_t step) const;
};

// Refuses a value that is no whole number from 0, by its line.
void check_counts(const Dataset& dataset);

Dataset parse_dataset(std::string_view text, const DataOptions& options, const Wanted& wanted,
                      const IsSymbol& is_symbol);

// For fitting a new model.
Dataset read_dataset(const DataOptions& options, bool symbols);

// With the model's own symbols and features.
Dataset read_dataset(const DataOptions& options, const hmm_model* model);

}  // namespace hmm::cli
