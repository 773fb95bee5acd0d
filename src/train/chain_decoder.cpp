#include "train/chain_decoder.h"

#include <limits>
#include <numeric>

namespace hmm {
namespace {

constexpr float kImpossible = -std::numeric_limits<float>::infinity();

}  // namespace

ChainDecoder::ChainDecoder(const LabelChain& chain)
    : chain_(chain),
      all_labels_(chain.labels),
      barriers_((chain.labels + 1) * (chain.labels + 1)),
      previous_(chain.labels + 1),
      current_(chain.labels + 1) {
  std::iota(all_labels_.begin(), all_labels_.end(), 0U);
  for (std::size_t step = 0; step < chain.allowed_steps.size(); ++step) {
    barriers_.at(step) = chain.allowed_steps[step] != 0 ? 0 : kImpossible;
  }
}

std::span<const std::uint32_t> ChainDecoder::labels_of(LabelChoice choice) const {
  if (choice < chain_.labels) return {&all_labels_[choice], 1};
  if (choice == kAnyLabel) return all_labels_;
  return chain_.label_sets.at(choice - chain_.labels);
}

ChainDecoder::Best ChainDecoder::best_step(std::span<const std::uint32_t> sources, std::uint32_t to,
                                           std::span<const float> steps) const {
  Best best{kImpossible, 0};
  for (const std::uint32_t from : sources) {
    const std::size_t step = from * (chain_.labels + 1) + to;
    const float score = previous_[from] + (steps[step] + barriers_[step]);
    best.from = score > best.score ? from : best.from;
    best.score = score > best.score ? score : best.score;
  }
  return best;
}

// best(i, to) = score(i, to) + max over from of best(i - 1, from) + step(from, to)
bool ChainDecoder::decode(std::span<const float> scores, std::span<const float> steps,
                          std::span<const LabelChoice> choices, std::vector<std::uint32_t>& path) {
  const std::size_t labels = chain_.labels;
  const std::size_t length = scores.size() / labels;
  path.resize(length);
  if (length == 0) return true;
  back_.resize(scores.size());

  const auto edge = static_cast<std::uint32_t>(labels);
  std::span<const std::uint32_t> sources(&edge, 1);
  previous_[edge] = 0;
  for (std::size_t i = 0; i < length; ++i) {
    const auto targets = labels_of(choices.empty() ? kAnyLabel : choices[i]);
    for (const std::uint32_t to : targets) {
      const Best best = best_step(sources, to, steps);
      current_[to] = best.score + scores[i * labels + to];
      back_[i * labels + to] = best.from;
    }
    previous_.swap(current_);
    sources = targets;
  }

  const Best last = best_step(sources, edge, steps);
  if (last.score == kImpossible) return false;
  path[length - 1] = last.from;
  for (std::size_t i = length - 1; i > 0; --i) path[i - 1] = back_[i * labels + path[i]];
  return true;
}

}  // namespace hmm
