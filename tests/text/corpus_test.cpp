#include "text/corpus/corpus.h"

#include <doctest/doctest.h>

#include <string>

#include "base/error.h"

namespace hmm {
namespace {

// Each sentence as "word<tag>|word<tag>|", on a line of its own.
std::string listing(std::string_view bytes, const CorpusOptions& options = {}) {
  const CorpusSource source = read_corpus(bytes, "file", options);
  std::string text;
  for (const Sentence& sentence : source.sentences) {
    for (size_t i = 0; i < sentence.words.size(); ++i) {
      text += sentence.word(i);
      const uint32_t tag = sentence.words[i].tag;
      text += tag == CorpusWord::kUntagged ? "|" : "<" + source.tags[tag] + ">|";
    }
    text += '\n';
  }
  return text;
}

constexpr std::string_view kConllu =
    "# sent_id = 1\n"
    "1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tdo\tdo\tAUX\tVBP\t_\t0\troot\t_\t_\n"
    "2\tn't\tnot\tPART\tRB\t_\t1\tadvmod\t_\t_\n"
    "2.1\tgo\tgo\tVERB\tVB\t_\t_\t_\t_\t_\n"
    "3\t-LSB-\t_\tPUNCT\t-LRB-\t_\t1\tpunct\t_\t_\n"
    "\n"
    "1\t10 000\t_\tNUM\t_\t_\t0\troot\t_\t_\n"
    "2\t#\t_\tSYM\tNN\t_\t1\tdep\t_\t_";

}  // namespace

TEST_CASE("spaced text reads the same however it was saved") {
  const std::string expected = "我|爱|北京|\n你|好|\n";
  CHECK(listing("我 爱 北京\n你 好\n") == expected);
  CHECK(listing("\xEF\xBB\xBF我  爱\t北京 \r\n\r\n 你 好") == expected);
  CHECK(listing("我\u3000爱\u00A0北京\r你 好\r") == expected);
  CHECK(listing("").empty());
}

TEST_CASE("a sentence keeps a space only where runs would merge") {
  const CorpusSource source = read_corpus("\n他 叫 George Gordon ， 2 岁\n", "file");
  CHECK(source.sentences.at(0).text == "他叫George Gordon，2岁");
  CHECK(source.sentences.at(0).line == 2);
}

TEST_CASE("fractions and units do not make text tagged") {
  CHECK(listing("1/2 3/4 时速 80 km/h\n") == "1/2|3/4|时速|80|km/h|\n");
}

TEST_CASE("the last slash divides a word from its tag") {
  CHECK(listing("1/2/NUM //PUNCT /// and\\/or/CC -LRB-/-LRB-\n") ==
        "1/2<NUM>|/<PUNCT>|/</>|and/or<CC>|(<-LRB->|\n");
}

TEST_CASE("People's Daily's identifiers and compound brackets are dropped") {
  CHECK(listing("19980101-01-001-002/m  [中央/n  电台/n]nt  [/w  说/v  ]/w\n") ==
        "中央<n>|电台<n>|[<w>|说<v>|]<w>|\n");
  CHECK(listing("[[北京/ns 大学/n]/nt 医院/n]/nt [1]/x [注/n\n") ==
        "北京<ns>|大学<n>|医院<n>|[1]<x>|[注<n>|\n");
}

TEST_CASE("CoNLL-U gives syntactic words, with either column of tags") {
  CHECK(listing(kConllu) == "do<AUX>|n't<PART>|[<PUNCT>|\n10 000<NUM>|#<SYM>|\n");
  CHECK(listing(kConllu, {.tag_column = TagColumn::kXpos}) ==
        "do<VBP>|n't<RB>|[<-LRB->|\n10 000|#<NN>|\n");
}

TEST_CASE("raw text keeps its lines") {
  const CorpusSource source = read_corpus("\u3000我爱 Go/Java \n\n", "file",
                                          {.format = CorpusFormat::kRaw, .auxiliary = true});
  REQUIRE(source.sentences.size() == 1);
  CHECK(source.sentences[0].text == "我爱 Go/Java");
  CHECK(source.auxiliary);
  CHECK_FALSE(source.has_words());
}

TEST_CASE("a tag dictionary lists the tags of each word") {
  const CorpusSource source = read_corpus("run NOUN VERB\nNew York\tPROPN\tNOUN\n", "file",
                                          {.format = CorpusFormat::kTagDictionary});
  REQUIRE(source.tag_dictionary.size() == 2);
  CHECK(source.tag_dictionary[1].word == "New York");
  CHECK(source.tag_dictionary[1].tags == std::vector<uint32_t>{2, 0});
  CHECK(source.tags == std::vector<std::string>{"NOUN", "VERB", "PROPN"});
}

TEST_CASE("a malformed line is reported by file and number") {
  const auto check_refused = [](std::string_view bytes, const char* message,
                                CorpusFormat format = CorpusFormat::kAuto) {
    CHECK_THROWS_WITH(read_corpus(bytes, "file", {.format = format}), doctest::Contains(message));
  };
  check_refused("a/X b/Y\nc/X d\n", "file, line 2: expected word/tag");
  check_refused("a/X b/Y c/\n", "file, line 1: expected word/tag");
  check_refused("好\n\xC4\xE3\xBA\xC3\n", "file, line 2: not UTF-8");
  check_refused(std::string_view("a\0b\0", 4), "--encoding");
  check_refused("1\ta\ta\tX\tX\n", "file, line 1: a CoNLL-U line has 10 columns");
  check_refused("1 a a X X _ 0 root _ _\n", "with tabs between them");
  check_refused(std::string(kConllu) + "\n1\ta\t_\tX\t_\t_\t_\t_\t_\t_\n",
                "file, line 10: expected word number 3");
  check_refused("run VERB\nwalk\n", "file, line 2: expected a word and its tags",
                CorpusFormat::kTagDictionary);
  check_refused("\"run\"\t\"VERB\"\n", "line 1: the tags are in quotes",
                CorpusFormat::kTagDictionary);
  check_refused("北京 120 ns\n", "looks like a frequency", CorpusFormat::kTagDictionary);
}

TEST_CASE("text in another form is not taken for spaced words, unless it is said to be") {
  const auto check_refused = [](std::string_view bytes, const char* message) {
    CHECK_THROWS_WITH(listing(bytes), doctest::Contains(message));
    CHECK(!listing(bytes, {.format = CorpusFormat::kSpaced}).empty());
  };
  check_refused("标题\n他们在上海买东西，我们不去。\n",
                "file, line 2: most of the text is not cut");
  check_refused("他们,在,上海,买,东西,。\n", "not cut into words");
  check_refused("他们/在/上海/买/东西/。\n", "not cut into words");
  check_refused("我们_PN 喜欢_VV 北京_NR\n", "word_tag");
  check_refused("我们#PN 喜欢#VV 北京#NR\n", "word#tag");
  check_refused("人/b 们/e 好/s\n北/B 京/E\n", "each character is labelled");
  check_refused("我/爱/北京\n他/来/了\n", "slashes or bars");
  check_refused("我|爱|北京\n", "slashes or bars");
  CHECK(listing("我/代词 爱/动词 北京/地名\n").find("地名") != std::string::npos);
  check_refused("我们 / 喜欢 / 北京\n", "slashes or bars");
  check_refused("我们/ 喜欢/ 北京\n", "slashes or bars");
  check_refused("北\tB\n京\tE\n\n好\tS\n", "one word or character with its label");
  check_refused("北京 9 ns\n上海 7 ns\n喜欢 3 v\n", "one word or character with its label");
  CHECK(listing("中华人民共和国国务院 发布 新 的 规定 ， 男 / 女 都 有 user_id\n买 iPhone\n")
            .starts_with("中华人民共和国国务院|发布|"));
}

TEST_CASE("a text file is handed on with plain line ends") {
  CHECK(read_text_file("\xEF\xBB\xBF"
                       "a b\r\n\r\nc",
                       "file")
            .bytes == "a b\n\nc\n");
}

}  // namespace hmm
