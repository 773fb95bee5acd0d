#include "text/segmenter_training/evaluation.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "base/checked.h"
#include "text/segmenter_training/labelled_pieces.h"

namespace hmm {
namespace {

bool is_han(std::string_view word, const SegmenterModel& model) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(word.data());
  for (size_t i = 0; i < word.size();) {
    UChar32 character = 0;
    U8_NEXT_UNSAFE(bytes, i, character);
    if (!model.chars[static_cast<char32_t>(character)].has(CharInfo::kHan)) return false;
  }
  return true;
}

void add_sentence(const Sentence& gold, std::span<const hmm_token> tokens,
                  const SegmenterModel& model, hmm_evaluation& counts) {
  counts.predicted += static_cast<uint64_t>(std::ranges::count_if(
      tokens, [](const hmm_token& token) { return token.kind != HMM_TOKEN_BLANK; }));
  for (size_t i = 0; i < gold.words.size(); ++i) {
    const auto token = std::ranges::lower_bound(tokens, gold.words[i].begin, {}, &hmm_token::start);
    const bool correct = token != tokens.end() && token->start == gold.words[i].begin &&
                         token->end == gold.words[i].end;
    if (correct && token->kind == HMM_TOKEN_BLANK) continue;  // Such as a control character.
    const bool unknown = is_han(gold.word(i), model) && !model.has_word(gold.word(i));
    ++counts.gold;
    counts.correct += correct ? 1 : 0;
    counts.unknown += unknown ? 1 : 0;
    counts.unknown_correct += unknown && correct ? 1 : 0;
  }
}

}  // namespace

hmm_evaluation evaluate_segmenter(const Segmenter& segmenter, const Corpus& gold) {
  hmm_evaluation counts{};
  SegmenterScratch scratch;
  for (const CorpusSource& source : gold.sources) {
    require_words(source);
    for (const Sentence& sentence : source.sentences) {
      check_limit(sentence.text.size(), size_t{HMM_MAX_TEXT_LENGTH}, "bytes in a sentence");
      add_sentence(sentence, segmenter.words<char>(sentence.text, scratch).tokens,
                   segmenter.model(), counts);
    }
  }
  if (counts.gold == 0) fail(HMM_ERROR_DATA, "there are no words to evaluate on");
  return counts;
}

}  // namespace hmm
