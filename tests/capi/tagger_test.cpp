// The shipped taggers, on raw text and on words.
#include <algorithm>
#include <cstring>

#include "base/encoding.h"
#include "capi/tagger_support.h"
#include "support/allocations.h"
#include "support/errors.h"

namespace hmm::test::tagging {
namespace {

struct Tagged {
  std::vector<hmm_token> tokens;
  std::vector<float> confidences;
  hmm_text_result result{.size = sizeof result};
};

template <class Unit>
Tagged tag(const TaggerHandle& tagger, TextView<Unit> text, hmm_mode mode = HMM_MODE_WORDS,
           uint32_t flags = 0, bool with_terms = false) {
  const hmm_text_options options{sizeof options, sizeof(Unit) == 1 ? HMM_UTF8 : HMM_UTF16, mode,
                                 flags};
  Tagged out{std::vector<hmm_token>(4 * text.size()), std::vector<float>(4 * text.size())};
  std::vector<Unit> terms(8 * text.size());
  must(hmm_tag, tagger.get(), text.data(), text.size(), &options, out.tokens.data(),
       out.confidences.data(), out.tokens.size(), terms.data(),
       with_terms ? terms.size() : HMM_NO_TERMS, &out.result, nullptr);
  out.tokens.resize(out.result.tokens);
  out.confidences.resize(out.result.tokens);
  return out;
}

std::string listing(const TaggerHandle& tagger, std::string_view text,
                    hmm_mode mode = HMM_MODE_WORDS) {
  std::string words;
  for (const hmm_token& token : tag(tagger, text, mode).tokens) {
    words += text.substr(token.start, token.end - token.start);
    if (token.tag != HMM_NO_TAG) (words += '/') += hmm_tagger_tag_name(tagger.get(), token.tag);
    words += '|';
  }
  return words;
}

// With `with_breaks` off, only forced breaks can end a sentence.
std::string random_text(Random& random, size_t pieces, bool with_breaks) {
  const std::vector<std::string> parts = {"我们", "在",     "图书馆", "學習", "研究", "生命", "的",
                                          "了",   "ＧＰＵ", "8.7",    "”",    "，",   "，",   " ",
                                          "😀",   "。",     "！",     ".",    "\r\n"};
  const size_t choices = with_breaks ? parts.size() - random.below(2) * 4 : 11;
  std::string text;
  for (size_t i = 0; i < pieces; ++i) text += parts[random.below(choices)];
  return text;
}

std::vector<int16_t> tags_in(const Tagged& tagged) {
  std::vector<int16_t> tags;
  tags.reserve(tagged.tokens.size());
  for (const hmm_token& token : tagged.tokens) tags.push_back(token.tag);
  return tags;
}

// Start, end, position and tag of each token, from chunks of at most `chunk` bytes.
std::vector<std::array<size_t, 4>> streamed(const TaggerHandle& tagger, std::string_view text,
                                            hmm_mode mode, size_t chunk, bool with_terms) {
  std::vector<std::array<size_t, 4>> tokens;
  size_t position = 0;
  for (size_t begin = 0, end = 0; end < text.size();) {
    end = std::min(end + chunk, text.size());
    const Tagged part = tag(tagger, text.substr(begin, end - begin), mode,
                            end < text.size() ? HMM_TEXT_CONTINUES : 0, with_terms);
    for (const hmm_token& token : part.tokens) {
      tokens.push_back({begin + token.start, begin + token.end, position + token.position,
                        static_cast<size_t>(token.tag)});
    }
    begin += part.result.consumed;
    position += part.result.positions;
    CHECK(end - begin < HMM_TEXT_WINDOW);
  }
  return tokens;
}

}  // namespace

TEST_CASE("the embedded tagger tags simplified and traditional text alike") {
  const TaggerHandle tagger = tagger_of(nullptr);
  CHECK(listing(tagger, "他在图书馆读书。") == "他/PRON|在/ADP|图书馆/NOUN|读书/VERB|。/PUNCT|");
  CHECK(listing(tagger, "他在圖書館讀書。") == "他/PRON|在/ADP|圖書館/NOUN|讀書/VERB|。/PUNCT|");
  CHECK(tags_of(tagger, "他们 研究 历史") == "PRON VERB NOUN");
  CHECK(tags_of(tagger, "他们 的 研究") == "PRON PART NOUN");
  CHECK(listing(tagger, "北京 😀\xFF") == "北京/PROPN| |😀/SYM|\xFF/X|");
  CHECK(tags_of(tagger, "哎呀 ， 你 来 吧") == "INTJ PUNCT PRON VERB PART");
  CHECK(listing(tagger, "").empty());
}

TEST_CASE("the English tagger loads, and tags by context") {
  hmm_model* model = nullptr;
  must(hmm_model_load, "models/en-tagger.hmm", &model);
  const TaggerHandle tagger = tagger_of(model);
  hmm_model_free(model);
  std::vector<float> confidences;
  CHECK(tags_of(tagger, "I will book a flight and read the book .", &confidences) ==
        "PRON AUX VERB DET NOUN CCONJ VERB DET NOUN PUNCT");
  CHECK(confidences[0] > 0.99);
  CHECK(std::ranges::max(confidences) <= 1);
  CHECK(std::ranges::min(confidences) < confidences[0]);
}

TEST_CASE("the English tagger copes with the segmenter's pieces of raw text") {
  hmm_model* model = nullptr;
  must(hmm_model_load, "models/en-tagger.hmm", &model);
  const TaggerHandle tagger = tagger_of(model);
  hmm_model_free(model);
  CHECK(listing(tagger, "I don’t know") == "I/PRON| |don/AUX|’/PUNCT|t/PART| |know/VERB|");
}

TEST_CASE("a word in an unfamiliar script is not punctuation") {
  const std::string tagged = listing(tagger_of(nullptr), "很好。한국어とカタカナ عربي");
  CHECK(tagged.find("/PUNCT") == tagged.rfind("/PUNCT"));
}

TEST_CASE("in a search mode a token has the tag of its word") {
  const TaggerHandle tagger = tagger_of(nullptr);
  CHECK(listing(tagger, "他在读书。", HMM_MODE_UNITS) == "他/PRON|在/ADP|读/VERB|书/VERB|");
}

TEST_CASE("a dictionary's tags are respected: jieba's, the tagger's and the user's own") {
  const TaggerHandle plain = tagger_of(nullptr);
  const TaggerHandle tagger = tagger_of(nullptr, "研究 9 nz\n历史\tVERB\n蓝莓派\t品牌\n他们 9 i\n");
  CHECK(listing(tagger, "他们研究历史") == "他们/PRON|研究/PROPN|历史/VERB|");
  CHECK(listing(tagger, "蓝莓派") == "蓝莓派/品牌|");
  CHECK(hmm_tagger_tag_count(tagger.get()) == hmm_tagger_tag_count(plain.get()) + 1);
  std::vector<float> confidences;
  CHECK(tags_of(tagger, "研究 蓝莓派", &confidences) == "PROPN 品牌");
  CHECK(confidences == std::vector<float>{1, 1});
}

TEST_CASE("a split word has its entry's tag even where a forced entry would cut it") {
  const TaggerHandle tagger = tagger_of(nullptr, "北京\tforce\n北京大学\tMY\n");
  CHECK(tags_of(tagger, "北京大学") == "MY");
  CHECK(tags_of(tagger, "北京大学生") != "MY");
  CHECK(tags_of(tagger, std::string(300, 'a')) != "MY");
}

TEST_CASE("split words that are emoji or broken text have the tags that they have in raw text") {
  const TaggerHandle tagger = tagger_of(nullptr);
  CHECK(tags_of(tagger, "北京 😀 👍🏽👍 1️⃣ \xFF") == "PROPN SYM SYM SYM X");
}

TEST_CASE("tagging gives the segmenter's terms, of no more text than it consumes") {
  const TaggerHandle tagger = tagger_of(nullptr);
  const std::string text = "ＧＰＵ學習。ＣＰＵ，Ｂ，研究生命";
  const hmm_text_options options{.size = sizeof options,
                                 .flags = HMM_TEXT_SIMPLIFY | HMM_TEXT_CONTINUES};
  std::vector<hmm_token> tokens(text.size());
  std::string terms(9, ' ');
  hmm_text_result result{.size = sizeof result};
  must(hmm_tag, tagger.get(), text.data(), text.size(), &options, tokens.data(), nullptr,
       tokens.size(), terms.data(), terms.size(), &result, nullptr);
  CHECK(text.substr(0, result.consumed) == "ＧＰＵ學習。");
  CHECK(result.term_units == terms.size());
  CHECK(terms.substr(tokens[0].term_start, tokens[0].term_length) == "gpu");
  CHECK(terms.substr(tokens[1].term_start, tokens[1].term_length) == "学习");
}

TEST_CASE("tagging gives the segmenter's tokens, and the same tags in UTF-16") {
  const TaggerHandle tagger = tagger_of(nullptr);
  hmm_segmenter* segmenter = nullptr;
  must(hmm_segmenter_create, nullptr, nullptr, &segmenter);
  Random random(1);
  for (int round = 0; round < 24; ++round) {
    const std::string text = random_text(random, round < 16 ? 40 : 1500, true);
    std::u16string wide(text.size(), u'\0');
    size_t length = 0;
    for (size_t at = 0; at < text.size();) append_char(next_char(text, at), wide.data(), length);
    wide.resize(length);

    const hmm_text_options options{.size = sizeof options, .mode = round % 4};
    Tagged tagged = tag<char>(tagger, text, options.mode);
    const Tagged tagged_wide = tag<char16_t>(tagger, wide, options.mode, 0, true);
    CHECK(tags_in(tagged) == tags_in(tagged_wide));
    CHECK(tagged.confidences == tagged_wide.confidences);

    std::vector<hmm_token> tokens(tagged.tokens.size());
    hmm_text_result result{.size = sizeof result};
    must(hmm_segment, segmenter, text.data(), text.size(), &options, tokens.data(), tokens.size(),
         nullptr, HMM_NO_TERMS, &result, nullptr);
    CHECK(result.tokens == tokens.size());
    CHECK(std::ranges::all_of(tagged.tokens, [](const hmm_token& token) {
      return (token.tag == HMM_NO_TAG) == (token.kind == HMM_TOKEN_BLANK);
    }));
    for (hmm_token& token : tagged.tokens) token.tag = HMM_NO_TAG;
    CHECK(std::memcmp(tokens.data(), tagged.tokens.data(), tokens.size() * sizeof(hmm_token)) == 0);
  }
  hmm_segmenter_free(segmenter);
}

TEST_CASE("a stream gives the tags of one call, wherever it is cut") {
  const TaggerHandle tagger = tagger_of(nullptr);
  Random random(2);
  for (int round = 0; round < 16; ++round) {
    const bool is_long = round >= 8;
    std::string text = random_text(random, is_long ? 2000 : 100, true);
    if (is_long) text += random_text(random, 4500, false) + random_text(random, 900, true);
    const hmm_mode mode = round % 4;
    const size_t chunk = 1 + random.below(is_long ? 3000 : 20) + (is_long ? 2000 : 0);
    CHECK(streamed(tagger, text, mode, chunk, round % 8 >= 4) ==
          streamed(tagger, text, mode, text.size(), false));
  }
}

TEST_CASE("sentences in a batch are tagged as they are alone") {
  const TaggerHandle tagger = tagger_of(nullptr);
  const WordBatch words("他们 的 研究 历史");
  const std::vector<uint64_t> sentences = {0, 2, 2, 4};
  std::vector<int32_t> tags(words.size());
  must(hmm_tag_words, tagger.get(), HMM_UTF8, words.text.data(), words.offsets.data(), words.size(),
       sentences.data(), 3, tags.data(), nullptr, nullptr);
  const auto name = [&](size_t i) {
    return std::string(hmm_tagger_tag_name(tagger.get(), tags[i]));
  };
  CHECK(name(0) + " " + name(1) == tags_of(tagger, "他们 的"));
  CHECK(name(2) + " " + name(3) == tags_of(tagger, "研究 历史"));
}

TEST_CASE("tags do not depend on what a workspace has seen") {
  const std::array taggers = {
      tagger_of(nullptr), tagger_of(train({{sample_sentences(1, 50)}}, HMM_TRAIN_COUNTS).get())};
  hmm_workspace* workspace = nullptr;
  must(hmm_workspace_create, &workspace);
  Random random(3);
  // The same bytes are other words in UTF-16, and words may differ only in a NUL or their ends.
  const std::vector<std::string> parts = {
      "的", "研究", "Ab", "ness", "ize", "internationaliz", std::string(1, '\0'), "0"};
  for (size_t round = 0; round < 600; ++round) {
    WordBatch words("");
    const hmm_encoding encoding = round % 3 == 0 ? HMM_UTF16 : HMM_UTF8;
    for (int i = 0; i < 30; ++i) {
      for (size_t n = random.below(4); n > 0; --n) words.text += parts[random.below(parts.size())];
      words.offsets.push_back(words.text.size() / (encoding == HMM_UTF16 ? 2 : 1));
    }
    const auto run = [&](hmm_workspace* scratch) {
      std::pair<std::array<int32_t, 30>, std::array<float, 30>> out{};
      must(hmm_tag_words, taggers[round / 150 % 2].get(), encoding, words.text.data(),
           words.offsets.data(), words.size(), nullptr, 0, out.first.data(),
           round % 2 == 0 ? out.second.data() : nullptr, scratch);
      return out;
    };
    CHECK(run(workspace) == run(nullptr));
  }
  hmm_workspace_free(workspace);
}

TEST_CASE("a warm call allocates nothing") {
  const std::string text = "他在图书馆读ＧＰＵ的书。Zoltan 也来了！";
  const ModelHandle counts = train({{sample_sentences(1, 50)}}, HMM_TRAIN_COUNTS);
  hmm_workspace* workspace = nullptr;
  must(hmm_workspace_create, &workspace);
  for (const TaggerHandle& tagger :
       {tagger_of(nullptr, "图书馆 9 ns\n"), tagger_of(counts.get())}) {
    const WordBatch words("他 在 图书馆 Zoltan");
    std::vector<hmm_token> tokens(100);
    std::vector<float> confidences(100);
    std::vector<int32_t> tags(100);
    std::string terms(100, '\0');
    hmm_text_result result{.size = sizeof result};
    int failures = 0;
    const auto call = [&] {
      failures += hmm_tag(tagger.get(), text.data(), text.size(), nullptr, tokens.data(),
                          confidences.data(), tokens.size(), terms.data(), terms.size(), &result,
                          workspace, nullptr);
      failures += hmm_tag_words(tagger.get(), HMM_UTF8, words.text.data(), words.offsets.data(),
                                words.size(), nullptr, 0, tags.data(), confidences.data(),
                                workspace, nullptr);
    };
    call();
    const auto repeat = [&] {
      for (int i = 0; i < 200; ++i) call();
    };
    CHECK(allocations_in(repeat) == 0);
    CHECK(failures == 0);
  }
  hmm_workspace_free(workspace);
}

TEST_CASE("a tagger refuses bad arguments") {
  const TaggerHandle tagger = tagger_of(nullptr);
  const WordBatch words("他 来");
  std::array<int32_t, 2> tags{};
  const auto tag_words = [&](hmm_encoding encoding, const std::vector<uint64_t>& sentences,
                             int32_t* out) {
    return [&, encoding, sentences, out](hmm_error* error) {
      return hmm_tag_words(tagger.get(), encoding, words.text.data(), words.offsets.data(), 2,
                           sentences.data(), sentences.size() - 1, out, nullptr, nullptr, error);
    };
  };
  check_refused(HMM_ERROR_ARGUMENT, "end at 3", tag_words(HMM_UTF8, {0, 3}, tags.data()));
  check_refused(HMM_ERROR_ARGUMENT, "decrease", tag_words(HMM_UTF8, {0, 3, 2}, tags.data()));
  check_refused(HMM_ERROR_ARGUMENT, "encoding", tag_words(9, {0, 2}, tags.data()));
  check_refused(HMM_ERROR_ARGUMENT, "tags is NULL", tag_words(HMM_UTF8, {0, 2}, nullptr));

  hmm_token token{};
  hmm_text_result result{.size = sizeof result};
  check_refused(HMM_ERROR_BUFFER_TOO_SMALL, "needs 3", [&](hmm_error* error) {
    return hmm_tag(tagger.get(), "a b", 3, nullptr, &token, nullptr, 1, nullptr, HMM_NO_TERMS,
                   &result, nullptr, error);
  });
  CHECK(result.tokens == 3);
  CHECK(hmm_tagger_tag_name(tagger.get(), HMM_NO_TAG) == nullptr);
  CHECK(hmm_tagger_tag_name(tagger.get(), 17) == nullptr);
}

}  // namespace hmm::test::tagging
