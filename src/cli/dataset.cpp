#include "cli/dataset.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "base/fields.h"
#include "base/lines.h"
#include "cli/input.h"
#include "cli/layout.h"
#include "cli/models.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

// Narrower than for numbers, as "-" and "none" are likely symbols.
bool is_missing_word(std::string_view cell) { return is_one_of(cell, {"NA", "#N/A", "NaN"}); }

// The words must outlive it.
class Coder {
 public:
  explicit Coder(Coded& coded) : coded_(&coded) {}

  void add(std::string_view word) {
    if (word.empty()) {
      coded_->codes.push_back(HMM_MISSING);
      return;
    }
    const auto [entry, added] = codes_.try_emplace(word, static_cast<int32_t>(codes_.size()));
    if (added) coded_->names.emplace_back(word);
    coded_->codes.push_back(entry->second);
  }

 private:
  Coded* coded_;
  std::unordered_map<std::string_view, int32_t> codes_;
};

// Adds the cells of a step to a dataset.
class StepReader {
 public:
  StepReader(Dataset& dataset, DecimalMark mark)
      : dataset_(&dataset), symbols_(dataset.symbols), mark_(mark) {}

  void add(std::string_view cell) {
    if (dataset_->type == HMM_INT32) return symbols_.add(cell);
    const auto value = parse_number(cell, mark_);
    if (!value && !is_missing(cell)) {
      fail(HMM_ERROR_DATA, dataset_->place(dataset_->steps() - 1), ": ", quote(cell),
           is_number(cell) ? " has another decimal mark than the rest" : " is not a number");
    }
    dataset_->values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
  }

 private:
  Dataset* dataset_;
  Coder symbols_;
  DecimalMark mark_;
};

void read_lines(std::string_view text, const DataOptions& options, Dataset& dataset) {
  StepReader reader(dataset, options.decimal);
  Lines lines(text, dataset.name);
  const bool is_fasta = options.characters && without_bom(text).starts_with('>');
  for (std::string_view line; lines.next(line);) {
    if (is_fasta && line.starts_with('>')) {
      if (!dataset.sequence_names.empty()) dataset.offsets.push_back(dataset.steps());
      dataset.sequence_names.emplace_back(trim_blanks(line.substr(1)));
      continue;
    }
    for (const auto word : options.characters ? split_characters(line) : split_at_blanks(line)) {
      dataset.lines.push_back(static_cast<uint32_t>(lines.number()));
      reader.add(word);
    }
    if (!is_fasta && dataset.steps() > dataset.offsets.back()) {
      dataset.offsets.push_back(dataset.steps());
    }
  }
  if (is_fasta) dataset.offsets.push_back(dataset.steps());
}

bool is_step(const Sheet& sheet, size_t row, const Columns& columns, EmptyRows choice) {
  if (!sheet.is_empty(row)) return true;
  if (choice != EmptyRows::kUnknown) return choice == EmptyRows::kMissing;
  // A step with its values missing would still have its time, its sequence or its delimiters.
  if (columns.time || columns.sequence || (sheet.columns() > 1 && sheet.is_blank_line(row))) {
    return false;
  }
  sheet.refuse_line(sheet.line(row), "an empty row may be a step without values, or nothing; ",
                    "give --empty-rows missing or --empty-rows skip");
}

