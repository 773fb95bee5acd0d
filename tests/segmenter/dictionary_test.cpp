// The syntax of dictionaries, and the rules that hold under any model.
#include <doctest/doctest.h>

#include "base/files.h"
#include "capi/handles.h"
#include "segmenter/fixtures.h"
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "text/segmenter/segmenter.h"

namespace hmm::test {
namespace {

// Each entry as word/frequency/tag.
std::string parse(std::string_view text) {
  const Dictionary dictionary(text, "");
  std::string all;
  for (const auto& entry : dictionary.entries()) {
    all += concat(dictionary.word(entry), '/', entry.value, '/',
                  entry.tag < 0 ? "" : dictionary.tag_names()[entry.tag], ';');
  }
  return all;
}

// Left to itself it cuts after every character, but holds 山水 together at the cost of `bond`.
hmm_model model_with_bond(int32_t bond) {
  SegmenterWeights weights = random_weights(1, 0);
  weights.margin = 100;
  for (auto& unigram : weights.unigrams) unigram.own[kSingle] = 10;
  weights.word_classes.push_back({.first = {bond + 20, 0, 0, 0}});
  weights.words = {{U"山水", static_cast<uint16_t>(weights.word_classes.size() - 1)}};
  return {{.segmenter = std::make_shared<SegmenterModel>(compile_segmenter(weights))}};
}

std::string cut(std::string_view words, std::string_view text, hmm_mode mode = HMM_MODE_WORDS,
                uint32_t flags = 0) {
  static const hmm_model kModel = model_with_bond(150);
  return TestSegmenter(&kModel, words).cut(text, mode, flags);
}

TEST_CASE("jieba's and IK's lines are read as they are") {
  CHECK(parse("云杉 5 n\n冷杉 7\n水杉 nz\n红杉") == "云杉/5/n;冷杉/7/;水杉/0/nz;红杉/0/;");
  CHECK(parse("\uFEFF云杉  5\u3000n \r\n\r\n \t\n  冷杉\r") == "云杉/5/n;冷杉/0/;");
  CHECK(parse("云杉 5 tree\n冷杉 99999999999") == "云杉/5/tree;冷杉/4294967295/;");
  CHECK(parse("云杉 5 Ng\n冷杉 5 nz1\n小米 14 Pro\n小米 14 9") ==
        "云杉/5/Ng;冷杉/5/nz1;小米 14 Pro/0/;小米 14/9/;");
  CHECK(parse("云杉 brand\n云杉OK 3 brand\n华为 P30") ==
        "云杉/0/brand;云杉OK/3/brand;华为 P30/0/;");
  CHECK(parse("#云杉#\n2048\nn") == "#云杉#/0/;2048/0/;n/0/;");
}

TEST_CASE("a word may hold spaces") {
  CHECK(parse("Red Pine 3 PROPN\nRed Pine木\nPixel 8 Pro") ==
        "Red Pine/3/PROPN;Red Pine木/0/;Pixel 8 Pro/0/;");
  CHECK(parse("Pixel 8\nPixel 8\t\nPixel 8\t4\tphone\nPlan b\t\t") ==
        "Pixel/8/;Pixel 8/0/;Pixel 8/4/phone;Plan b/0/;");
}

TEST_CASE("a bad line is reported by its number") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"云杉\t1.5", "not a whole number"},        {"云杉\t-1", "not a whole number"},
      {"云杉\t1\t2", "second frequency"},         {"云杉\tn\tforced", "second tag"},
      {"云杉\tcut=云 杉", "not an option"},       {"云杉\tforce\tsplit", "only one"},
      {"云杉\tsplit=云 松", "not the next part"}, {"云杉\tsplit=云杉", "two or more parts"},
      {"abc云\tsplit=a bc云", "inside a run"},    {"云杉,5,n", "looks like columns"},
      {"云杉,n", "looks like columns"},           {"云杉 5.0", "looks like columns"},
      {"云杉 -1 n", "looks like columns"},        {"云杉 n 5", "looks like columns"},
      {"云杉 force", "looks like columns"},       {"云杉 5 force", "looks like columns"},
      {"云杉 split=云 杉", "looks like columns"}, {"\xD4\xC6\xC9\xBC", "not UTF-8"},
      {repeat("云", 256), "longer than 255"},     {"云杉，5，n", "looks like columns"},
      {"云杉,,", "looks like columns"},           {"\"云杉\"", "in quotes"},
      {"\"云杉\",5,\"n\"", "in quotes"},          {"云杉 10 树木", "looks like columns"},
      {"云杉 Ng", "looks like columns"},          {"云杉 nr1", "looks like columns"},
      {"C++ 3 brand", "looks like columns"},
  };
  for (const auto& each : cases) {
    const auto load = [&] { TestSegmenter(random_model(), "冷杉\n\n" + each.first); };
    check_fails(HMM_ERROR_DATA, "line 3: ", load);
    check_fails(HMM_ERROR_DATA, each.second, load);
  }
}

