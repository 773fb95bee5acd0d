#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

static const char kCorpus[] =
    "我们/PRON 在/ADP 北京/PROPN 学习/VERB 中文/NOUN 。/PUNCT\n"
    "他们/PRON 在/ADP 上海/PROPN 研究/VERB 生命/NOUN 的/PART 起源/NOUN 。/PUNCT\n"
    "研究生/NOUN 喜欢/VERB 这/DET 家/NOUN 图书馆/NOUN 。/PUNCT\n"
    "我/PRON 买/VERB 了/PART 3/NUM 本/NOUN 书/NOUN 。/PUNCT\n"
    "北京/PROPN 的/PART 天气/NOUN 很/ADV 好/ADJ ，/PUNCT 我们/PRON 去/VERB 公园/NOUN 。/PUNCT\n"
    "他/PRON 的/PART 研究/NOUN 很/ADV 重要/ADJ 。/PUNCT\n"
    "学生/NOUN 在/ADP 图书馆/NOUN 用/VERB Linux/PROPN 写/VERB 程序/NOUN 。/PUNCT\n";
static const char kWordList[] = "天安门 40\n博物馆 25\n";
static const char kCharacterMap[] = "學 学\n習 习\n";

/* The frozen results rest on this text. */
static const char kSentence[] =
    "我们在上海的图书馆学习Linux，研究生买了12本书。他去博物馆研究天气。";

/* Case folding, compatibility forms, marks, emoji, other scripts and malformed bytes. */
static const char kMixedText[] =
    "南京市长江大桥于1968年通车，全长4.5公里。ＫＸ３５０与Straße、re\xCC\x81sumé、ﬁne和㎏ "
    "👨‍👩‍👧👍🏽🇨🇳❤️"
    "𠮷野家 臺灣的電腦很好。한국어とカタカナ، عربي \xFF\xE4\xB8 "
    "隐马尔可夫模型";

typedef struct Method {
  hmm_train_method method;
  const char* segmenter_file;
  const char* tagger_file;
} Method;

static const Method kMethods[] = {
    {HMM_TRAIN_CONTEXT, "segmenter-context.hmm", "tagger-context.hmm"},
    {HMM_TRAIN_COUNTS, "segmenter-counts.hmm", "tagger-counts.hmm"},
};

static void add(hmm_corpus* corpus, const char* text, hmm_source_format format) {
  const hmm_source_options options = {sizeof options, format};
  ok(hmm_corpus_add_memory(corpus, NULL, text, strlen(text), &options, &last_error));
}

static void name_and_save(hmm_model* model, const char* path) {
  hmm_model* named;
  ok(hmm_model_with_name(model, path, "Trained on seven model-labelled sentences.", &named,
                         &last_error));
  hmm_model_free(model);
  save_and_free(named, path);
}

void write_text_files(void) {
  for (const Method* each = kMethods; each < kMethods + COUNT(kMethods); ++each) {
    const hmm_train_options options = {.size = sizeof options, .method = each->method};
    hmm_corpus* corpus;
    hmm_model* model;
    ok(hmm_corpus_create(&corpus, &last_error));
    add(corpus, kCorpus, HMM_SOURCE_TAGGED);
    ok(hmm_train_tagger(corpus, NULL, &options, &model, &last_error));
    name_and_save(model, each->tagger_file);
    if (each->method == HMM_TRAIN_CONTEXT) {
      add(corpus, kWordList, HMM_SOURCE_WORD_LIST);
      add(corpus, kCharacterMap, HMM_SOURCE_CHARACTER_MAP);
    }
    ok(hmm_train_segmenter(corpus, NULL, &options, &model, &last_error));
    name_and_save(model, each->segmenter_file);
    hmm_corpus_free(corpus);
  }
}

typedef struct Analysis {
  hmm_token* tokens;
  char* terms;
  hmm_text_result result;
} Analysis;

static Analysis analyse(const hmm_tagger* tagger, const void* text, size_t length,
                        const hmm_text_options* options) {
  const size_t capacity = 16 * length;
  Analysis made = {allocate(capacity, sizeof(hmm_token)),
                   allocate(capacity, sizeof(uint16_t)),
                   {.size = sizeof(hmm_text_result)}};
  ok(hmm_tag(tagger, text, length, options, made.tokens, NULL, capacity, made.terms, capacity,
             &made.result, NULL, &last_error));
  return made;
}

