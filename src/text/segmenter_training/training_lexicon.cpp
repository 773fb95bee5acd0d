#include "text/segmenter_training/training_lexicon.h"

#include <algorithm>

#include "base/hash.h"

namespace hmm {
namespace {

bool is_one_word(std::span<const Bmes> labels) {
  const auto inner = labels.subspan(1, labels.size() - 2);
  return labels.front() == kBegin && labels.back() == kEnd &&
         std::ranges::all_of(inner, [](Bmes label) { return label == kMiddle; });
}

}  // namespace

TrainingLexicon::TrainingLexicon(std::span<const TextFile> lists,
                                 std::span<const LabelledPiece> pieces,
                                 const SegmenterWeights& base, const SymbolReader& reader,
                                 const Progress& progress)
    : list_count_(std::min(lists.size(), kMaxWordLists)) {
  Entries entries;
  for (size_t list = 0; list < lists.size(); ++list) {
    progress.report(0, 1);
    add_list(lists[list], std::min(list, kMaxWordLists - 1), reader, entries);
  }
  for (const LabelledPiece& piece : pieces) {
    for_each_lexicon_word(
        piece, [&](std::u32string_view word) { entries.try_emplace(std::u32string(word)); });
  }
  for (const auto& word : base.words) entries[word.symbols].base_class = word.word_class;

  progress.report(0.5, 1);
  for (const auto& [word, entry] : entries) words_.push_back(word);
  std::ranges::sort(words_);
  for (const std::u32string& word : words_) entries_.push_back(entries.at(word));
  trie_.emplace(words_);

  progress.report(1, 1);
  for (const LabelledPiece& piece : pieces) count_usage(piece);
}

// Spellings that fold to one word are the same word counted again, so the commonest stands.
void TrainingLexicon::add_list(const TextFile& file, size_t list, const SymbolReader& reader,
                               Entries& entries) {
  bool is_used = false;
  for (const WordListEntry& entry : read_word_list(file)) {
    const std::u32string symbols = reader.lexicon_symbols(entry.word);
    if (symbols.empty() || entry.frequency == 0) continue;
    is_used = true;
    Listings& listings = symbols.size() == 1 ? characters_[symbols[0]] : entries[symbols].listings;
    float& frequency = listings.frequencies[list];
    const auto listed = static_cast<float>(entry.frequency);
    if (listed <= frequency) continue;
    if (!entry.tag.empty() && (listings.tag == 0 || frequency > 0)) {
      listings.tag = static_cast<uint32_t>(hash_bytes(entry.tag)) | 1U;
    }
    totals_[list] += listed - frequency;
    frequency = listed;
  }
  if (!is_used) {
    fail(HMM_ERROR_DATA, file.name,
         " has no word that a segmenter can use; a line is a Chinese "
         "word, then perhaps a frequency and a tag, with blanks between and no commas or quotes");
  }
}

void TrainingLexicon::count_usage(const LabelledPiece& piece) {
  for_each_match(piece.symbols, [&](size_t start, size_t length, size_t word) {
    uint32_t& slot = entries_[word].usage;
    if (slot == 0) {
      slot = static_cast<uint32_t>(usages_.size());
      usages_.emplace_back();
    }
    const bool whole = is_one_word(std::span(piece.labels).subspan(start, length));
    for (const uint8_t part : {piece.part, kWholeCorpus}) {
      Usage& usage = usages_[slot][piece.auxiliary ? 1 : 0][part];
      ++usage.as_text;
      usage.as_word += whole ? 1 : 0;
    }
  });
}

Listings TrainingLexicon::character(Symbol symbol) const {
  const auto entry = characters_.find(symbol);
  return entry == characters_.end() ? Listings{} : entry->second;
}

Usage TrainingLexicon::usage(size_t word, bool auxiliary, uint8_t held_out_part) const {
  const auto& by_part = usages_[entries_[word].usage][auxiliary ? 1 : 0];
  const Usage all = by_part[kWholeCorpus];
  if (held_out_part == kWholeCorpus) return all;
  const Usage held_out = by_part[held_out_part];
  return {all.as_text - held_out.as_text, all.as_word - held_out.as_word};
}

bool TrainingLexicon::is_known(size_t word, uint8_t held_out_part) const {
  return listings(word).any() || base_class(word) != kNotInBase ||
         usage(word, false, held_out_part).as_word > 0 ||
         usage(word, true, held_out_part).as_word > 0;
}

}  // namespace hmm
