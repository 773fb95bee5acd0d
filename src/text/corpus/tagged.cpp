// word/tag text, with the habits of the Penn Treebank and of the People's Daily corpus.
#include <algorithm>
#include <optional>
#include <string>

#include "text/corpus/builder.h"

namespace hmm {
namespace {

constexpr size_t kNone = std::string_view::npos;
// Each bracket has its field read again, so one of endless brackets must be no part of a compound.
constexpr size_t kLongestInCompound = 256;

struct TaggedWord {
  std::string_view word;
  std::string_view tag;
};

// The last slash divides, so 1/2/NUM is the word 1/2. A tag may be a slash itself: ///.
std::optional<TaggedWord> split_tagged(std::string_view field) {
  const size_t slash = field.ends_with("//") ? field.size() - 2 : field.rfind('/');
  if (slash == kNone || slash == 0 || slash + 1 == field.size()) return std::nullopt;
  return TaggedWord{field.substr(0, slash), field.substr(slash + 1)};
}

// People's Daily starts each line with its date, page, article and paragraph.
bool is_line_identifier(std::string_view field) {
  constexpr std::string_view kPattern = "00000000-00-000-000/m";
  return std::ranges::equal(field, kPattern, [](char seen, char wanted) {
    return wanted == '0' ? is_digit(seen) : seen == wanted;
  });
}

// Where the bracket is in 电台/n]nt or 电台/n]/nt, which end a compound.
size_t compound_end(std::string_view field) {
  if (field.size() > kLongestInCompound) return kNone;
  const size_t bracket = field.rfind(']');
  if (bracket == kNone) return kNone;
  const std::optional<TaggedWord> inner = split_tagged(field.substr(0, bracket));
  return inner ? bracket : kNone;
}

bool may_start_compound(std::string_view field) {
  return field.starts_with('[') && field.size() <= kLongestInCompound &&
         split_tagged(field.substr(1));
}

// [中央/n 电台/n]nt keeps its words and loses its brackets. Unpaired brackets belong to words.
void strip_compounds(std::vector<std::string_view>& fields) {
  std::vector<std::string_view*> open;
  for (std::string_view& field : fields) {
    if (may_start_compound(field)) open.push_back(&field);
    while (!open.empty() && compound_end(field) != kNone) {
      field = field.substr(0, compound_end(field));
      std::string_view& first = *open.back();
      first.remove_prefix(1);
      if (!may_start_compound(first)) open.pop_back();
    }
  }
}

// The Penn Treebank writes a slash in a word as \/. A backslash anywhere else is itself.
std::string unescape_slashes(std::string_view word) {
  std::string plain;
  for (const char byte : word) {
    if (byte == '/' && plain.ends_with('\\')) plain.pop_back();
    plain += byte;
  }
  return plain;
}

}  // namespace

bool is_clearly_tagged(std::string_view field) {
  const std::optional<TaggedWord> parts = split_tagged(field);
  return parts && !is_whole_number(parts->tag);
}

void parse_tagged(Lines lines, CorpusBuilder& builder) {
  for (std::string_view text; lines.next(text);) {
    std::vector<std::string_view> fields = split_at_blanks(text);
    if (!fields.empty() && is_line_identifier(fields[0])) fields.erase(fields.begin());
    strip_compounds(fields);
    for (const std::string_view field : fields) {
      const std::optional<TaggedWord> parts = split_tagged(field);
      if (!parts)
        lines.refuse("expected word/tag, as in the rest of the file, but found ", quote(field));
      builder.add_word(lines, unescape_slashes(parts->word), parts->tag);
    }
    builder.end_sentence();
  }
}

}  // namespace hmm
