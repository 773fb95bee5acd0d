#include "text/segmenter/segmenter.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "text/segmenter/block_reader.h"
#include "text/segmenter/token_writer.h"
#include "unicode/folding.h"

namespace hmm {
namespace {

// Raise one of these with any change to the code that gives other tokens from the same model and
// dictionary: the first if units or their terms change, else the second.
constexpr uint64_t kUnitRulesVersion = 1;
constexpr uint64_t kWordRulesVersion = 1;

uint32_t term_flags(TextOptions options, const TokenBuffer& out) {
  if (out.term_capacity == HMM_NO_TERMS) return 0;
  return CharInfo::kFolds | (options.has(HMM_TEXT_SIMPLIFY) ? CharInfo::kTraditional : 0);
}

template <class Unit>
void append_term(TextView<Unit> term, hmm_token& token, TokenBuffer& out) {
  token.term_start = static_cast<uint32_t>(out.term_count);
  token.term_length = static_cast<uint16_t>(term.size());
  if (out.term_count + term.size() <= out.term_capacity) {
    std::ranges::copy(term, static_cast<Unit*>(out.terms) + out.term_count);
  }
  out.term_count += term.size();
}

template <class Unit>
[[gnu::noinline]] void add_any_term(const SegmenterModel& model, TextView<Unit> word, bool simplify,
                                    hmm_token& token, TokenBuffer& out, TermFolder& folder) {
  const TextView<Unit> term = folder.fold(model, word, simplify);
  if (term != word && !term.empty()) append_term(term, token, out);
}

// The character, if the word is one of U+F000 to U+FFFF; else something outside the full-width
// forms.
char32_t as_high_char(TextView<char16_t> word) { return word.size() == 1 ? word[0] : 0; }
char32_t as_high_char(TextView<char> word) {
  if (word.size() != 3 || word[0] != '\xEF') return 0;
  return static_cast<char32_t>(0xF000 | (word[1] & 0x3F) << 6 | (word[2] & 0x3F));
}

// Most terms are those of full-width punctuation.
template <class Unit>
void add_term(const SegmenterModel& model, TextView<Unit> text, bool simplify, hmm_token& token,
              TokenBuffer& out, TermFolder& folder) {
  const TextView<Unit> word(text.data() + token.start, token.end - token.start);
  const char32_t c = as_high_char(word);
  if (c >= kFirstFullWidth && c <= kLastFullWidth) [[likely]] {
    const auto plain = static_cast<Unit>(fold_case_and_width(c));
    append_term<Unit>({&plain, 1}, token, out);
  } else {
    add_any_term(model, word, simplify, token, out, folder);
  }
}

template <class Unit>
[[gnu::always_inline]] inline void add_terms(const SegmenterModel& model, TextView<Unit> text,
                                             TextOptions options, const WrittenTokens& written,
                                             hmm_token* tokens, TokenBuffer& out,
                                             TermFolder& folder) {
  for (const uint32_t token : written.changed) {
    add_term(model, text, options.has(HMM_TEXT_SIMPLIFY), tokens[token], out, folder);
  }
  check_limit(out.term_count, +HMM_MAX_TEXT_LENGTH, "code units of terms in one call");
}

}  // namespace

Segmenter::Segmenter(std::shared_ptr<const SegmenterModel> model, const Dictionary* dictionary)
    : model_(std::move(model)) {
  if (dictionary != nullptr && !dictionary->entries().empty()) {
    user_ = std::make_shared<const UserWords>(*model_, *dictionary);
  }
}

template <class Unit>
Segmented Segmenter::segment(TextView<Unit> text, const TextOptions& options, TokenBuffer& out,
                             SegmenterScratch& scratch) const {
  const BlockRequest request{options.mode, term_flags(options, out),
                             options.has(HMM_TEXT_CONTINUES)};
  const bool omits = options.has(HMM_TEXT_OMIT_CHARACTERS);
  BlockReader<Unit> reader(*model_, user_.get(), text, request, scratch);
  uint32_t position = 0;
  while (Block* const block = reader.next()) {
    if (block->lengths != nullptr && options.has(HMM_TEXT_PAIRS)) index_han_pairs(*block);
    // An index without characters has nothing but the best path for a query to rely on.
    if (options.mode == HMM_MODE_INDEX || (options.mode == HMM_MODE_QUERY && omits)) {
      index_best_path(*block);
    }
    const size_t bound = token_bound(*block, options.mode);
    const size_t room = out.token_capacity - std::min(out.token_count, out.token_capacity);
    const bool in_place = bound <= room;
    const TokenRoom to{
        in_place ? out.tokens + out.token_count : scratch.spare_tokens.reserve(bound),
        scratch.token_parts.reserve(kPartsPerToken * bound), bound};
    const WrittenTokens written = write_tokens(*block, options.mode, options.flags, position, to);
    add_terms(*model_, text, options, written, to.tokens, out, scratch.user.folder);
    if (!in_place && room > 0) {
      std::copy_n(to.tokens, std::min(written.count, room), out.tokens + out.token_count);
    }
    out.token_count += written.count;
    position += units_in(block->steps.tallies[block->count]);
  }
  return {reader.consumed(), position};
}

template <class Unit>
Words Segmenter::words(TextView<Unit> text, SegmenterScratch& scratch, uint32_t flags,
                       TokenBuffer* terms) const {
  TokenBuffer no_terms;
  TokenBuffer& out = terms != nullptr ? *terms : no_terms;
  const TextOptions options{HMM_MODE_WORDS, flags};
  const BlockRequest request{options.mode, term_flags(options, out),
                             options.has(HMM_TEXT_CONTINUES)};
  BlockReader<Unit> reader(*model_, user_.get(), text, request, scratch);
  const bool has_tags = !tag_names().empty();
  size_t count = 0;
  uint32_t position = 0;
  while (const Block* const block = reader.next()) {
    const size_t bound = token_bound(*block, HMM_MODE_WORDS);
    if (scratch.breaks.size() < count + bound) {
      scratch.words.resize(count + bound);
      scratch.breaks.resize(count + bound);
    }
    hmm_token* const tokens = scratch.words.data();
    Break* const breaks = scratch.breaks.data();
    const TokenRoom to{tokens + count, scratch.token_parts.reserve(kPartsPerToken * bound), bound};
    const WrittenTokens written = write_tokens(*block, HMM_MODE_WORDS, 0, position, to);
    add_terms(*model_, text, options, written, to.tokens, out, scratch.user.folder);
    block->cuts.for_each_word(block->count, [&](size_t first, size_t end) {
      if (has_tags) tokens[count].tag = user_->tag_of(reader.scanned(), first, end, scratch.user);
      breaks[count++] = reader.is_safe_after(end - 1) ? Break::kSafe : Break::kNone;
    });
    if (reader.was_forced()) breaks[count - 1] = Break::kForced;
    position += units_in(block->steps.tallies[block->count]);
  }
  return {
      {scratch.words.data(), count}, {scratch.breaks.data(), count}, {reader.consumed(), position}};
}

template <class Unit>
WholeWord Segmenter::look_up(TextView<Unit> word, SegmenterScratch& scratch) const {
  scratch.reserve(kMaxTokenLength);
  const Steps& steps = scratch.steps.steps();
  const size_t count = scan_steps({&model_->chars, kMaxTokenLength}, word, steps).steps;
  WholeWord whole;
  if (count == 0 || steps.offsets[count] != word.size()) return whole;
  if (!tag_names().empty()) whole.tag = user_->tag_of<Unit>({word, steps}, 0, count, scratch.user);
  const uint16_t kind = steps.infos[0].kind();
  const auto is_like_first = [&](CharInfo step) { return step.kind() == kind; };
  if (std::all_of(steps.infos, steps.infos + count, is_like_first)) whole.kind = kind;
  return whole;
}

std::span<const std::string> Segmenter::tag_names() const {
  if (!user_) return {};
  return user_->tag_names();
}

uint64_t Segmenter::fingerprint(uint64_t of_model, TextOptions options) const {
  const bool has_words = options.mode != HMM_MODE_UNITS;
  const bool has_index = options.mode == HMM_MODE_INDEX || options.mode == HMM_MODE_QUERY;
  const std::array<uint64_t, 7> parts{
      kUnitRulesVersion,
      has_words ? kWordRulesVersion : 0,
      static_cast<uint64_t>(options.mode),
      options.has(HMM_TEXT_SIMPLIFY),
      has_index ? options.flags & (HMM_TEXT_OMIT_CHARACTERS | HMM_TEXT_PAIRS) : 0,
      has_words ? of_model : model_->chars.fingerprint(options.has(HMM_TEXT_SIMPLIFY)),
      has_words && user_ ? user_->fingerprint() : 0,
  };
  return hash_bytes({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

template Segmented Segmenter::segment(TextView<char>, const TextOptions&, TokenBuffer&,
                                      SegmenterScratch&) const;
template Segmented Segmenter::segment(TextView<char16_t>, const TextOptions&, TokenBuffer&,
                                      SegmenterScratch&) const;
template Words Segmenter::words(TextView<char>, SegmenterScratch&, uint32_t, TokenBuffer*) const;
template Words Segmenter::words(TextView<char16_t>, SegmenterScratch&, uint32_t,
                                TokenBuffer*) const;
template WholeWord Segmenter::look_up(TextView<char>, SegmenterScratch&) const;
template WholeWord Segmenter::look_up(TextView<char16_t>, SegmenterScratch&) const;

}  // namespace hmm
