#include "train/trial_data.h"

#include <algorithm>
#include <utility>

#include "base/random.h"

namespace hmm {
namespace {

using Excerpt = std::pair<size_t, size_t>;  // the first step, and the number of steps

bool may_be_cut(const Parameters& structure) {
  const auto has_zero = [](const std::vector<double>& values) {
    return std::ranges::find(values, 0.0) != values.end();
  };
  return structure.end.empty() && !has_zero(structure.start) && !has_zero(structure.transitions);
}

std::vector<Excerpt> draw_pieces(const TrainingJob& job, double share) {
  constexpr size_t kPieceSteps = 500;
  const size_t longest = may_be_cut(job.neutral->parameters()) ? kPieceSteps : SIZE_MAX;
  const Batch batch = job.evidence.batch;
  Random random(~job.options.seed);
  std::vector<Excerpt> pieces;
  for (size_t sequence = 0; sequence < batch.count; ++sequence) {
    for (size_t first = batch.first(sequence); first < batch.first(sequence + 1);) {
      const size_t steps = std::min(longest, batch.first(sequence + 1) - first);
      if (random.uniform() < share) pieces.emplace_back(first, steps);
      first += steps;
    }
  }
  return pieces;
}

}  // namespace

TrialData::TrialData(const TrainingJob& job, size_t wanted) : source_(job.evidence.observations) {
  constexpr size_t kLeastSaving = 4;
  constexpr size_t kLeastPieces = 20;
  if (source_.steps / kLeastSaving < wanted) return;
  const std::vector<Excerpt> pieces =
      draw_pieces(job, static_cast<double>(wanted) / static_cast<double>(source_.steps));
  size_t total = 0;
  for (const Excerpt& piece : pieces) total += piece.second;
  if (pieces.size() < kLeastPieces || total < wanted / 2 || total > 2 * wanted) return;

  const size_t step_bytes = source_.width * source_.value_size();
  values_.reserve(total * step_bytes);
  for (const auto& [first, steps] : pieces) {
    const auto* bytes = static_cast<const char*>(source_.slice(first, steps).data);
    values_.insert(values_.end(), bytes, bytes + steps * step_bytes);
    offsets_.push_back(offsets_.back() + steps);
    if (const int32_t* labels = job.evidence.labels) {
      labels_.insert(labels_.end(), labels + first, labels + first + steps);
    }
  }
}

Evidence TrialData::evidence() const {
  return {{source_.type, values_.data(), static_cast<size_t>(offsets_.back()), source_.width},
          {offsets_.data(), offsets_.size() - 1},
          labels_.empty() ? nullptr : labels_.data()};
}

Parameters reopen(Parameters fitted, const TrainingJob& job) {
  constexpr double kShare = 1e-3;
  for (const hmm_parameter which :
       {HMM_START, HMM_TRANSITIONS, HMM_END, HMM_EMISSIONS, HMM_RATES, HMM_WEIGHTS}) {
    // A frozen array equals the neutral one, and so keeps its bits.
    std::ranges::transform(
        fitted.array(which), job.neutral->parameters().array(which), fitted.array(which).begin(),
        [](double value, double neutral) { return value + kShare * (neutral - value); });
  }
  return fitted;
}

}  // namespace hmm
