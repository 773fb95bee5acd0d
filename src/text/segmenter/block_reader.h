// Takes a text block by block, each ending at a safe break, and finds the best path through each.
// Memory is thus bounded, and a stream gives the tokens of one call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "text/segmenter/block.h"
#include "text/segmenter/scanner.h"
#include "text/segmenter/scratch.h"
#include "text/segmenter/symbols.h"
#include "text/segmenter/user_cuts.h"

namespace hmm {

// In code points. A stretch this long with no safe break is cut at its last word boundary.
inline constexpr size_t kMaxUnbrokenLength = 4096;

struct BlockRequest {
  hmm_mode mode = HMM_MODE_WORDS;
  uint32_t term_flags = 0;  // as for scan_steps
  bool continues = false;   // more text follows
};

template <class Unit>
class BlockReader {
 public:
  // `user` may be null.
  BlockReader(const SegmenterModel& model, const UserWords* user, TextView<Unit> text,
              BlockRequest request, SegmenterScratch& scratch)
      : model_(model),
        user_(user),
        text_(request.continues ? whole_chars(text) : text),
        request_(request),
        scratch_(scratch) {
    scratch.reserve(std::min(text.size(), kWindow + kLookahead));
    block_.steps = scratch.steps.steps();
    block_.scores = scratch.scores.data() + kScoreMargin;
    block_.cuts = Cuts(scratch.ends.data());
    const bool wants_lengths = request.mode == HMM_MODE_INDEX || request.mode == HMM_MODE_QUERY;
    if (wants_lengths) block_.lengths = scratch.lengths.data() + kScoreMargin;
  }

  // The next block, or null at the end or where the rest must wait for more text.
  Block* next() {
    if (offset_ == text_.size()) return nullptr;
    scan(kWindow);
    forced_ = false;
    if (!reaches_end()) [[unlikely]] {
      if (!end_at_break()) return nullptr;
    }
    if (!forced_) decode();
    offset_ = block_.steps.offsets[block_.count];
    return &block_;
  }

  [[nodiscard]] size_t consumed() const { return offset_; }
  [[nodiscard]] bool was_forced() const { return forced_; }

  [[nodiscard]] ScannedText<Unit> scanned() const { return {text_, block_.steps}; }

  [[nodiscard]] bool is_safe_after(size_t step) const {
    const bool is_edge = block_.steps.id(step) == kEdgeId;
    if (user_ == nullptr) return is_edge;
    return is_edge && !user_->crosses(scanned(), step, scratch_.user);
  }

 private:
  static constexpr size_t kWindow = kMaxUnbrokenLength;
  // Past a forced cut, enough for any word that starts before it.
  static constexpr size_t kLookahead = (kMaxLexiconWordLength + 1) * kMaxTokenLength;
  // In code units: the scanner looks up to five characters past a step.
  static constexpr size_t kPeek = 8 * kMaxUnitsPerChar;
  static_assert(kWindow + kLookahead <= kMaxScanLength);
  static_assert((kWindow + kLookahead + kMaxTokenLength) * kMaxUnitsPerChar + 2 * kPeek <
                HMM_TEXT_WINDOW);

  void scan(size_t code_points) {
    const Scan found =
        scan_steps({&model_.chars, code_points, offset_, request_.term_flags}, text_, block_.steps);
    block_.count = found.steps;
    extra_code_points_ = found.code_points - found.steps;
  }

  [[nodiscard]] size_t unscanned() const {
    return text_.size() - block_.steps.offsets[block_.count];
  }
  [[nodiscard]] bool reaches_end() const { return !request_.continues && unscanned() == 0; }
  [[nodiscard]] bool may_change() const { return request_.continues && unscanned() < kPeek; }

  // The last two steps may be scanned otherwise once more text is seen ("1," and "00"), but a line
  // feed never is.
  [[nodiscard]] size_t last_safe_break() const {
    for (size_t gap = block_.count; gap > 0; --gap) {
      const bool is_certain =
          gap + 2 <= block_.count || text_[block_.steps.offsets[gap] - 1] == '\n';
      if (is_certain && is_safe_after(gap - 1)) return gap;
    }
    return 0;
  }

  [[gnu::noinline]] bool end_at_break() {
    if (const size_t gap = last_safe_break(); gap > 0) {
      block_.count = gap;
      block_.steps.end_at(gap);
      return true;
    }
    if (may_change()) return false;
    const size_t window_steps = block_.count;
    scan(kWindow + kLookahead);
    if (may_change()) return false;
    decode();
    block_.count = window_steps;
    if (request_.mode != HMM_MODE_UNITS) {
      block_.count = block_.cuts.at_or_before(window_steps);
      block_.cuts.truncate(block_.count);
    }
    forced_ = true;
    return true;
  }

  void decode() {
    if (request_.mode == HMM_MODE_UNITS) return;
    if (needs_pairs(model_, block_)) locate_pairs(model_, block_, scratch_.scorer);
    if (user_ != nullptr) user_->find(scanned(), block_.count, scratch_.user);
    score_steps(model_, block_, scratch_.scorer);
    bmes_viterbi(block_.scores, block_.count, model_.chain, scratch_.paths.data(),
                 block_.cuts.words());
    if (user_ != nullptr) follow_dictionary();
    if (block_.count + extra_code_points_ > kMaxTokenLength) cut_long_words();
  }

  void follow_dictionary() {
    std::vector<UserMatch>& matches = scratch_.user.matches;
    if (matches.empty()) return;
    if (block_.lengths != nullptr) index_user_words(matches);
    apply_user_matches(model_, matches, block_);
  }

  // A query relies only on words that need no trimming: the marks round the others may be cut off.
  void index_user_words(const std::vector<UserMatch>& matches) {
    for (const UserMatch& match : matches) {
      if (match.rule != EntryRule::kPrefer && match.rule != EntryRule::kForce) continue;
      size_t first = match.first;
      size_t end = match.end;
      if (request_.mode == HMM_MODE_INDEX) block_.trim(first, end);
      block_.index_word(first, end);
    }
  }

  // Passes many words at a time, where together they are short enough.
  [[gnu::noinline]] void cut_long_words() {
    constexpr size_t kStride = 48;
    const uint32_t* const offsets = block_.steps.offsets;
    for (size_t first = 0, end = 0; first < block_.count; first = end) {
      end = block_.cuts.at_or_before(std::min(first + kStride, block_.count));
      if (end > first && offsets[end] - offsets[first] <= kMaxTokenLength) continue;
      end = block_.cuts.after(first);
      cut_if_long(first, end);
    }
  }

  void cut_if_long(size_t first, size_t end) {
    for (size_t length = 0; first < end; ++first) {
      const size_t step_length = count_chars(scanned().of(first, first + 1));
      length += step_length;
      if (length <= kMaxTokenLength) continue;
      block_.cuts.set(first, true);
      length = step_length;
    }
  }

  const SegmenterModel& model_;
  const UserWords* user_;
  TextView<Unit> text_;
  BlockRequest request_;
  SegmenterScratch& scratch_;
  Block block_;
  size_t offset_ = 0;
  size_t extra_code_points_ = 0;
  bool forced_ = false;
};

}  // namespace hmm
