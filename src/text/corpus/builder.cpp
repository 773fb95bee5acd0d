#include "text/corpus/builder.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <array>
#include <utility>

#include "base/checked.h"

namespace hmm {
namespace {

// Penn treebanks write brackets this way because their trees are made of brackets.
std::string_view unescape(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes = {
      {{"-LRB-", "("},
       {"-RRB-", ")"},
       {"-LSB-", "["},
       {"-RSB-", "]"},
       {"-LCB-", "{"},
       {"-RCB-", "}"}}};
  for (const auto& [escape, bracket] : kEscapes) {
    if (word == escape) return bracket;
  }
  return word;
}

// Whether the character at a byte of `text` is one that forms runs such as KX350.
bool forms_runs(std::string_view text, size_t byte) {
  UChar32 code_point = 0;
  U8_GET_UNSAFE(text.data(), static_cast<int32_t>(byte), code_point);
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(code_point, &status);
  return u_isdigit(code_point) || script == USCRIPT_LATIN || script == USCRIPT_GREEK ||
         script == USCRIPT_CYRILLIC;
}

}  // namespace

void CorpusBuilder::add_word(const Lines& lines, std::string_view word, std::string_view tag) {
  if (!in_sentence_) source_.sentences.emplace_back().line = lines.number();
  in_sentence_ = true;
  Sentence& sentence = source_.sentences.back();
  std::string& text = sentence.text;
  word = unescape(word);
  check_limit(text.size() + word.size() + 1, size_t{HMM_MAX_TEXT_LENGTH}, "bytes in a sentence");
  if (!text.empty() && forms_runs(text, text.size() - 1) && forms_runs(word, 0)) text += ' ';
  const auto begin = static_cast<uint32_t>(text.size());
  text += word;
  sentence.words.push_back({begin, static_cast<uint32_t>(text.size()),
                            tag.empty() ? CorpusWord::kUntagged : tag_index(tag)});
}

uint32_t CorpusBuilder::tag_index(std::string_view tag) {
  auto found = tag_indices_.find(tag);
  if (found == tag_indices_.end()) {
    found = tag_indices_.emplace(tag, static_cast<uint32_t>(source_.tags.size())).first;
    source_.tags.emplace_back(tag);
  }
  return found->second;
}

}  // namespace hmm
