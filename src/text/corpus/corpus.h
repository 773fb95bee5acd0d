// Training and test text, read from the forms in which corpora are published.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hmm {

enum class CorpusFormat {
  kAuto,           // told from the content: CoNLL-U, tagged or spaced
  kSpaced,         // a sentence a line, words between blanks
  kTagged,         // a sentence a line, word/tag between blanks
  kConllu,         // a word a line, ten tab-separated columns
  kRaw,            // a sentence or paragraph a line, not yet cut into words
  kTagDictionary,  // a word a line, followed by the tags that it may take
};

// The CoNLL-U column that tags are read from.
enum class TagColumn { kUpos, kXpos };

struct CorpusOptions {
  CorpusFormat format = CorpusFormat::kAuto;
  TagColumn tag_column = TagColumn::kUpos;
  bool auxiliary = false;  // follows another convention than the model is to
};

struct CorpusWord {
  static constexpr uint32_t kUntagged = UINT32_MAX;

  uint32_t begin = 0;  // bytes into Sentence::text
  uint32_t end = 0;
  uint32_t tag = kUntagged;  // index into CorpusSource::tags
};

struct Sentence {
  // Valid UTF-8: the words run together, with a space only where two Latin words or numbers would
  // otherwise merge. In raw text it is the trimmed line, and there are no words.
  std::string text;
  std::vector<CorpusWord> words;
  size_t line = 0;  // where the sentence starts, from 1

  std::string_view word(size_t index) const {
    return std::string_view(text).substr(words[index].begin, words[index].end - words[index].begin);
  }
};

struct TagDictionaryEntry {
  std::string word;
  std::vector<uint32_t> tags;  // indices into CorpusSource::tags
};

// What one file held.
struct CorpusSource {
  std::string name;
  CorpusFormat format = CorpusFormat::kSpaced;  // never kAuto
  bool auxiliary = false;
  std::vector<std::string> tags;  // in order of first use
  std::vector<Sentence> sentences;
  std::vector<TagDictionaryEntry> tag_dictionary;

  bool has_words() const {
    return format != CorpusFormat::kRaw && format != CorpusFormat::kTagDictionary;
  }
};

// Parses `bytes`. A failure names `name` and the line.
CorpusSource read_corpus(std::string_view bytes, std::string_view name,
                         const CorpusOptions& options = {});

// A file that its user parses: valid UTF-8, with no byte order mark, each line ended by LF.
struct TextFile {
  std::string name;
  std::string bytes;
};

TextFile read_text_file(std::string_view bytes, std::string_view name);

// Everything that training or evaluation is given, in the order in which it was added.
struct Corpus {
  std::vector<CorpusSource> sources;
  std::vector<TextFile> word_lists;
  std::vector<TextFile> character_maps;
};

}  // namespace hmm
