// CoNLL-U, as universaldependencies.org/format.html defines it.
#include <string>

#include "text/corpus/builder.h"

namespace hmm {
namespace {

constexpr size_t kColumns = 10;
constexpr size_t kIdColumn = 0;
constexpr size_t kFormColumn = 1;
constexpr size_t kUposColumn = 3;
constexpr size_t kXposColumn = 4;

// A multiword token (3-4) repeats the words that follow it; an empty node (5.1) is not in the text.
bool is_range_or_empty_node(std::string_view id) {
  const size_t mark = id.find_first_of("-.");
  return mark != std::string_view::npos && is_whole_number(id.substr(0, mark)) &&
         is_whole_number(id.substr(mark + 1));
}

std::vector<std::string_view> columns_of(const Lines& lines, std::string_view line) {
  std::vector<std::string_view> columns = split_at('\t', line);
  if (columns.size() != kColumns) {
    lines.refuse("a CoNLL-U line has 10 columns with tabs between them, but this has ",
                 columns.size());
  }
  for (std::string_view& column : columns) column = trim_blanks(column);
  return columns;
}

}  // namespace

// A damaged file is still taken for CoNLL-U, so that it is refused rather than read as sentences.
bool looks_like_conllu(Lines lines) {
  for (std::string_view text; lines.next(text);) {
    const std::string_view line = trim_blanks(text);
    if (line.starts_with("# sent_id =") || line.starts_with("# text =")) return true;
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split_at_blanks(line);
    const bool has_id = is_whole_number(fields[0]) || is_range_or_empty_node(fields[0]);
    const bool has_columns = split_at('\t', line).size() > kUposColumn;
    const bool lost_its_tabs = fields.size() == kColumns && line.find(" _ ") != std::string::npos;
    if (has_id && (has_columns || lost_its_tabs)) return true;
    // Allow for a title or a row of column names.
    if (lines.number() > 3) break;
  }
  return false;
}

void parse_conllu(Lines lines, TagColumn column, CorpusBuilder& builder) {
  size_t words = 0;
  for (std::string_view text; lines.next(text);) {
    const std::string_view line = trim_blanks(text);
    if (line.starts_with('#')) continue;
    if (line.empty()) {
      builder.end_sentence();
      words = 0;
      continue;
    }
    const std::vector<std::string_view> columns = columns_of(lines, line);
    if (is_range_or_empty_node(columns[kIdColumn])) continue;
    if (columns[kIdColumn] != std::to_string(++words)) {
      lines.refuse("expected word number ", words, " but found ", quote(columns[kIdColumn]),
                   "; words count from 1, and an empty line ends each sentence");
    }
    if (columns[kFormColumn].empty()) lines.refuse("the word (column 2) is empty");
    const std::string_view tag = columns[column == TagColumn::kUpos ? kUposColumn : kXposColumn];
    builder.add_word(lines, columns[kFormColumn], tag == "_" ? std::string_view() : tag);
  }
}

}  // namespace hmm
