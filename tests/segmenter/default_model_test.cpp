// Dictionaries and search under the embedded model, on real sentences.
#include <doctest/doctest.h>

#include "segmenter/fixtures.h"

namespace hmm::test {
namespace {

TEST_CASE("new words come out whole") {
  const TestSegmenter segmenter(nullptr, "雾隐山庄\n柚见\n厨房吊扇\n5g基站\n[捂脸]\n");
  CHECK(segmenter.has_word("我们住在雾隐山庄里", "雾隐山庄"));
  CHECK(segmenter.has_word("霧隱山莊很安靜", "霧隱山莊"));
  CHECK(segmenter.has_word("这杯柚见很好喝", "柚见"));
  CHECK(segmenter.has_word("他在修厨房吊扇", "厨房吊扇"));
  CHECK(segmenter.has_word("村里建了５Ｇ基站", "５Ｇ基站"));
  CHECK(segmenter.has_word("又迟到了[捂脸]", "[捂脸]"));
}

TEST_CASE("a listed word leaves alone the words that it only overlaps") {
  const TestSegmenter segmenter(nullptr, "和服\n研究生\n有意\n中将\n");
  CHECK(segmenter.cut("产品和服务") == "产品|和|服务");
  CHECK(segmenter.has_word("他们研究生命的起源", "生命"));
  CHECK(segmenter.has_word("他有意见", "意见"));
  CHECK(segmenter.has_word("其中将有人", "其中"));
  CHECK(TestSegmenter(nullptr, "和服\tforce").cut("产品和服务") == "产品|和服|务");
}

TEST_CASE("every stretch of a sentence finds it, in either script if terms are simplified") {
  const TestSegmenter segmenter;
  const std::u16string traditional = u"這所職業技術學院的圖書館很大";
  const std::u16string simplified = u"这所职业技术学院的图书馆很大";
  const Tokens index = segmenter.tokens(traditional, HMM_MODE_INDEX, HMM_TEXT_SIMPLIFY);
  for (size_t first = 0; first < simplified.size(); ++first) {
    for (size_t length = 1; first + length <= simplified.size(); ++length) {
      const std::u16string stretch = simplified.substr(first, length);
      CHECK(phrase_matches(index, segmenter.tokens(stretch, HMM_MODE_QUERY, HMM_TEXT_SIMPLIFY)));
    }
  }
}

}  // namespace
}  // namespace hmm::test
