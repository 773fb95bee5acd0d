#include "text/segmenter_training/labelled_pieces.h"

namespace hmm {

void require_words(const CorpusSource& source) {
  if (source.has_words()) return;
  fail(HMM_ERROR_UNSUPPORTED, source.name,
       ": a segmenter is trained and evaluated only on text that is cut into words");
}

std::u32string SymbolReader::lexicon_symbols(std::string_view word) const {
  std::u32string symbols;
  for (const ScannedSymbol& scanned : scanner_.scan(word)) {
    if (scanned.alone || is_class(scanned.symbol) || symbols.size() == kMaxLexiconWordLength) {
      return {};
    }
    symbols += map_character(map_, scanned.symbol);
  }
  return symbols;
}

void SymbolReader::add_pieces(const Sentence& sentence, const LabelledPiece& blank,
                              std::vector<LabelledPiece>& pieces) const {
  const std::vector<ScannedSymbol> scanned = scanner_.scan(sentence.text);
  std::vector<bool> cut_at(sentence.text.size() + 1);
  cut_at.front() = cut_at.back() = true;
  for (const CorpusWord& word : sentence.words) cut_at[word.begin] = cut_at[word.end] = true;
  for (const ScannedSymbol& step : scanned) {
    if (step.alone || step.symbol == kEdgeSymbol) cut_at[step.begin] = cut_at[step.end] = true;
  }

  bool open = false;
  for (const ScannedSymbol& step : scanned) {
    if (step.symbol != kEdgeSymbol) {
      LabelledPiece& piece = open ? pieces.back() : pieces.emplace_back(blank);
      piece.symbols += map_character(map_, step.symbol);
      piece.labels.push_back(place_in_word(cut_at[step.begin], cut_at[step.end]));
      piece.alone.push_back(step.alone);
    }
    open = step.symbol != kEdgeSymbol;
  }
}

std::vector<LabelledPiece> SymbolReader::pieces(const Corpus& corpus,
                                                const Progress& progress) const {
  constexpr size_t kSentencesPerReport = 4096;
  std::vector<LabelledPiece> pieces;
  for (const bool auxiliary : {false, true}) {
    const size_t first = pieces.size();
    for (const CorpusSource& source : corpus.sources) {
      if (source.auxiliary != auxiliary) continue;
      require_words(source);
      for (size_t i = 0; i < source.sentences.size(); ++i) {
        if (i % kSentencesPerReport == 0) progress.report(0, 1);
        add_pieces(source.sentences[i], {.auxiliary = auxiliary}, pieces);
      }
    }
    const uint64_t count = pieces.size() - first;
    for (uint64_t i = 0; i < count; ++i) {
      pieces[first + static_cast<size_t>(i)].part = static_cast<uint8_t>(i * kCorpusParts / count);
    }
  }
  if (pieces.empty() || pieces.front().auxiliary) {
    fail(HMM_ERROR_DATA, "there is nothing to learn from: add a corpus that is cut into words",
         pieces.empty() ? "" : " and is not auxiliary");
  }
  return pieces;
}

}  // namespace hmm
