#include "text/tagger/tagger.h"

#include <algorithm>
#include <map>

#include "text/tagger/sentence_ends.h"
#include "text/tagger/universal_tags.h"

namespace hmm {
namespace {

// Tokens come in the order of their starts, and each starts inside one of `words`.
void copy_tags(std::span<const hmm_token> words, const float* word_confidences,
               std::span<hmm_token> tokens, float* confidences) {
  size_t word = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    while (word + 1 < words.size() && words[word].end <= tokens[i].start) ++word;
    tokens[i].tag = words[word].tag;
    if (confidences != nullptr) confidences[i] = word_confidences[word];
  }
}

// The tokens of text[0, end), where `end` is one of the breaks in `words`.
template <class Unit>
void segment_up_to(const Segmenter& segmenter, TextView<Unit> text, size_t end, TextOptions options,
                   TokenBuffer& out, SegmenterScratch& scratch) {
  const TextOptions whole{options.mode, options.flags & ~uint32_t{HMM_TEXT_CONTINUES}};
  if (options.mode == HMM_MODE_UNITS) {
    segmenter.segment(text.substr(0, end), whole, out, scratch);
    return;
  }
  // A forced break depends on the text after it, so that text must be seen and then taken back.
  const size_t consumed = segmenter.segment(text, options, out, scratch).consumed;
  TokenBuffer surplus{.term_capacity = out.term_capacity == HMM_NO_TERMS ? HMM_NO_TERMS : 0};
  segmenter.segment(text.substr(end, consumed - end), whole, surplus, scratch);
  out.token_count -= surplus.token_count;
  out.term_count -= surplus.term_count;
}

// Takes back the terms of tokens that must wait for more text. They are the last in the buffer.
void drop_terms(std::span<const hmm_token> tokens, TokenBuffer& out) {
  for (const hmm_token& token : tokens) out.term_count -= token.term_length;
}

// Rules out most words without a scan: an emoji neither ends in ASCII nor starts with common Han.
template <class Unit>
bool may_be_emoji_or_broken(TextView<Unit> word) {
  if (word.empty() || (word.back() > ' ' && word.back() < 0x7F)) return false;
  size_t offset = 0;
  const char32_t first = next_char(word, offset);
  return first < 0x4E00 || first > 0x9FFF;
}

}  // namespace

Tagger::Tagger(std::shared_ptr<const TaggerModel> model, std::optional<Segmenter> segmenter)
    : model_(std::move(model)), segmenter_(std::move(segmenter)), tag_names_(model_->tags()) {
  std::map<std::string_view, int16_t> numbers;
  for (const std::string& tag : model_->tags()) numbers.emplace(tag, numbers.size());
  const bool is_universal = numbers.contains("NOUN") && numbers.contains("VERB");

  const auto number = [&](std::string_view tag) {
    if (tag.empty()) return int16_t{HMM_NO_TAG};
    check_limit(numbers.size(), INT16_MAX, "tags of the model and the dictionary");
    const auto [entry, is_new] = numbers.emplace(tag, numbers.size());
    if (is_new) tag_names_.emplace_back(tag);
    return entry->second;
  };

  // Treebanks have no emoji or broken bytes to learn from.
  kind_tags_.fill(HMM_NO_TAG);
  if (is_universal) {
    kind_tags_[HMM_TOKEN_EMOJI] = number("SYM");
    kind_tags_[HMM_TOKEN_INVALID] = number("X");
  }
  if (!segmenter_) return;
  for (const std::string& tag : segmenter_->tag_names()) {
    dictionary_tags_.push_back(
        number(is_universal && !numbers.contains(tag) ? universal_tag(tag) : tag));
  }
}

int32_t Tagger::given_tag(WholeWord word) const {
  return word.tag == HMM_NO_TAG ? kind_tags_[word.kind] : dictionary_tags_[word.tag];
}

