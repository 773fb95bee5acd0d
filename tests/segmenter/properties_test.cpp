// What holds for any text, model and dictionary.
#include <doctest/doctest.h>
#include <unicode/normalizer2.h>

#include <algorithm>

#include "segmenter/fixtures.h"
#include "support/simd_targets.h"
#include "text/segmenter/scanner.h"

namespace hmm::test {
namespace {

constexpr std::array kModes{HMM_MODE_WORDS, HMM_MODE_UNITS, HMM_MODE_INDEX, HMM_MODE_QUERY};

const std::vector<TestSegmenter>& segmenters() {
  static const std::vector<TestSegmenter> kAll = [] {
    Random random(11);
    std::string words =
        "[天]\n[天地]\n天 地\t\n天,\t\n水，火\na "
        "7\t\n7%\n👩天\n门\tforce\n山山\tsplit\n水火山\tsplit=水 火山\n";
    for (size_t i = 0; i < 60; ++i) {
      words += random_han(random, 2 + i % 3) + (i % 5 == 0 ? "\tforce\n" : "\n");
    }
    return std::vector{TestSegmenter(random_model()), TestSegmenter(random_model(), words)};
  }();
  return kAll;
}

// Texts that pass the block size: with safe breaks, with none, and of the longest steps.
std::vector<std::string> long_texts(Random& random) {
  return {random_text(random, 4000), random_han(random, 9000) + "。" + random_han(random, 4090),
          repeat("a1.2", 2500) + random_han(random, 50), repeat("天", 9000),
          repeat("𐐀", 7000) + "天" + repeat("\u0301", 600)};
}

std::string fold(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::Normalizer2::getNFKCCasefoldInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(folded);
  return folded.empty() ? text : folded;
}

bool is_sound(const Token& token) {
  return token.start < token.end && count_chars<char>(token.text) <= kMaxTokenLength &&
         (token.span == 0) == (token.kind >= HMM_TOKEN_PUNCTUATION) &&
         (token.kind == HMM_TOKEN_INVALID || token.term == fold(token.text));
}

void check_words(const TestSegmenter& segmenter, const std::string& text) {
  size_t offset = 0;
  size_t position = 0;
  for (const Token& word : segmenter.tokens(text)) {
    INFO(word.text);
    REQUIRE((is_sound(word) && word.start == offset && word.position == position));
    offset = word.end;
    position += word.span;
  }
  CHECK(offset == text.size());
  CHECK(position == segmenter.tokens(text, HMM_MODE_UNITS).size());
}

// Lucene needs the tokens that leave a position to share a start, and those that reach one an end.
void check_search_mode(const TestSegmenter& segmenter, const std::string& text, hmm_mode mode) {
  const Tokens units = segmenter.tokens(text, HMM_MODE_UNITS);
  const Tokens tokens = segmenter.tokens(text, mode);
  for (const Token& token : tokens) {
    REQUIRE((token.start == units.at(token.position).start &&
             token.end == units.at(token.position + token.span - 1).end &&
             token.term == fold(token.text)));
  }
  CHECK(std::ranges::adjacent_find(tokens, [&](const Token& a, const Token& b) {
          return mode == HMM_MODE_INDEX ? std::tie(a.start, a.end) >= std::tie(b.start, b.end)
                                        : a.position + a.span != b.position;
        }) == tokens.end());
}

TEST_CASE("words cover any bytes once, and search tokens stand on whole units") {
  Random random(1);
  std::vector<std::string> texts = long_texts(random);
  for (size_t i = 0; i < 300; ++i) texts.push_back(random_text(random, i % 40, true));
  for (const std::string& text : texts) {
    for (const TestSegmenter& segmenter : segmenters()) {
      check_words(segmenter, text);
      check_search_mode(segmenter, text, HMM_MODE_INDEX);
      check_search_mode(segmenter, text, HMM_MODE_QUERY);
    }
  }
}

void check_stretch(const TestSegmenter& segmenter, const Tokens& index, std::string_view text,
                   const Token& first, const Token& last, uint32_t flags) {
  const std::string_view stretch = text.substr(first.start, last.end - first.start);
  INFO(stretch);
  REQUIRE(phrase_matches(index, segmenter.tokens(stretch, HMM_MODE_QUERY, flags)));
  REQUIRE(phrase_matches(index, segmenter.tokens(stretch, HMM_MODE_UNITS, flags)));
}

TEST_CASE("any stretch of whole units finds its document as a phrase") {
  Random random(2);
  for (size_t round = 0; round < 300; ++round) {
    const TestSegmenter& segmenter = segmenters()[round % 2];
    const uint32_t flags =
        (round % 3 == 0 ? HMM_TEXT_SIMPLIFY : 0) | (round % 5 < 2 ? HMM_TEXT_PAIRS : 0);
    const std::string text = "天" + random_text(random, 40, true);
    const Tokens index = segmenter.tokens(text, HMM_MODE_INDEX, flags);
    const Tokens units = segmenter.tokens(text, HMM_MODE_UNITS);
    for (int i = 0; i < 10; ++i) {
      const size_t first = below(random, units.size());
      const size_t last = std::min(first + below(random, 12), units.size() - 1);
      check_stretch(segmenter, index, text, units[first], units[last], flags);
    }
  }
}

TEST_CASE("a phrase is found across a forced cut") {
  Random random(3);
  for (size_t round = 0; round < 10; ++round) {
    const TestSegmenter& segmenter = segmenters()[round % 2];
    const uint32_t flags = round % 3 == 0 ? HMM_TEXT_PAIRS : 0;
    const std::string text = random_han(random, 4200);
    const Tokens index = segmenter.tokens(text, HMM_MODE_INDEX, flags);
    const Tokens units = segmenter.tokens(text, HMM_MODE_UNITS);
    for (size_t first = 4086; first < 4097; ++first) {
      check_stretch(segmenter, index, text, units[first], units[first + 14], flags);
    }
  }
}

TEST_CASE("a phrase matches only if its units stand in the text") {
  Random random(4);
  size_t absent = 0;
  for (size_t round = 0; round < 2000; ++round) {
    const TestSegmenter& segmenter = segmenters()[round % 2];
    const std::string text = random_han(random, 40);
    const std::string phrase = random_han(random, 2 + round % 3);
    const bool present = text.find(phrase) != std::string::npos;
    absent += present ? 0 : 1;
    const uint32_t flags = round % 5 < 2 ? HMM_TEXT_PAIRS : 0;
    REQUIRE(phrase_matches(segmenter.tokens(text, HMM_MODE_INDEX, flags),
                           segmenter.tokens(phrase, HMM_MODE_QUERY, flags)) == present);
  }
  CHECK((absent > 100 && absent < 1900));
}

TEST_CASE("a whole text finds itself in an index without characters") {
  Random random(5);
  for (size_t round = 0; round < 200; ++round) {
    const TestSegmenter& segmenter = segmenters()[round % 2];
    const std::string text = random_text(random, 20) + "天";
    const Tokens index = segmenter.tokens(text, HMM_MODE_INDEX, HMM_TEXT_OMIT_CHARACTERS);
    REQUIRE(
        phrase_matches(index, segmenter.tokens(text, HMM_MODE_QUERY, HMM_TEXT_OMIT_CHARACTERS)));
  }
}

// Mostly Han and ASCII, which the scanner may read many steps at a time.
std::string random_plain_text(Random& random, size_t pieces) {
  constexpr std::string_view kAscii = "azAZ09 .,\n/:@[`{0123456789";
  std::string text;
  for (size_t i = 0; i < pieces; ++i) {
    const size_t choice = below(random, 40);
    if (choice == 0) text += random_text(random, 1, true);
    if (choice == 1) text.append(below(random, 80), kAscii[below(random, kAscii.size())]);
    if (choice == 2) text += static_cast<char>(below(random, 128));
    text += choice % 4 == 0 ? random_han(random, 1 + below(random, 8))
                            : std::string(1, kAscii[below(random, kAscii.size())]);
  }
  return text;
}

TEST_CASE("every instruction set gives the same tokens") {
  Random random(8);
  std::vector<std::string> texts{random_han(random, 4500)};
  for (size_t i = 0; i < 60; ++i) texts.push_back(random_text(random, i, true));
  for (size_t i = 0; i < 60; ++i) texts.push_back(random_plain_text(random, 2 * i));
  texts.push_back(random_plain_text(random, 2500));
  const auto all_tokens = [&] {
    std::vector<Tokens> all;
    for (const std::string& text : texts) {
      for (const hmm_mode mode : kModes) all.push_back(segmenters()[1].tokens(text, mode));
      all.push_back(segmenters()[1].tokens(to_utf16(text)));
    }
    return all;
  };
  const std::vector<Tokens> wanted = all_tokens();
  for_each_simd_target([&] { CHECK(all_tokens() == wanted); });
}

Tokens without_offsets(Tokens tokens) {
  for (Token& token : tokens) token.start = token.end = 0;
  return tokens;
}

TEST_CASE("UTF-8, UTF-16 and streams of either give the same tokens") {
  Random random(6);
  std::vector<std::string> texts = long_texts(random);
  for (size_t i = 0; i < 200; ++i) texts.push_back(random_text(random, 30));
  for (const std::string& text : texts) {
    const std::u16string wide = to_utf16(text);
    const size_t longest_chunk = text.size() / 12;
    for (const hmm_mode mode : kModes) {
      const TestSegmenter& segmenter = segmenters()[below(random, 2)];
      const Tokens narrow_tokens = segmenter.tokens(text, mode);
      const Tokens wide_tokens = segmenter.tokens(wide, mode);
      INFO(text.substr(0, 200), " in mode ", mode);
      REQUIRE(without_offsets(narrow_tokens) == without_offsets(wide_tokens));
      REQUIRE(segmenter.stream<char>(text, mode, random, longest_chunk) == narrow_tokens);
      REQUIRE(segmenter.stream<char16_t>(wide, mode, random, longest_chunk / 2) == wide_tokens);
    }
  }
}

TEST_CASE("a stream of single bytes, malformed ones too, gives the tokens of one call") {
  Random random(7);
  for (size_t round = 0; round < 400; ++round) {
    const TestSegmenter& segmenter = segmenters()[round % 2];
    const std::string text = round == 0 ? "有1,000,00和2,500。" : random_text(random, 25, true);
    INFO(text);
    REQUIRE(segmenter.stream<char>(text, HMM_MODE_WORDS, random, 1) == segmenter.tokens(text));
  }
}

}  // namespace
}  // namespace hmm::test