// The rows that are steps, sequence by sequence. A sequence's rows need not stand together.
std::vector<uint32_t> group_rows(const Sheet& sheet, const Columns& columns, EmptyRows choice,
                                 Dataset& dataset) {
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < sheet.rows(); ++row) {
    if (is_step(sheet, row, columns, choice)) rows.push_back(row);
  }
  if (!columns.sequence) {
    dataset.offsets.push_back(rows.size());
    return rows;
  }
  Coded sequences;
  Coder coder(sequences);
  for (const uint32_t row : rows) {
    const std::string_view name = sheet.cell(row, *columns.sequence);
    if (name.empty()) sheet.refuse_line(sheet.line(row), "the row names no sequence");
    coder.add(name);
  }
  if (rows.size() > 2 && sequences.names.size() == rows.size()) {
    sheet.refuse(sheet.describe(*columns.sequence),
                 " differs in every row, so each sequence would ",
                 "have one step; rename or remove the column if it only counts the rows");
  }
  dataset.offsets.resize(sequences.names.size() + 1);
  for (const int32_t code : sequences.codes) ++dataset.offsets[static_cast<size_t>(code) + 1];
  std::partial_sum(dataset.offsets.begin(), dataset.offsets.end(), dataset.offsets.begin());
  std::vector<uint64_t> next = dataset.offsets;
  std::vector<uint32_t> grouped(rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    grouped[static_cast<size_t>(next[static_cast<size_t>(sequences.codes[index])]++)] = rows[index];
  }
  dataset.sequence_names = std::move(sequences.names);
  return grouped;
}

void read_table(std::string_view text, const DataOptions& options, const Wanted& wanted,
                const IsSymbol& is_symbol, Dataset& dataset) {
  const Sheet sheet(text, options, is_symbol);
  const Columns columns = choose_columns(sheet, options, wanted);
  const bool mark_is_open = !wanted.symbols && options.decimal == DecimalMark::kUnknown;
  StepReader reader(dataset,
                    mark_is_open ? find_decimal_mark(sheet, columns.values) : options.decimal);
  Coder states(dataset.states);
  if (!wanted.symbols) dataset.values.reserve(sheet.filled_rows().size() * columns.values.size());
  for (const uint32_t row : group_rows(sheet, columns, options.empty_rows, dataset)) {
    dataset.lines.push_back(static_cast<uint32_t>(sheet.line(row)));
    for (const size_t column : columns.values) {
      const std::string_view cell = sheet.cell(row, column);
      reader.add(is_missing_word(cell) && !(is_symbol && is_symbol(cell)) ? "" : cell);
    }
    if (columns.state) {
      const std::string_view state = sheet.cell(row, *columns.state);
      states.add(is_missing_word(state) ? "" : state);
    }
    if (columns.time) dataset.times.emplace_back(sheet.cell(row, *columns.time));
  }
  if (columns.time && !sheet.title(*columns.time).empty()) {
    dataset.time_title = sheet.title(*columns.time);
  }

  dataset.features = columns.values.size();
  std::unordered_set<std::string_view> titles;
  for (const size_t column : columns.values) {
    const std::string_view title = sheet.title(column);
    if (!title.empty() && titles.insert(title).second) dataset.feature_names.emplace_back(title);
  }
  if (titles.size() != dataset.features) dataset.feature_names.clear();
}

int32_t encode(const hmm_model* model, std::string_view name) {
  const std::array<uint64_t, 2> offsets{0, name.size()};
  int32_t symbol = 0;
  const hmm_status status =
      hmm_model_encode(model, name.data(), offsets.data(), 1, &symbol, nullptr);
  return status == HMM_OK ? symbol : HMM_MISSING;
}

void use_model_symbols(const hmm_model* model, std::vector<std::string> known, Dataset& dataset) {
  std::vector<int32_t> numbers;
  bool knows_any = dataset.symbols.names.empty();
  for (const std::string& name : dataset.symbols.names) {
    const int32_t number = encode(model, name);
    if (number == HMM_MISSING) {
      constexpr size_t kShown = 12;
      const auto& codes = dataset.symbols.codes;
      const auto step =
          std::ranges::find(codes, static_cast<int32_t>(numbers.size())) - codes.begin();
      fail(HMM_ERROR_DATA, dataset.place(static_cast<size_t>(step)), ": the model has no symbol ",
           quote(name), "; it has ",
           join(std::span(known).first(std::min(kShown, known.size())), ", "),
           known.size() > kShown ? ", ..." : "");
    }
    numbers.push_back(number);
    knows_any = knows_any || known[static_cast<size_t>(number)] == name;
  }
  // They would all pass as <unk>.
  if (!knows_any && dataset.steps() == dataset.sequences()) {
    fail(HMM_ERROR_DATA, dataset.place(0), ": the model has no symbol ",
         quote(dataset.symbols.names[0]), "; for a step a character, give --characters");
  }
  dataset.symbols.renumber(numbers, std::move(known));
}

}  // namespace