// Tags the sentence that starts at token `first` and returns its end, or `first` if it may go on.
template <class Unit>
size_t Tagger::tag_sentence(TextView<Unit> text, const Words& words, size_t first, bool continues,
                            float* confidences, TaggerScratch& scratch) const {
  const std::span<hmm_token> tokens = words.tokens;
  WordToTag* sentence = scratch.words.reserve(tokens.size() - first);
  uint32_t* indices = scratch.token_indices.reserve(tokens.size() - first);
  SentenceEnd<Unit> sentence_end(text, tokens[first].start);
  size_t count = 0;
  size_t end = first;
  bool has_ended = false;
  for (; end < tokens.size() && !has_ended; ++end) {
    hmm_token& token = tokens[end];
    sentence[count] = {token.start, token.end, given_tag({token.tag, token.kind})};
    indices[count] = static_cast<uint32_t>(end);
    count += token.kind == HMM_TOKEN_BLANK ? 0 : 1;
    token.tag = HMM_NO_TAG;
    has_ended = sentence_end.is_after(token, words.breaks[end]);
  }
  if (continues && !has_ended) return first;

  int32_t* tags = scratch.tags.reserve(count);
  float* sureness = confidences == nullptr ? nullptr : scratch.confidences.reserve(count);
  scratch.decoder.tag(*model_, text.data(), {sentence, count}, tags, sureness);
  for (size_t t = 0; t < count; ++t) tokens[indices[t]].tag = static_cast<int16_t>(tags[t]);
  if (confidences == nullptr) return end;
  std::fill(confidences + first, confidences + end, 0.F);
  for (size_t t = 0; t < count; ++t) confidences[indices[t]] = sureness[t];
  return end;
}

template <class Unit>
Segmented Tagger::tag(TextView<Unit> text, TextOptions options, TokenBuffer& out,
                      float* confidences, TaggerScratch& scratch) const {
  if (!segmenter_) {
    fail(HMM_ERROR_UNSUPPORTED, "this build has no embedded segmenter; give the tagger one");
  }
  const bool continues = options.has(HMM_TEXT_CONTINUES);
  const bool gives_words = options.mode == HMM_MODE_WORDS;
  const Words words =
      segmenter_->words(text, scratch.segmenter, options.flags, gives_words ? &out : nullptr);
  float* word_confidences =
      confidences == nullptr ? nullptr : scratch.token_confidences.reserve(words.tokens.size());
  size_t count = 0;
  while (count < words.tokens.size()) {
    const size_t end = tag_sentence(text, words, count, continues, word_confidences, scratch);
    if (end == count) break;
    count = end;
  }
  const Segmented extent = count == words.tokens.size()
                               ? words.extent
                               : Segmented{words.tokens[count].start, words.tokens[count].position};
  if (gives_words) {
    drop_terms(words.tokens.subspan(count), out);
    out.token_count = count;
    if (!out.fits()) return extent;
    std::copy_n(words.tokens.data(), count, out.tokens);
    if (confidences != nullptr) std::copy_n(word_confidences, count, confidences);
    return extent;
  }
  segment_up_to(*segmenter_, text, extent.consumed, options, out, scratch.segmenter);
  if (out.fits())
    copy_tags(words.tokens, word_confidences, {out.tokens, out.token_count}, confidences);
  return extent;
}

template <class Unit>
void Tagger::tag_words(const Unit* text, std::span<WordToTag> words, int32_t* tags,
                       float* confidences, TaggerScratch& scratch) const {
  for (WordToTag& word : segmenter_ ? words : std::span<WordToTag>()) {
    const TextView<Unit> alone(text + word.begin, word.end - word.begin);
    if (dictionary_tags_.empty() && !may_be_emoji_or_broken(alone)) continue;
    word.given_tag = given_tag(segmenter_->look_up(alone, scratch.segmenter));
  }
  scratch.decoder.tag(*model_, text, words, tags, confidences);
}

template Segmented Tagger::tag(TextView<char>, TextOptions, TokenBuffer&, float*,
                               TaggerScratch&) const;
template Segmented Tagger::tag(TextView<char16_t>, TextOptions, TokenBuffer&, float*,
                               TaggerScratch&) const;
template void Tagger::tag_words(const char*, std::span<WordToTag>, int32_t*, float*,
                                TaggerScratch&) const;
template void Tagger::tag_words(const char16_t*, std::span<WordToTag>, int32_t*, float*,
                                TaggerScratch&) const;

}  // namespace hmm
