#include "capi/corpus.h"

#include "base/files.h"
#include "capi/barrier.h"

namespace hmm::capi {
namespace {

CorpusFormat corpus_format(hmm_source_format format) {
  switch (format) {
    case HMM_SOURCE_SENTENCES: return CorpusFormat::kAuto;
    case HMM_SOURCE_SPACED: return CorpusFormat::kSpaced;
    case HMM_SOURCE_TAGGED: return CorpusFormat::kTagged;
    case HMM_SOURCE_CONLLU: return CorpusFormat::kConllu;
    case HMM_SOURCE_UNLABELLED: return CorpusFormat::kRaw;
    case HMM_SOURCE_TAG_DICTIONARY: return CorpusFormat::kTagDictionary;
    default: fail(HMM_ERROR_ARGUMENT, "unknown source format ", format);
  }
}

void add(Corpus& corpus, std::string_view name, std::string_view bytes,
         const hmm_source_options* given) {
  const hmm_source_options options = read_options(given);
  if ((options.flags & ~uint32_t{HMM_SOURCE_XPOS | HMM_SOURCE_AUXILIARY}) != 0) {
    fail(HMM_ERROR_ARGUMENT, "unknown source flags ", options.flags);
  }
  check_limit(bytes.size(), size_t{HMM_MAX_TEXT_LENGTH}, "bytes in one corpus file");
  if (options.format == HMM_SOURCE_WORD_LIST) {
    corpus.word_lists.push_back(read_text_file(bytes, name));
  } else if (options.format == HMM_SOURCE_CHARACTER_MAP) {
    corpus.character_maps.push_back(read_text_file(bytes, name));
  } else {
    const bool xpos = (options.flags & HMM_SOURCE_XPOS) != 0;
    corpus.sources.push_back(
        read_corpus(bytes, name,
                    {.format = corpus_format(options.format),
                     .tag_column = xpos ? TagColumn::kXpos : TagColumn::kUpos,
                     .auxiliary = (options.flags & HMM_SOURCE_AUXILIARY) != 0}));
  }
}

}  // namespace
}  // namespace hmm::capi

using namespace hmm;
using namespace hmm::capi;

hmm_status hmm_corpus_create(hmm_corpus** corpus, hmm_error* error) {
  return guard_new(corpus, error, [] { return hmm_corpus{}; });
}

hmm_status hmm_corpus_add_file(hmm_corpus* corpus, const char* path,
                               const hmm_source_options* options, hmm_error* error) {
  return guard(error, [&] {
    Corpus& target = required(corpus, "corpus");
    const std::string name = &required(path, "path");
    add(target, name, view(read_utf8_file(name, HMM_MAX_TEXT_LENGTH)), options);
  });
}

hmm_status hmm_corpus_add_memory(hmm_corpus* corpus, const char* name, const char* text,
                                 size_t length, const hmm_source_options* options,
                                 hmm_error* error) {
  return guard(error, [&] {
    add(required(corpus, "corpus"), name != nullptr ? name : "the corpus",
        required_bytes(text, length, "text"), options);
  });
}

void hmm_corpus_free(hmm_corpus* corpus) { delete corpus; }