void Coded::renumber(const std::vector<int32_t>& numbers, std::vector<std::string> new_names) {
  for (int32_t& code : codes) {
    if (code != HMM_MISSING) code = numbers[static_cast<size_t>(code)];
  }
  names = std::move(new_names);
}

void check_counts(const Dataset& dataset) {
  for (size_t index = 0; index < dataset.values.size(); ++index) {
    const double value = dataset.values[index];
    if (value < 0 || value > std::floor(value)) {
      fail(HMM_ERROR_DATA, dataset.place(index / dataset.features), ": ", value,
           " is not a count; Poisson emissions take whole numbers from 0");
    }
  }
}

const void* Dataset::data(size_t sequence) const {
  if (type == HMM_INT32) return symbols.codes.data() + start(sequence);
  return values.data() + start(sequence) * features;
}

std::string Dataset::sequence_name(size_t sequence) const {
  return sequence_names.empty() ? std::to_string(sequence + 1) : sequence_names[sequence];
}

std::string Dataset::time(size_t sequence, size_t step) const {
  return times.empty() ? std::to_string(step + 1) : times[start(sequence) + step];
}

std::string Dataset::place(size_t step) const { return concat(name, ", line ", lines[step]); }

Dataset parse_dataset(std::string_view text, const DataOptions& options, const Wanted& wanted,
                      const IsSymbol& is_symbol) {
  Dataset dataset{.name = input_name(options.path),
                  .type = wanted.symbols ? HMM_INT32 : HMM_FLOAT64};
  if (find_layout(text, options, wanted) == Layout::kTable) {
    read_table(text, options, wanted, is_symbol, dataset);
  } else if (wanted.features > 1 && !text.empty()) {
    fail(HMM_ERROR_DATA, dataset.name, ": the model takes ", wanted.features,
         " values a step, which needs a table");
  } else {
    read_lines(text, options, dataset);
    if (options.layout == Layout::kUnknown && !options.characters)
      check_lines_are_sequences(dataset);
  }
  return dataset;
}

Dataset read_dataset(const DataOptions& options, bool symbols) {
  return parse_dataset(read_text(options.path, options.encoding), options, {.symbols = symbols},
                       nullptr);
}

Dataset read_dataset(const DataOptions& options, const hmm_model* model) {
  const hmm_shape shape = shape_of(model);
  const std::string text = read_text(options.path, options.encoding);
  if (shape.family == HMM_CATEGORICAL) {
    const std::vector<std::string> names = names_of(model, HMM_SYMBOL_NAMES);
    Dataset dataset = parse_dataset(text, options, {.symbols = true}, [&](std::string_view cell) {
      const int32_t symbol = encode(model, cell);
      return symbol != HMM_MISSING && names[static_cast<size_t>(symbol)] == cell;
    });
    use_model_symbols(model, names, dataset);
    return dataset;
  }
  const bool scores = shape.family == HMM_EXTERNAL_SCORES;
  Wanted wanted{.features = scores ? shape.states : shape.features};
  if (hmm_model_name(model, HMM_FEATURE_NAMES, 0) != nullptr) {
    wanted.feature_names = names_of(model, HMM_FEATURE_NAMES);
  }
  Dataset dataset = parse_dataset(text, options, wanted, nullptr);
  if (shape.family == HMM_POISSON) check_counts(dataset);
  if (scores) dataset.type = HMM_SCORES_FLOAT64;
  return dataset;
}

}  // namespace hmm::cli
