#include "text/segmenter/user_cuts.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "text/segmenter/symbols.h"

namespace hmm {
namespace {

// What is settled about a gap is kept as its cut score, so that decoding a few steps again obeys
// it.
constexpr int32_t kJoined = -kCertainCut - 1;
constexpr int32_t kLocked = 2 * kCertainCut + kCertainCut / 2 + 1;

class PathEditor {
 public:
  PathEditor(const SegmenterModel& model, Block& block) : model_(model), block_(block) {}

  [[nodiscard]] bool lies_on_cuts(const UserMatch& match) const {
    return block_.cuts.at(match.first) && block_.cuts.at(match.end);
  }

  void cut(size_t gap) { settle(gap, kCertainCut); }

  // Cuts a word of the path at the gap where that costs least.
  void split(const UserMatch& match) {
    if (!lies_on_cuts(match) || block_.cuts.at_or_before(match.end - 1U) != match.first) return;
    size_t best = match.first + 1U;
    for (size_t gap = best + 1; gap < match.end; ++gap) {
      if (gain_at(gap) > gain_at(best)) best = gap;
    }
    cut(best);
  }

  void force(const UserMatch& match) {
    if (!is_free(match)) return;
    if (!lies_on_cuts(match)) redecode(match, INT64_MAX);
    join(match);
    settle(match.first, kLocked);
    settle(match.end, kLocked);
  }

  void prefer(const UserMatch& match) {
    if (is_free(match) && (lies_on_cuts(match) || redecode(match, preference(match)))) join(match);
  }

 private:
  [[nodiscard]] int32_t gain_at(size_t gap) const {
    return gap < block_.count ? cut_score(block_.scores[gap] - kScoreBias) : kCertainCut;
  }

  static void set_gain(ScorePair& scores, int32_t gain) {
    scores = score_pair(gain, alone_score(scores - kScoreBias)) + kScoreBias;
  }

  void settle(size_t gap, int32_t gain) {
    set_gain(block_.scores[gap], gain);
    block_.cuts.set(gap, gain > 0);
  }

  // It may take in whole words that are settled, but cut none, nor cross a forced word's end.
  [[nodiscard]] bool is_free(const UserMatch& match) const {
    bool free = gain_at(match.first) != kJoined && gain_at(match.end) != kJoined;
    for (size_t gap = match.first + 1U; gap < match.end; ++gap) free &= gain_at(gap) != kLocked;
    return free;
  }

  void join(const UserMatch& match) {
    for (size_t gap = match.first + 1U; gap < match.end; ++gap) settle(gap, kJoined);
  }

  // The model has already weighed a word of its own lexicon. A new word deserves more, and the
  // longer it is, the less likely that its characters meet by chance.
  [[nodiscard]] int64_t preference(const UserMatch& match) const {
    const int64_t length = match.end - match.first;
    if (model_.has_word(block_.steps.infos + match.first, match.end - match.first))
      return model_.margin / 2;
    return int64_t{model_.margin} * (length == 2 ? 1 : 2 * (length - 1));
  }

  // Cuts the path at both ends of a match, if that costs less than `budget`.
  bool redecode(const UserMatch& match, int64_t budget) {
    const size_t from = window_start(match.first);
    const size_t to = window_end(match.end);
    const size_t count = to - from;
    std::array<ScorePair, kMaxWindow + 1> scores;                // NOLINT(*-member-init)
    std::array<BmesPaths, bmes_chunks(kMaxWindow)> paths;        // NOLINT(*-member-init)
    std::array<uint64_t, Cuts::words_for(kMaxWindow) + 1> ends;  // NOLINT(*-member-init)
    std::copy_n(block_.scores + from, count, scores.begin());
    scores[count] = kScoreBias;
    set_gain(scores[0], kCertainCut);
    const auto decode = [&] {
      return bmes_viterbi(scores.data(), count, model_.chain, paths.data(), ends.data());
    };
    int64_t cost = decode();
    for (const size_t gap : {match.first, match.end}) {
      if (gap == from || gap == to) continue;
      set_gain(scores[gap - from], kCertainCut);
      cost += int64_t{kCertainCut} - gain_at(gap);
    }
    if (cost - decode() >= budget) return false;
    const Cuts local(ends.data());
    for (size_t gap = from + 1; gap < to; ++gap) block_.cuts.set(gap, local.at(gap - from));
    block_.cuts.set(match.first, true);
    block_.cuts.set(match.end, true);
    return true;
  }

  // The window takes in the word that an end would break, and its neighbour, which may take over
  // what is left of it. It never passes an edge, beyond which the text may not be at hand.
  [[nodiscard]] size_t window_start(size_t gap) const {
    if (block_.cuts.at(gap)) return gap;
    const size_t limit = gap - std::min(gap, kReach);
    for (int cuts = 0; cuts < 2 && gap > limit && !is_edge(gap - 1);) {
      cuts += int{block_.cuts.at(--gap)};
    }
    return gap;
  }

  [[nodiscard]] size_t window_end(size_t gap) const {
    if (block_.cuts.at(gap)) return gap;
    const size_t limit = gap + kReach;
    for (int cuts = 0; cuts < 2 && gap < limit && !is_edge(gap);)
      cuts += int{block_.cuts.at(++gap)};
    return gap;
  }

  [[nodiscard]] bool is_edge(size_t step) const { return block_.steps.id(step) == kEdgeId; }

  static constexpr size_t kReach = 16;
  static constexpr size_t kMaxWindow = kMaxTokenLength + 2 * kReach;

  const SegmenterModel& model_;
  Block& block_;
};

// Longer, then commoner, then earlier.
bool outranks(const UserMatch& a, const UserMatch& b) {
  return std::tuple(a.end - a.first, a.frequency, b.first, a.rule) >
         std::tuple(b.end - b.first, b.frequency, a.first, b.rule);
}

void settle_overlaps(std::span<UserMatch> matches, PathEditor& path) {
  std::ranges::sort(matches, [](const auto& a, const auto& b) { return outranks(a, b); });
  for (const UserMatch& match : matches) {
    if (match.rule == EntryRule::kSplitAnywhere) path.split(match);
  }
  for (const UserMatch& match : matches) {
    if (match.rule == EntryRule::kForce) path.force(match);
  }
  for (const UserMatch& match : matches) {
    if (match.rule == EntryRule::kPrefer && path.lies_on_cuts(match)) path.prefer(match);
  }
  for (const UserMatch& match : matches) {
    if (match.rule == EntryRule::kPrefer && !path.lies_on_cuts(match)) path.prefer(match);
  }
}

}  // namespace

void apply_user_matches(const SegmenterModel& model, std::span<UserMatch> matches, Block& block) {
  PathEditor path(model, block);
  const auto comes_first = [](const UserMatch& a, const UserMatch& b) {
    return (a.first << 8) + (a.end - a.first) < (b.first << 8) + (b.end - b.first);
  };
  if (!std::ranges::is_sorted(matches, comes_first)) {
    std::ranges::sort(matches, comes_first);
  }
  for (const UserMatch& match : matches) {
    if (match.rule == EntryRule::kSplitAt) path.cut(match.first);
  }
  while (!matches.empty()) {
    size_t count = 1;
    for (size_t end = matches[0].end; count < matches.size() && matches[count].first < end;
         ++count) {
      end = std::max<size_t>(end, matches[count].end);
    }
    if (count == 1 && matches[0].rule == EntryRule::kPrefer) [[likely]] {
      path.prefer(matches[0]);
    } else {
      settle_overlaps(matches.first(count), path);
    }
    matches = matches.subspan(count);
  }
}

}  // namespace hmm
