#include "text/segmenter/dictionary.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <set>

#include "base/fields.h"
#include "base/lines.h"
#include "text/segmenter/steps.h"
#include "unicode/folding.h"

namespace hmm {
namespace {

// jieba's, with those of its paddle mode, then the Universal Dependencies ones.
constexpr std::string_view kKnownTags =
    "a ad ag an b bg c d df dg e en eng f g h i in j jn k l ln m mg mq n ng nr nrfg nrt ns nt nw "
    "nx nz o p q qe qg r rg rr rz s t tg u ud ug uj ul uv uz v vd vg vi vn vq w x xc y yg z zg "
    "PER LOC ORG TIME "
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X";
constexpr std::string_view kSplitPrefix = "split=";
constexpr std::array<std::string_view, 4> kColumnMarks{",", ";", "，", "；"};

// What precedes the last field of a line, and that field; the first is empty if there is only one.
std::pair<std::string_view, std::string_view> split_last(std::string_view line) {
  const auto field = std::find_if(line.rbegin(), line.rend(), [](char c) {
                       return c == ' ' || !is_ascii(c);
                     }).base();
  const std::string_view before(line.begin(), field);
  const std::string_view head = trim_blanks(before);
  if (head.size() == before.size()) return {{}, line};
  return {head, {field, line.end()}};
}

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

// What jieba takes for a tag.
bool is_lower_word(std::string_view field) {
  return !field.empty() && std::ranges::all_of(field, is_lower);
}

// As `brand`, `nz1`, `Ng` and `NR` are; the `Pro` of a product's name is not.
bool is_like_tag(std::string_view field) {
  const auto is_part = [](char c) { return is_lower(c) || is_upper(c) || is_digit(c) || c == '_'; };
  return !field.empty() && !is_digit(field[0]) && std::ranges::all_of(field, is_part) &&
         (is_lower(field[0]) || field.size() <= 2 || std::ranges::none_of(field, is_lower));
}

// As `"云计算"` and `"云计算",5` are.
bool starts_with_quoted_cell(std::string_view line) {
  const size_t end = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
  return end != std::string_view::npos && end > 1 &&
         (end + 1 == line.size() || line[end + 1] == ',' || line[end + 1] == ';');
}

bool is_like_number(std::string_view field) {
  return std::ranges::any_of(field, is_digit) &&
         field.find_first_not_of("0123456789+-.,") == std::string_view::npos;
}

}  // namespace

class Dictionary::Parser {
 public:
  Parser(Dictionary& dictionary, std::string_view text)
      : dictionary_(dictionary), lines_(text, dictionary.name_) {
    for (const std::string_view tag : split_at_blanks(kKnownTags)) known_tags_.insert(tag);
  }

  void parse() {
    for (std::string_view line; lines_.next(line);) {
      const std::string_view content = trim_blanks(line);
      if (content.empty()) continue;
      entry_ = {.line = static_cast<uint32_t>(lines_.number())};
      count_.reset();
      line.remove_prefix(static_cast<size_t>(content.data() - line.data()));
      add(line.find('\t') == std::string_view::npos ? read_spaced(content) : read_tabbed(line));
    }
  }

 private:
  // Each returns the word, having read the other fields.
  std::string_view read_spaced(std::string_view line) {
    const size_t whole = line.size();
    auto [head, last] = split_last(line);
    if (!head.empty() && !is_whole_number(last) && is_tag(head, last)) {
      read_tag(last);
      line = head;
      std::tie(head, last) = split_last(line);
    }
    if (!head.empty() && is_whole_number(last)) {
      read_count(last);
      line = head;
    }
    if (starts_with_quoted_cell(line)) {
      lines_.refuse(quote(line), " is in quotes, as a spreadsheet saves it: remove them, ",
                    "or end the line with a tab if they are part of the word");
    }
    if (ends_in_stray_field(line) || has_comma_columns(line) ||
        (line.size() == whole && may_end_in_tag(line))) {
      lines_.refuse(quote(line),
                    " looks like columns: write `word [whole number] [tag]`, with tabs ",
                    "before any option, or end the line with a tab if it is one word");
    }
    return line;
  }

  // After Chinese, jieba's rule holds; with a count between, other tags are clear too.
  [[nodiscard]] bool is_tag(std::string_view head, std::string_view field) const {
    if (known_tags_.contains(field)) return true;
    if (is_option(field)) return false;
    if (is_lower_word(field)) return !std::ranges::all_of(head, is_ascii);
    const auto [word, count] = split_last(head);
    return !word.empty() && !is_ascii(word.back()) && is_whole_number(count) && is_like_tag(field);
  }

  // As in `C++ 3 brand`, `云杉 3 树木` and `云杉 Ng`, each of which could be one word too.
  [[nodiscard]] bool may_end_in_tag(std::string_view word) const {
    if (word.find(' ') == std::string_view::npos) return false;
    const std::vector<std::string_view> fields = split_at_blanks(word);
    const std::string_view last = fields.back();
    const std::string_view before = fields[fields.size() - 2];
    if (fields.size() > 2 && is_whole_number(before))
      return is_lower_word(last) || !is_ascii(last[0]);
    std::string stem(last.substr(0, last.find_last_not_of("0123456789") + 1));
    for (char& c : stem) c = static_cast<char>(fold_case_and_width(static_cast<unsigned char>(c)));
    return !is_ascii(before.back()) && stem.size() == 2 && known_tags_.contains(stem);
  }

