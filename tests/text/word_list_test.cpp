#include "text/corpus/word_list.h"

#include <doctest/doctest.h>

#include "support/errors.h"

namespace hmm {
namespace {

std::vector<WordListEntry> entries_of(const std::string& text) {
  return read_word_list(read_text_file(text, "words.txt"));
}

CharacterMap map_of(const std::string& first, const std::string& second = "門 門") {
  const std::vector files{read_text_file(first, "a.txt"), read_text_file(second, "b.txt")};
  return read_character_maps(files);
}

TEST_CASE("a word list's frequency and tag are both optional") {
  const auto entries =
      entries_of("\xEF\xBB\xBF图书馆 12 n\r\n\r\n# note\n云盘\n李明 nr\n　你好　7\nA B\t3\t\n");
  REQUIRE(entries.size() == 5);
  CHECK(entries[0].word == "图书馆");
  CHECK(entries[0].frequency == 12);
  CHECK(entries[0].tag == "n");
  CHECK(entries[1].word == "云盘");
  CHECK(entries[1].frequency == 1);
  CHECK(entries[2].tag == "nr");
  CHECK(entries[3].frequency == 7);
  CHECK(entries[4].word == "A B");
  CHECK(entries[4].frequency == 3);
}

TEST_CASE("a bad line of a word list is reported by number") {
  const auto check = [](const std::string& line, const std::string& part) {
    test::check_fails(HMM_ERROR_DATA, "words.txt, line 2: " + part,
                      [&] { entries_of("好 1\n" + line); });
  };
  check("你好 -3", "the frequency");
  check("你好 1,000", "the frequency");
  check("你好 99999999999999999999999", "the frequency");
  check("你好 3 n extra", "expected");
  check("我 爱 你", "expected");
}

TEST_CASE("a character map takes the first choice and the first line") {
  const CharacterMap map = map_of("# OpenCC\n乾\t干 乾\n覆\t覆 复\n", "乾 亁\n覆 复\n體 体\n");
  CHECK(map == CharacterMap{{U'乾', U'干'}, {U'體', U'体'}});
  CHECK(map_character(map, U'體') == U'体');
  CHECK(map_character(map, U'体') == U'体');
}

TEST_CASE("chains and cycles in a character map end at one form") {
  CHECK(map_of("裡 裏\n", "裏 里\n") == CharacterMap{{U'裏', U'里'}, {U'裡', U'里'}});
  CHECK(map_of("竈 灶\n", "灶 竈\n") == CharacterMap{{U'竈', U'灶'}});
}

TEST_CASE("a bad line of a character map is reported by number") {
  test::check_fails(HMM_ERROR_DATA, "a.txt, line 2: expected", [] { map_of("體 体\n體\n"); });
  test::check_fails(HMM_ERROR_DATA, "a.txt maps no character", [] { map_of("# none\n"); });
  test::check_fails(HMM_ERROR_DATA, "more than one character", [] { map_of("乾隆 乾隆\n"); });
}

}  // namespace
}  // namespace hmm
