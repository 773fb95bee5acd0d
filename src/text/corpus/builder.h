// What the parsers of the corpus formats share.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/fields.h"
#include "base/lines.h"
#include "text/corpus/corpus.h"

namespace hmm {

// Gathers words into the sentences of a source.
class CorpusBuilder {
 public:
  explicit CorpusBuilder(CorpusSource& source) : source_(source) {}

  // Undoes treebank escapes such as -LRB-. `word` is not empty; an empty `tag` is no tag.
  void add_word(const Lines& lines, std::string_view word, std::string_view tag);
  void end_sentence() { in_sentence_ = false; }

  uint32_t tag_index(std::string_view tag);

 private:
  CorpusSource& source_;
  std::map<std::string, uint32_t, std::less<>> tag_indices_;
  bool in_sentence_ = false;
};

// Tells word/tag from a fraction or a date.
bool is_clearly_tagged(std::string_view field);

// Each takes the reader at the start of the file.
CorpusFormat detect_format(const Lines& lines, std::string_view name);
bool looks_like_conllu(Lines lines);
void parse_conllu(Lines lines, TagColumn column, CorpusBuilder& builder);
void parse_tagged(Lines lines, CorpusBuilder& builder);

}  // namespace hmm
