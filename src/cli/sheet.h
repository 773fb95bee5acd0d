// A table as people save it: finds the header and the rows among titles and empty lines.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "cli/data_options.h"
#include "cli/records.h"

namespace hmm::cli {

enum class ColumnKind { kEmpty, kNumbers, kDates, kText };

// Knows the symbols of a model, which a header would not be. Null when there is no model yet.
using IsSymbol = std::function<bool(std::string_view)>;

class Sheet {
 public:
  Sheet(std::string_view text, const DataOptions& options, const IsSymbol& is_symbol);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] size_t rows() const { return rows_.size(); }
  [[nodiscard]] size_t columns() const { return kinds_.size(); }
  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] size_t line(size_t row) const { return records_.line(rows_[row]); }
  [[nodiscard]] std::string_view cell(size_t row, size_t column) const {
    const auto cells = records_[rows_[row]];
    return column < cells.size() ? cells[column] : "";
  }
  [[nodiscard]] bool is_empty(size_t row) const;
  // Loops over columns take these, so that empty rows do not cost once for each column.
  [[nodiscard]] const std::vector<uint32_t>& filled_rows() const { return filled_rows_; }
  [[nodiscard]] bool is_blank_line(size_t row) const { return records_[rows_[row]].empty(); }

  // What most of its cells hold.
  [[nodiscard]] ColumnKind kind(size_t column) const { return kinds_[column]; }

  [[nodiscard]] bool has_header() const { return header_.has_value(); }
  // Empty without a header.
  [[nodiscard]] std::string_view title(size_t column) const;
  // For messages.
  [[nodiscard]] std::string describe(size_t column) const;

  // By title, in any case; refuses one that stands twice.
  [[nodiscard]] std::optional<size_t> find(std::string_view title) const;
  // By title or number; refuses one that is absent.
  [[nodiscard]] size_t require(std::string_view title) const;

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(HMM_ERROR_DATA, name_, ": ", parts...);
  }
  template <class... Parts>
  [[noreturn]] void refuse_line(size_t line, const Parts&... parts) const {
    fail(HMM_ERROR_DATA, name_, ", line ", line, ": ", parts...);
  }

 private:
  void classify_columns(size_t width);
  [[nodiscard]] bool is_title(size_t record) const;
  [[nodiscard]] bool is_data(size_t record) const;
  [[nodiscard]] bool is_units(size_t record) const;
  [[nodiscard]] bool never_recurs(size_t record) const;
  [[nodiscard]] std::optional<size_t> guess_header(size_t first, const DataOptions& options,
                                                   const IsSymbol& is_symbol) const;
  void check_headerless(size_t first, const DataOptions& options) const;
  size_t find_header(const DataOptions& options, const IsSymbol& is_symbol);
  void check_width(size_t record) const;
  void check_for_totals() const;

  std::string name_;
  char delimiter_;
  Records records_;
  std::vector<ColumnKind> kinds_;
  std::optional<size_t> header_;
  std::vector<uint32_t> rows_;  // Records, from the first row of data to the last.
  std::vector<uint32_t> filled_rows_;
};

}  // namespace hmm::cli