TEST_CASE("a file is named in its messages") {
  const TemporaryFolder folder;
  const std::string path = folder.file("words.txt");
  hmm_dictionary* dictionary = nullptr;
  const auto load = [&](hmm_error* error) {
    return hmm_dictionary_load(path.c_str(), &dictionary, error);
  };
  check_refused(HMM_ERROR_IO, "words.txt", load);
  replace_file(path, "云杉\t1.5");
  check_refused(HMM_ERROR_DATA, "words.txt, line 1", load);
}

TEST_CASE("a word matches in any case, width and script, but not inside a run") {
  CHECK(cut("ab天国", "ＡB天國") == "ＡB天國");
  CHECK(cut("龙门", "龍門") == "龍門");
  CHECK(cut("a b\t", "A \u3000b") == "A \u3000b");
  CHECK(cut("a b\t", "a\nb") == "a|\n|b");
  CHECK(cut("ab天\n天a", "cab天ab") == "cab|天|ab");
  CHECK(cut("c++\n[天]\n天，地", "C++[天]天,地") == "C++|[天]|天,地");
}

TEST_CASE("a preferred word breaks a word of the model only if that is weak for its length") {
  CHECK(cut("", "天地山水") == "天|地|山水");
  CHECK(cut("地山", "天地山水") == "天|地|山水");
  CHECK(cut("天地山", "天地山水") == "天地山|水");
  CHECK(cut("天地山\n山水", "天地山水") == "天|地|山水");
  CHECK(cut("地山\tforce", "天地山水") == "天|地山|水");
  CHECK(cut("山\tforce", "天山水") == "天|山|水");
  const hmm_model weak = model_with_bond(20);
  CHECK(TestSegmenter(&weak, "地山").cut("天地山水") == "天|地山|水");
}

TEST_CASE("overlaps go to the forced, the longer, the commoner, then the earlier") {
  CHECK(cut("天地\n地人", "天地人") == "天地|人");
  CHECK(cut("天地 2\n地人 3", "天地人") == "天|地人");
  CHECK(cut("天地 9\n地人火", "天地人火") == "天|地人火");
  CHECK(cut("天地\tforce\n天地人", "天地人") == "天地|人");
  CHECK(cut("天地\n天地山", "天地山水") == "天地山|水");
  CHECK(cut("天地\n天地 0", "天地") == "天|地");
}

TEST_CASE("a split holds unless another entry covers it") {
  CHECK(cut("山水\tsplit", "山水") == "山|水");
  CHECK(cut("山水 0", "山水") == "山|水");
  CHECK(cut("天山水火\tsplit=天山 水火", "天山水火") == "天山|水火");
  CHECK(cut("山水\tsplit=山 水\n山水火", "山水天山水火") == "山|水|天|山水火");
}

TEST_CASE("the search modes hold user words, trimmed to their units") {
  CHECK(cut("[天地]\n地山", "[天地]山水", HMM_MODE_INDEX) == "天|天地|地|山|山水|水");
  CHECK(cut("地山", "地山水", HMM_MODE_INDEX) == "地|地山|山|山水|水");
  CHECK(cut("天地", "天地，山水人", HMM_MODE_QUERY) == "天地|山水|人");
  CHECK(cut("天a", "天a山水人", HMM_MODE_INDEX, HMM_TEXT_OMIT_CHARACTERS) == "天a|a|山水|人");
}

TEST_CASE("pairs of Han characters stand for a word that the index may lack") {
  CHECK(cut("", "天地，山水a", HMM_MODE_INDEX, HMM_TEXT_PAIRS) == "天|天地|地|山|山水|水|a");
  SegmenterWeights weights = random_weights(1, 0);
  weights.words.clear();
  for (auto& unigram : weights.unigrams) unigram.own[kMiddle] = unigram.own[kEnd] = 10;
  const hmm_model joins_all{
      {.segmenter = std::make_shared<SegmenterModel>(compile_segmenter(weights))}};
  const TestSegmenter segmenter(&joins_all);
  CHECK(segmenter.cut("天地人，山水", HMM_MODE_QUERY) == "天|地|人|山|水");
  CHECK(segmenter.cut("天地人，山水", HMM_MODE_QUERY, HMM_TEXT_PAIRS) == "天地|地人|人|山水");
}

TEST_CASE("words carry their entries' tags and say where text may be taken up again") {
  const Dictionary dictionary("天地 n\nAb eng\n天！地\n", "");
  const Segmenter segmenter(model_with_bond(150).segmenter, &dictionary);
  SegmenterScratch scratch;
  const Words words = segmenter.words<char>("天地aB。人！", scratch);
  std::vector<int> tags;
  for (const hmm_token& token : words.tokens) tags.push_back(token.tag);
  CHECK(tags == std::vector{0, 1, -1, -1, -1});
  CHECK(words.breaks[2] == Break::kSafe);
  CHECK(words.breaks[4] == Break::kNone);
  CHECK(segmenter.words<char>(repeat("人", 9000), scratch).breaks[4095] == Break::kForced);
}

}  // namespace
}  // namespace hmm::test
