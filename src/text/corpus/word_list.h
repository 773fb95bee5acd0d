// The word lists and character maps that training takes.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "text/corpus/corpus.h"

namespace hmm {

struct WordListEntry {
  std::string word;
  double frequency = 1;
  std::string tag;  // may be empty
};

// Lines of `word [frequency] [tag]`, in the file's order. A failure names the line.
std::vector<WordListEntry> read_word_list(const TextFile& file);

using CharacterMap = std::vector<std::pair<char32_t, char32_t>>;

// Lines of `traditional simplified...`, as in OpenCC's tables. The first choice on the first line
// for a character counts. The result is sorted, and no target is also a source.
CharacterMap read_character_maps(std::span<const TextFile> files);

// The character itself if the map lacks it.
char32_t map_character(const CharacterMap& map, char32_t character);

}  // namespace hmm
