// Tells a corpus's format from its content, and refuses the forms that would be learned as garbage.
#include <algorithm>

#include "base/encoding.h"
#include "text/corpus/builder.h"

namespace hmm {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Those of three bytes or more, as Han characters are.
size_t count_wide_characters(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xE0; }));
}

// As in 北京_NR and 北京#NR.
bool has_foreign_tag(std::string_view field) {
  const size_t mark = field.find_last_of("_#");
  return mark != kNone && mark > 0 && mark + 1 < field.size() && !is_ascii(field[mark - 1]) &&
         std::ranges::all_of(field.substr(mark), is_ascii);
}

// As in 北/B.
bool is_labelled_character(std::string_view field) {
  const size_t mark = field.rfind('/');
  return mark != kNone && mark + 2 == field.size() &&
         std::string_view("BMESIbmesi").find(field.back()) != kNone &&
         count_chars(field.substr(0, mark)) == 1;
}

// As in 我/爱/北京 and 我|爱. One slash in a field may begin a tag.
size_t count_inner_separators(std::string_view field) {
  size_t count = 0;
  size_t slashes = 0;
  for (size_t i = 1; i + 1 < field.size(); ++i) {
    if (is_ascii(field[i - 1]) || is_ascii(field[i + 1])) continue;
    if (field[i] == '|' || (field[i] == '/' && ++slashes > 1)) ++count;
  }
  return count;
}

// As in `北 B` and `北京 120 ns`.
bool is_labelled_row(const std::vector<std::string_view>& fields) {
  const auto is_label = [](std::string_view field) {
    return std::ranges::all_of(field, is_ascii) && field.find_first_of("/.,!?") == kNone;
  };
  return fields.size() > 1 && !is_ascii(fields[0].back()) &&
         std::all_of(fields.begin() + 1, fields.end(), is_label);
}

// How much of a file shows one sign, and the first line that does.
struct Sign {
  size_t count = 0;
  size_t line = 0;

  void add(const Lines& lines, size_t amount) {
    if (count == 0) line = lines.number();
    count += amount;
  }
};

struct Survey {
  size_t rows = 0;
  size_t fields = 0;
  size_t wide_characters = 0;
  size_t tagged_fields = 0;
  Sign labelled_rows;
  Sign labelled_characters;
  Sign foreign_tags;
  Sign separators;
  Sign inner_separators;
  Sign uncut_characters;
};

Survey survey_of(Lines lines) {
  constexpr size_t kLongestUsualWord = 8;
  Survey survey;
  for (std::string_view text; lines.next(text);) {
    const std::vector<std::string_view> fields = split_at_blanks(text);
    if (fields.empty()) continue;
    ++survey.rows;
    survey.fields += fields.size();
    if (is_labelled_row(fields)) survey.labelled_rows.add(lines, 1);
    for (const std::string_view field : fields) {
      const size_t wide = count_wide_characters(field);
      survey.wide_characters += wide;
      if (wide > kLongestUsualWord) survey.uncut_characters.add(lines, wide);
      if (is_clearly_tagged(field)) ++survey.tagged_fields;
      if (is_labelled_character(field)) survey.labelled_characters.add(lines, 1);
      if (has_foreign_tag(field)) survey.foreign_tags.add(lines, 1);
      if (field.ends_with('/') || field == "|") survey.separators.add(lines, 1);
      survey.inner_separators.add(lines, count_inner_separators(field));
    }
  }
  return survey;
}

}  // namespace

CorpusFormat detect_format(const Lines& lines, std::string_view name) {
  if (looks_like_conllu(lines)) return CorpusFormat::kConllu;
  const Survey survey = survey_of(lines);
  const auto refuse_above = [&](const Sign& sign, size_t most, std::string_view fault) {
    if (sign.count <= most) return;
    fail(HMM_ERROR_DATA, name, ", line ", sign.line, ": ", fault,
         "; a corpus has a sentence a line, with blanks between words or word/tag. If this one "
         "does, state its format (--corpus-format)");
  };
  refuse_above(survey.uncut_characters, survey.wide_characters / 2,
               "most of the text is not cut into words");
  constexpr std::string_view kSeparated = "slashes or bars stand between the words";
  refuse_above(survey.inner_separators, survey.fields / 4, kSeparated);
  refuse_above(survey.labelled_characters, std::max<size_t>(3, survey.fields * 3 / 4),
               "each character is labelled with its place in a word");
  // A quarter is far more than addresses and units (km/h) make up of any plain text, so a file that
  // is tagged only in part gets an error at its first bare word.
  if (survey.tagged_fields > survey.fields / 4) return CorpusFormat::kTagged;
  refuse_above(survey.foreign_tags, survey.fields / 4, "the words look like word_tag or word#tag");
  refuse_above(survey.separators, survey.fields / 4, kSeparated);
  refuse_above(survey.labelled_rows, std::max<size_t>(2, survey.rows * 3 / 4),
               "each line looks like one word or character with its label");
  return CorpusFormat::kSpaced;
}

}  // namespace hmm
