#include "segmenter/fixtures.h"

#include <doctest/doctest.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>

#include "base/fields.h"
#include "capi/handles.h"

namespace hmm::test {
namespace {

constexpr std::u32string_view kHan = U"天地人山水火国门";

std::string as_utf8(std::string_view text) { return std::string(text); }
std::string as_utf8(std::u16string_view text) { return to_utf8(text); }

// Appends the tokens of one call on text[offset, end), and moves `offset` and `position` on.
template <class Unit>
void append_tokens(const hmm_segmenter* segmenter, std::basic_string_view<Unit> text,
                   hmm_text_options options, size_t& offset, size_t& position, Tokens& all) {
  options.size = sizeof options;
  options.encoding = sizeof(Unit) == 1 ? HMM_UTF8 : HMM_UTF16;
  // An exact copy, so that a sanitizer sees any read outside it.
  const std::vector<Unit> rest(text.begin() + static_cast<ptrdiff_t>(offset), text.end());
  hmm_text_result result{.size = sizeof result};
  hmm_segment(segmenter, rest.data(), rest.size(), &options, nullptr, 0, nullptr, 0, &result,
              nullptr, nullptr);
  // Every other call has room to spare, and so is written in place.
  std::vector<hmm_token> tokens(result.tokens + (rest.size() % 2) * 8 * rest.size());
  std::vector<Unit> terms(result.term_units);
  REQUIRE(hmm_segment(segmenter, rest.data(), rest.size(), &options, tokens.data(), tokens.size(),
                      terms.data(), terms.size(), &result, nullptr, nullptr) == HMM_OK);
  tokens.resize(result.tokens);
  for (const hmm_token& token : tokens) {
    const auto word = text.substr(offset + token.start, token.end - token.start);
    const auto term = token.term_length == 0
                          ? word
                          : decltype(word)(&terms.at(token.term_start), token.term_length);
    all.push_back({offset + token.start, offset + token.end, position + token.position, token.span,
                   token.kind, as_utf8(word), as_utf8(term)});
  }
  offset += result.consumed;
  position += result.positions;
}

template <class Unit>
Tokens all_tokens(const hmm_segmenter* segmenter, std::basic_string_view<Unit> text, hmm_mode mode,
                  uint32_t flags) {
  Tokens all;
  size_t offset = 0;
  size_t position = 0;
  append_tokens(segmenter, text, {.mode = mode, .flags = flags}, offset, position, all);
  REQUIRE(offset == text.size());
  return all;
}

std::string join(const Tokens& tokens, std::string Token::* field) {
  std::string joined;
  for (const Token& token : tokens) joined += (joined.empty() ? "" : "|") + token.*field;
  return joined;
}

}  // namespace

size_t below(Random& random, size_t limit) {
  return static_cast<size_t>(random.uniform() * static_cast<double>(limit));
}

SegmenterWeights random_weights(uint64_t seed, int largest_weight) {
  Random random(seed);
  const auto row = [&] {
    ScoreRow weights{};
    for (int32_t& weight : weights) {
      weight = static_cast<int32_t>(below(random, 2 * largest_weight + 1)) - largest_weight;
    }
    return weights;
  };
  SegmenterWeights weights{.character_map = {{U'國', U'国'}, {U'門', U'门'}, {U'龍', U'龙'}},
                           .transitions = {row(), row(), row(), row()},
                           .start = row(),
                           .margin = 2 * largest_weight};
  std::u32string symbols = std::u32string(kHan) + U"%·、";
  for (Symbol symbol = kEdgeSymbol; symbol < kSymbolLimit; ++symbol) symbols += symbol;
  for (const Symbol first : symbols) {
    weights.unigrams.push_back({first, row(), row(), row()});
    for (const Symbol second : symbols) {
      if (below(random, 3) == 0) weights.bigrams.push_back({{first, second}, row(), row()});
    }
  }
  std::set<std::u32string> words{U"天天天天天", U"天天天天天天天天", U"·天", U"天·", U"天·地",
                                 U"山水%"};
  while (words.size() < 200) {
    std::u32string word(2 + below(random, 4), 0);
    for (char32_t& c : word) c = kHan[below(random, kHan.size())];
    words.insert(word);
  }
  for (int i = 0; i < 5; ++i) weights.word_classes.push_back({row(), row(), row()});
  for (const auto& word : words) {
    weights.words.push_back({word, static_cast<uint16_t>(below(random, 5))});
  }
  return weights;
}

const hmm_model* random_model() {
  static const hmm_model kModel{
      {.segmenter = std::make_shared<SegmenterModel>(compile_segmenter(random_weights(1, 100)))}};
  return &kModel;
}

std::string random_han(Random& random, size_t length) {
  std::u16string text(length, 0);
  for (char16_t& c : text) c = static_cast<char16_t>(kHan[below(random, kHan.size())]);
  return to_utf8(text);
}

std::string random_text(Random& random, size_t pieces, bool with_bad_bytes) {
  static const std::vector<std::string_view> kPieces =
      split_at('|',
               "國|門|龍|𠀾|天天天天|a|Kx|Ｂ|é|e\u0301|\u0301|ß|Ж|7|35|000|2031|３|０００|.|．|,|"
               "，|。|！|、|%|·|…|[|]|#|"
               " |  "
               "|\u3000|\n|\r|\t|\u200B|\u00AD|👩|\u200D|🔬|🏽|🇨|🇳|©|\uFE0F|\u20E3|①|㎏|\uF900|カ|"
               "ｶﾞ|の|한|ﷺ");
  static const std::vector<std::string_view> kBad = {
      "\xFF", "\x80", "\xE5\xA4", "\xF0\x9F\x91", "\xED\xA0\x80", "\xE0\x80\xAC", {"\0", 1}};
  std::string text;
  for (size_t i = 0; i < pieces; ++i) {
    if (with_bad_bytes && below(random, 8) == 0) text += kBad[below(random, kBad.size())];
    text += below(random, 3) == 0 ? random_han(random, 1 + below(random, 6))
                                  : std::string(kPieces[below(random, kPieces.size())]);
  }
  return text;
}

std::string repeat(std::string_view text, size_t times) {
  std::string repeated;
  for (size_t i = 0; i < times; ++i) repeated += text;
  return repeated;
}

std::u16string to_utf16(std::string_view utf8) {
  const auto text = icu::UnicodeString::fromUTF8(utf8);
  return {text.getBuffer(), static_cast<size_t>(text.length())};
}

std::string to_utf8(std::u16string_view utf16) {
  std::string text;
  return icu::UnicodeString(utf16.data(), static_cast<int32_t>(utf16.size())).toUTF8String(text);
}

TestSegmenter::TestSegmenter(const hmm_model* model, std::string_view dictionary) {
  hmm_dictionary* words = nullptr;
  hmm_segmenter* segmenter = nullptr;
  hmm_error error{};
  if (hmm_dictionary_load_memory(dictionary.data(), dictionary.size(), &words, &error) == HMM_OK) {
    hmm_segmenter_create(model, words, &segmenter, &error);
  }
  hmm_dictionary_free(words);
  if (error.status != HMM_OK) throw Error(error.status, error.message);
  handle_.reset(segmenter, hmm_segmenter_free);
}

Tokens TestSegmenter::tokens(std::string_view text, hmm_mode mode, uint32_t flags) const {
  return all_tokens(get(), text, mode, flags);
}

Tokens TestSegmenter::tokens(std::u16string_view text, hmm_mode mode, uint32_t flags) const {
  return all_tokens(get(), text, mode, flags);
}

template <class Unit>
Tokens TestSegmenter::stream(std::basic_string_view<Unit> text, hmm_mode mode, Random& random,
                             size_t longest_chunk) const {
  Tokens all;
  size_t offset = 0;
  size_t position = 0;
  for (size_t end = 0; end < text.size();) {
    end = std::min(text.size(), end + 1 + below(random, longest_chunk));
    append_tokens(get(), text.substr(0, end), {.mode = mode, .flags = HMM_TEXT_CONTINUES}, offset,
                  position, all);
    REQUIRE(end - offset < HMM_TEXT_WINDOW);
  }
  append_tokens(get(), text, {.mode = mode}, offset, position, all);
  return all;
}

template Tokens TestSegmenter::stream(std::string_view, hmm_mode, Random&, size_t) const;
template Tokens TestSegmenter::stream(std::u16string_view, hmm_mode, Random&, size_t) const;

std::string TestSegmenter::cut(std::string_view text, hmm_mode mode, uint32_t flags) const {
  return join(tokens(text, mode, flags), &Token::text);
}

std::string TestSegmenter::terms(std::string_view text, hmm_mode mode, uint32_t flags) const {
  return join(tokens(text, mode, flags), &Token::term);
}

bool TestSegmenter::has_word(std::string_view text, std::string_view word) const {
  return std::ranges::count(tokens(text), word, &Token::text) > 0;
}

uint64_t TestSegmenter::fingerprint(hmm_mode mode, uint32_t flags) const {
  const hmm_text_options options{.size = sizeof options, .mode = mode, .flags = flags};
  uint64_t value = 0;
  REQUIRE(hmm_segmenter_fingerprint(get(), &options, &value, nullptr) == HMM_OK);
  return value;
}

bool phrase_matches(const Tokens& index, const Tokens& query) {
  const auto holds = [&](const std::string& term, size_t position) {
    const auto there = std::ranges::equal_range(index, position, {}, &Token::position);
    return std::ranges::count(there, term, &Token::term) > 0;
  };
  return !query.empty() && std::ranges::any_of(index, [&](const Token& first) {
    return first.term == query[0].term && std::ranges::all_of(query, [&](const Token& token) {
             return holds(token.term, first.position + token.position - query[0].position);
           });
  });
}

}  // namespace hmm::test