  static bool is_option(std::string_view field) { return field == "force" || field == "split"; }

  // As in `云计算 5.0` and `云计算 force`, which would be long words that never match.
  [[nodiscard]] bool ends_in_stray_field(std::string_view word) const {
    const auto [head, last] = split_last(word);
    if (word.find(" split=") != std::string_view::npos) return true;
    if (head.empty() || std::ranges::all_of(head, is_ascii)) return false;
    return is_option(last) || (!is_ascii(head.back()) && !is_whole_number(last) &&
                               (is_like_number(last) || known_tags_.contains(last)));
  }

  // As in `云计算,5,n` and `云计算,,`, which a spreadsheet saves, and `云计算，5`, as it is typed.
  [[nodiscard]] bool has_comma_columns(std::string_view word) const {
    return std::ranges::any_of(kColumnMarks, [&](std::string_view mark) {
      const size_t at = word.find(mark);
      if (at == 0 || at == std::string_view::npos || is_ascii(word[at - 1])) return false;
      const std::string_view rest = word.substr(at + mark.size());
      const std::string_view field = trim_blanks(rest.substr(0, rest.find(mark)));
      return field.empty() || is_whole_number(field) || known_tags_.contains(field);
    });
  }

  std::string_view read_tabbed(std::string_view line) {
    const std::vector<std::string_view> fields = split_at('\t', line);
    const std::string_view word = trim_blanks(fields[0]);
    for (size_t i = 1; i < fields.size(); ++i) {
      const std::string_view field = trim_blanks(fields[i]);
      if (field.starts_with(kSplitPrefix)) {
        read_split(word, field.substr(kSplitPrefix.size()));
      } else {
        for (const std::string_view part : split_at_blanks(field)) read_field(part);
      }
    }
    return word;
  }

  void read_field(std::string_view field) {
    if (is_option(field)) {
      set_rule(field == "force" ? EntryRule::kForce : EntryRule::kSplitAnywhere);
    } else if (is_digit(field[0]) || field[0] == '-' || field[0] == '+') {
      read_count(field);
    } else if (field.find('=') != std::string_view::npos) {
      lines_.refuse(quote(field), " is not an option: they are force, split and split=PART PART");
    } else {
      read_tag(field);
    }
  }

  void set_rule(EntryRule rule) {
    if (entry_.rule != EntryRule::kPrefer)
      lines_.refuse("a word takes only one of force and split");
    entry_.rule = rule;
  }

  void read_count(std::string_view field) {
    if (!is_whole_number(field))
      lines_.refuse("the frequency ", quote(field), " is not a whole number");
    if (count_) lines_.refuse("a second frequency, ", quote(field));
    uint32_t count = UINT32_MAX;  // Stays if the number is larger.
    std::from_chars(field.data(), field.data() + field.size(), count);
    count_ = count;
  }

  void read_tag(std::string_view tag) {
    if (entry_.tag >= 0) {
      lines_.refuse(quote(tag), " is a second tag; the options are force, split and split=");
    }
    const auto [known, is_new] = tag_ids_.try_emplace(tag, dictionary_.tag_names_.size());
    if (is_new) dictionary_.tag_names_.emplace_back(tag);
    if (known->second > INT16_MAX) lines_.refuse("more than 32768 different tags");
    entry_.tag = static_cast<int16_t>(known->second);
  }

  void read_split(std::string_view word, std::string_view text) {
    set_rule(EntryRule::kSplitAt);
    std::vector<uint16_t> cuts;
    std::string_view rest = word;
    for (const std::string_view part : split_at_blanks(text)) {
      rest = trim_blanks(rest);
      if (!rest.starts_with(part))
        lines_.refuse(quote(part), " is not the next part of ", quote(word));
      rest.remove_prefix(part.size());
      if (!rest.empty()) cuts.push_back(static_cast<uint16_t>(word.size() - rest.size()));
    }
    if (!rest.empty() || cuts.empty()) {
      lines_.refuse("split= needs all of ", quote(word),
                    " in two or more parts, with spaces between");
    }
    entry_.value = static_cast<uint32_t>(dictionary_.cuts_.size());
    dictionary_.cuts_.push_back(std::move(cuts));
  }

  void add(std::string_view word) {
    if (word.size() > kMaxTokenLength && count_chars(word) > kMaxTokenLength) {
      lines_.refuse(quote(word), " is longer than ", kMaxTokenLength, " characters");
    }
    // A frequency of 0 deletes a word in jieba.
    if (count_ == 0U && entry_.rule == EntryRule::kPrefer) entry_.rule = EntryRule::kSplitAnywhere;
    if (entry_.rule != EntryRule::kSplitAt) entry_.value = count_.value_or(0);
    entry_.offset = static_cast<uint32_t>(dictionary_.words_.size());
    entry_.length = static_cast<uint16_t>(word.size());
    dictionary_.words_ += word;
    dictionary_.entries_.push_back(entry_);
  }

  Dictionary& dictionary_;
  Lines lines_;
  std::set<std::string_view> known_tags_;
  std::map<std::string_view, size_t> tag_ids_;
  Entry entry_;
  std::optional<uint32_t> count_;
};

Dictionary::Dictionary(std::string_view text, std::string_view name) : name_(name) {
  check_limit(text.size(), kMaxDictionaryBytes, "bytes in a dictionary");
  words_.reserve(text.size());
  Parser(*this, text).parse();
}

}  // namespace hmm