static void print_terms(const hmm_tagger* tagger, const char* text, hmm_mode mode, uint32_t flags) {
  const hmm_text_options options = {sizeof options, HMM_UTF8, mode, flags};
  const Analysis made = analyse(tagger, text, strlen(text), &options);
  printf(" ");
  for (const hmm_token* token = made.tokens; token < made.tokens + made.result.tokens; ++token) {
    const char* term = token->term_length ? made.terms + token->term_start : text + token->start;
    const int length = token->term_length ? token->term_length : (int)(token->end - token->start);
    const char* tag = hmm_tagger_tag_name(tagger, token->tag);
    printf(" %.*s/%s", length, term, tag ? tag : "-");
  }
  printf("\n");
  free(made.tokens);
  free(made.terms);
}

void read_text_files(void) {
  for (const Method* each = kMethods; each < kMethods + COUNT(kMethods); ++each) {
    hmm_model* segmenter_model = load(each->segmenter_file);
    hmm_model* tagger_model = load(each->tagger_file);
    hmm_segmenter* segmenter;
    hmm_tagger* tagger;
    ok(hmm_segmenter_create(segmenter_model, NULL, &segmenter, &last_error));
    ok(hmm_tagger_create(tagger_model, segmenter, &tagger, &last_error));
    printf("%s and %s\n", each->segmenter_file, each->tagger_file);
    print_fingerprint(segmenter_model);
    print_fingerprint(tagger_model);
    print_terms(tagger, kSentence, HMM_MODE_WORDS, 0);
    print_terms(tagger, "我們學習中文", HMM_MODE_WORDS, HMM_TEXT_SIMPLIFY);
    hmm_tagger_free(tagger);
    hmm_segmenter_free(segmenter);
    hmm_model_free(tagger_model);
    hmm_model_free(segmenter_model);
  }
}

/* Mostly Han, where near ties between paths are common, with any other code unit among it. */
static void print_random_text(const hmm_tagger* tagger, hmm_mode mode) {
  enum { kLength = 20000 };
  uint16_t* text = allocate(kLength, sizeof *text);
  uint64_t random = 1;
  for (size_t i = 0; i < kLength; ++i) {
    const int han = random_below(&random, 8) != 0;
    text[i] = (uint16_t)(han ? 0x4E00 + random_below(&random, 800) : random_below(&random, 65536));
  }
  const hmm_text_options options = {sizeof options, HMM_UTF16, mode};
  const Analysis made = analyse(tagger, text, kLength, &options);
  printf("  %u random tokens %08x, terms %08x\n", (unsigned)made.result.tokens,
         digest(made.tokens, made.result.tokens * sizeof(hmm_token)),
         digest(made.terms, made.result.term_units * sizeof *text));
  free(made.tokens);
  free(made.terms);
  free(text);
}

void exercise_embedded_models(void) {
  const char words[] = "隐马尔可夫 100 nz\n𠮷野家\n";
  hmm_dictionary* dictionary;
  hmm_segmenter* segmenter;
  hmm_tagger* tagger;
  ok(hmm_dictionary_load_memory(words, strlen(words), &dictionary, &last_error));
  ok(hmm_segmenter_create(NULL, dictionary, &segmenter, &last_error));
  ok(hmm_tagger_create(NULL, segmenter, &tagger, &last_error));
  for (hmm_mode mode = HMM_MODE_WORDS; mode <= HMM_MODE_QUERY; ++mode) {
    const hmm_text_options options = {sizeof options, HMM_UTF8, mode};
    uint64_t fingerprint;
    ok(hmm_segmenter_fingerprint(segmenter, &options, &fingerprint, &last_error));
    printf("embedded models in mode %d: %016llx\n", mode, (unsigned long long)fingerprint);
    print_terms(tagger, kMixedText, mode, 0);
    print_terms(tagger, kMixedText, mode, HMM_TEXT_SIMPLIFY);
    print_random_text(tagger, mode);
  }
  hmm_tagger_free(tagger);
  hmm_segmenter_free(segmenter);
  hmm_dictionary_free(dictionary);
}
