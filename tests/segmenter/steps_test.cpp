// Units, terms and kinds, which no model or dictionary changes.
#include <doctest/doctest.h>

#include "segmenter/fixtures.h"

namespace hmm::test {
namespace {

std::string units(std::string_view text) {
  return TestSegmenter(random_model()).cut(text, HMM_MODE_UNITS);
}

std::string terms(std::string_view text, uint32_t flags = 0) {
  return TestSegmenter(random_model()).terms(text, HMM_MODE_UNITS, flags);
}

std::vector<int> kinds(const Tokens& tokens) {
  std::vector<int> result;
  for (const Token& token : tokens) result.push_back(token.kind);
  return result;
}

TEST_CASE("a run of letters and digits is one unit") {
  CHECK(units("型号ZT90x坏了") == "型|号|ZT90x|坏|了");
  CHECK(units("naïve Привет αβγ 한국어") == "naïve|Привет|αβγ|한국어");
  CHECK(units("cafe\u0301 co\u00ADop") == "cafe\u0301|co\u00ADop");
  CHECK(units("ソニーのTV") == "ソニー|の|TV");
  CHECK(units("done. e-mail a_b") == "done|e|mail|a|b");
}

TEST_CASE("a number keeps its decimal point and its thousands") {
  CHECK(units("3.25和v1.2.3和4.") == "3.25|和|v1.2.3|和|4");
  CHECK(units("1,250,000.5元") == "1,250,000.5|元");
  CHECK(units("1,2,30 2020,365 1,2345") == "1|2|30|2020|365|1|2345");
  CHECK(units("１，２５０．５") == "１，２５０．５");
  CHECK(units("共20，300人") == "共|20|300|人");
  CHECK(units("①2031") == "①|2031");
}

TEST_CASE("an emoji sequence is one unit") {
  CHECK(units("👨‍👩‍👧👋🏿❤️") == "👨‍👩‍👧|👋🏿|❤️");
  CHECK(units("🇯🇵🇫🇷🇩") == "🇯🇵|🇫🇷|🇩");
  CHECK(units("好1️⃣#️⃣©️©#") == "好|1️⃣|#️⃣|©️");
}

TEST_CASE("a mark stays with its character") {
  CHECK(units("山葛\U000E0100水") == "山|葛\U000E0100|水");
  CHECK(terms("山葛\U000E0100水") == "山|葛|水");
}

TEST_CASE("a run is cut every 255 code points in every mode") {
  const TestSegmenter segmenter(random_model());
  const std::string wanted = repeat(repeat("é", 255) + "|", 2) + "é";
  for (const hmm_mode mode : {HMM_MODE_WORDS, HMM_MODE_UNITS, HMM_MODE_INDEX, HMM_MODE_QUERY}) {
    CHECK(segmenter.cut(repeat("é", 511), mode) == wanted);
  }
}

TEST_CASE("a term is the NFKC case-folded text") {
  CHECK(terms("ＡＢc Straße cafe\u0301 ｶﾞｽ ㎏ \uF900") == "abc|strasse|café|ガス|kg|\u8C48");
  CHECK(TestSegmenter(random_model()).terms("，　！") == ",| |!");
}

TEST_CASE("traditional characters are simplified only on request") {
  CHECK(terms("國龍\uF9C4") == "國|龍|龍");
  CHECK(terms("國龍\uF9C4", HMM_TEXT_SIMPLIFY) == "国|龙|龙");
}

TEST_CASE("each token has its kind, and bad bytes stand alone") {
  const TestSegmenter segmenter(random_model());
  CHECK(kinds(segmenter.tokens("山 a1。2.5👋、\r\n")) ==
        std::vector<int>{HMM_TOKEN_WORD, HMM_TOKEN_BLANK, HMM_TOKEN_LETTERS, HMM_TOKEN_PUNCTUATION,
                         HMM_TOKEN_NUMBER, HMM_TOKEN_EMOJI, HMM_TOKEN_PUNCTUATION,
                         HMM_TOKEN_BLANK});
  const std::vector<int> around{HMM_TOKEN_WORD, HMM_TOKEN_INVALID, HMM_TOKEN_WORD};
  CHECK(kinds(segmenter.tokens("山\xE5\xA4水")) == around);
  CHECK(kinds(segmenter.tokens(std::string("山") + '\0' + "水")) == around);
  CHECK(kinds(segmenter.tokens(std::u16string{u'山', 0xD83D, u'水'})) == around);
  CHECK(kinds(segmenter.tokens(std::u16string{u'山', 0xDC4B, u'水'})) == around);
  CHECK(units("山\xE0\x81\x81水") == "山|水");
}

}  // namespace
}  // namespace hmm::test
