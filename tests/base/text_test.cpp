#include <vector>

#include "base/fields.h"
#include "base/lines.h"
#include "base/utf8.h"
#include "support/errors.h"

using namespace hmm;
using namespace hmm::test;

TEST_CASE("lines end in any way and lose a BOM") {
  Lines lines("\uFEFFa\r\n\nb\rc\n\uFEFFd", "");
  std::vector<std::string_view> found;
  for (std::string_view line; lines.next(line);) found.push_back(line);
  CHECK(found == std::vector<std::string_view>{"a", "", "b", "c", "d"});
  CHECK(lines.number() == 5);
}

TEST_CASE("a line's end, and a malformed byte, are found at any offset") {
  for (size_t length = 0; length < 600; ++length) {
    const std::string first(length, 'x');
    for (const std::string_view end : {"\n", "\r", "\r\n"}) {
      const std::string text = concat(first, end, first, 'y');
      Lines lines(text, "");
      std::string_view line;
      CHECK((lines.next(line) && line == first));
      CHECK((lines.next(line) && line == first + 'y' && !lines.next(line)));
    }
    CHECK(find_invalid_utf8(concat("中", first, "\x80", first)) == 3 + length);
  }
}

TEST_CASE("text in another encoding is refused at its line") {
  check_fails(HMM_ERROR_DATA, "words.txt, line 2: not UTF-8",
              [] { Lines("a\r\n\xD6\xD0\xCE\xC4\n", "words.txt"); });
  check_fails(HMM_ERROR_DATA, "line 1: not UTF-8", [] { Lines(std::string_view("a\0", 2), ""); });
}

TEST_CASE("messages hold short, printable UTF-8") {
  CHECK(concat("sum ", .4 + .2 + .8, ' ', 3) == "sum 1.4 3");
  CHECK(quote("a\xFF\x1B中") == "\"a??中\"");
  CHECK(quote(std::string(79, 'x') + "中") == '"' + std::string(79, 'x') + "...\"");
}

TEST_CASE("blanks are Unicode's, and a malformed byte is none") {
  using Fields = std::vector<std::string_view>;
  CHECK(trim_blanks("\u3000\t a\u00A0b \u00A0\u3000") == "a\u00A0b");
  CHECK(trim_blanks(" \u3000").empty());
  CHECK(trim_blanks("\xA0 \x80") == "\xA0 \x80");
  CHECK(trim_blanks(" \xE3\x80 ") == "\xE3\x80");
  CHECK(split_at_blanks("\u3000中\xFF  b\u00A0") == Fields{"中\xFF", "b"});
  CHECK(split_characters("中 \xFF\u3000z") == Fields{"中", "\xFF", "z"});
  CHECK(split_at(',', ",a,") == Fields{"", "a", ""});
}
