#include "train/accumulator.h"

#include <algorithm>

#include "emission/gaussian_layout.h"
#include "emission/numeric.h"

namespace hmm {
namespace {

constexpr size_t kRows = MomentFinder::kMostRows;

}  // namespace

Accumulator::Accumulator(const Shape& shape, Monitor& monitor) : shape_(shape), monitor_(monitor) {
  trellis_.poll = [&monitor] { monitor.advance(0); };
  if (shape.family != HMM_CATEGORICAL && shape.family != HMM_EXTERNAL_SCORES)
    finder_.emplace(shape);
}

void Accumulator::aim(const Model& model, const Evidence& evidence, Statistics& statistics) {
  model_ = &model;
  observations_ = evidence.observations;
  statistics_ = &statistics;
}

bool Accumulator::wants_memo() const {
  return shape_.family == HMM_GAUSSIAN_MIXTURE && !observations_.are_scores();
}

void Accumulator::add_expected(const Model& model, const Evidence& evidence, Statistics& statistics,
                               double* log_likelihoods) {
  aim(model, evidence, statistics);
  const ChainCounts counts{statistics.start.data(), statistics.transitions.data(),
                           statistics.end.data()};
  posteriors(model, evidence, *this, &counts, log_likelihoods, trellis_);
}

void Accumulator::take(const PosteriorBlock& block) {
  monitor_.advance(block.steps);
  if (observations_.are_scores()) return;
  if (finder_) {
    add_numbers(block);
    return;
  }
  kernels::add_symbol_weights(static_cast<const int32_t*>(observations_.data) + block.first,
                              block.rows, block.steps, row_stride(shape_.states),
                              statistics_->symbols.data());
}

void Accumulator::add_numbers(const PosteriorBlock& block) {
  const kernels::MixtureLayout layout = GaussianLayout(shape_).mixture();
  for (size_t done = 0; done < block.steps; done += kRows) {
    const size_t rows = std::min(kRows, block.steps - done);
    const double* weights = block.rows + done * row_stride(shape_.states);
    if (wants_memo()) {
      double* split =
          component_weights_.reserve(kRows * layout.width() + kernels::MixtureLayout::kSlack);
      kernels::split_weights(layout, weights, block.memo + done * layout.memo_width(), rows, split);
      kernels::add_weights(split, rows, layout.width(), statistics_->components.data());
      weights = split;
    }
    const double* points = as_points(observations_.slice(block.first + done, rows),
                                     points_.reserve(kRows * shape_.features));
    statistics_->moments.merge(
        finder_->find({points, weights, rows, shape_.features, layout.width()},
                      model_->emission()->full_table()));
  }
}

void Accumulator::add_paths(const Model& model, const Evidence& evidence, const int32_t* states,
                            Statistics& statistics) {
  aim(model, evidence, statistics);
  const Batch batch = evidence.batch;
  for (size_t sequence = 0; sequence < batch.count; ++sequence) {
    const std::span<const int32_t> path(states + batch.first(sequence), batch.length(sequence));
    if (path.empty()) continue;
    ++statistics.start[path.front()];
    ++statistics.end[path.back()];
    for (size_t step = 1; step < path.size(); ++step) {
      ++statistics.transitions[path[step - 1] * model.states() + path[step]];
    }
  }
  const size_t last = batch.first(batch.count);
  for (size_t first = batch.first(0); first < last; first += kRows) {
    const size_t steps = std::min(kRows, last - first);
    monitor_.advance(steps);
    if (!observations_.are_scores()) add_known(first, steps, states + first);
  }
}

void Accumulator::add_known(size_t first, size_t steps, const int32_t* states) {
  const size_t stride = row_stride(shape_.states);
  if (!finder_) {
    const int32_t* symbols = static_cast<const int32_t*>(observations_.data) + first;
    for (size_t step = 0; step < steps; ++step) {
      if (symbols[step] != HMM_MISSING)
        ++statistics_->symbols[symbols[step] * stride + states[step]];
    }
    return;
  }
  const Emission& emission = *model_->emission();
  double* rows = known_.reserve(kRows * (stride + emission.memo_width()) + emission.scratch_size());
  double* memo = rows + kRows * stride;
  if (wants_memo()) {
    emission.score(observations_.slice(first, steps), rows, memo,
                   memo + kRows * emission.memo_width());
  }
  std::fill_n(rows, steps * stride, 0.0);
  for (size_t step = 0; step < steps; ++step) rows[step * stride + states[step]] = 1;
  add_numbers({first, steps, rows, memo});
}

}  // namespace hmm
