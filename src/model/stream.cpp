#include "model/stream.h"

#include <algorithm>
#include <utility>

#include "base/log_math.h"
#include "model/inference.h"
#include "trellis/forecast.h"
#include "trellis/forward_block.h"

namespace hmm {

Stream::Stream(std::shared_ptr<const Model> model, hmm_stream_decoding decoding, size_t lag)
    : model_(std::move(model)) {
  if (decoding == HMM_DECODE_EXACT) {
    decoder_.emplace(model_->chain(), std::nullopt);
  } else if (decoding == HMM_DECODE_FIXED_LAG) {
    decoder_.emplace(model_->chain(), lag);
  } else if (decoding != HMM_DECODE_NONE) {
    fail(HMM_ERROR_ARGUMENT, decoding, " is not a kind of decoding");
  }
  if (lag > 0 && decoding != HMM_DECODE_FIXED_LAG) {
    fail(HMM_ERROR_ARGUMENT, "a lag needs HMM_DECODE_FIXED_LAG");
  }
  restart();
}

// Only the first call allocates.
void Stream::restart() {
  if (decoder_) decoder_->restart();
  const Chain& chain = model_->chain();
  filter_.prediction.assign(chain.wide_start(), chain.wide_start() + 2 * chain.stride());
  filter_.distribution.resize(chain.stride());
  std::ranges::copy(model_->parameters().start, filter_.distribution.begin());
  filter_.log_unit = filter_.log_likelihood = 0;
  filter_.steps = 0;
}

void Stream::push(const Observations& observations) {
  const uint64_t offsets[] = {0, observations.steps};
  check_evidence(*model_, {observations, {offsets, 1}});
  if (observations.steps == 0) return;
  const ModelScores scores(*model_, observations, nullptr, scratch_);
  if (decoder_) {
    decoder_->all_or_nothing(decided_, [&] {
      advance(scores, observations.steps);
      decoder_->settle(decided_);
    });
  } else {
    advance(scores, observations.steps);
  }
  std::swap(filter_, trial_);
}

// Leaves the filter in `trial_`.
void Stream::advance(const ModelScores& scores, size_t steps) {
  const Job job = scores.job();
  const size_t stride = job.chain.stride();
  const size_t size = job.sum_block_steps();
  const Span all{0, steps};
  trial_ = filter_;
  double* next = scratch_.checkpoints.reserve(2 * stride);
  for (size_t b = 0; b < all.blocks(size); ++b) {
    const Span span = all.block(b, size);
    ForwardBlock block(job, span);
    Piece piece{0, span.steps};
    block.run({&piece, 1}, trial_.prediction.data());
    const double log_unit = block.hand_on(piece, next);
    trial_.log_likelihood = trial_.log_unit + block.filter(piece, trial_.distribution.data());
    if (trial_.log_likelihood == kLogZero) {
      const DeadEnd end = find_dead_end(job, span, &trial_.prediction[stride]);
      fail(HMM_ERROR_IMPOSSIBLE, "step ", trial_.steps + end.step,
           " (counting from 0) is impossible: ", scores.explain(end.cause, span.first + end.step));
    }
    if (decoder_) decode(block.logs(), span.steps);
    std::copy_n(next, 2 * stride, trial_.prediction.begin());
    trial_.log_unit += log_unit;
    trial_.steps += span.steps;
  }
}

void Stream::decode(const ScoreRows& logs, size_t steps) {
  for (size_t t = 0; t < steps; ++t) {
    if (decoder_->add(logs.row(t, model_->chain().stride()), decided_)) continue;
    fail(HMM_ERROR_IMPOSSIBLE, "step ", trial_.steps + t, " (counting from 0) cannot follow the ",
         "states already decided: finish or reset the stream, or use a longer lag");
  }
}

void Stream::finish() {
  if (decoder_) {
    decoder_->all_or_nothing(decided_, [&] {
      if (decoder_->finish(decided_)) return;
      fail(HMM_ERROR_IMPOSSIBLE, "no path can stop at step ", filter_.steps - 1,
           " (counting from 0), given the states already decided: go on, or reset the stream");
    });
  }
  restart();
}

void Stream::reset() {
  decided_.clear();
  read_ = 0;
  restart();
}

void Stream::predict(uint64_t ahead, std::span<double> distribution) const {
  std::copy_n(filter_.distribution.begin(), distribution.size(), distribution.begin());
  const uint64_t steps = filter_.steps == 0 && ahead > 0 ? ahead - 1 : ahead;
  if (!forecast(model_->chain(), steps, distribution)) {
    fail(HMM_ERROR_IMPOSSIBLE, "every path stops in fewer than ", ahead, " steps");
  }
}

size_t Stream::read(std::span<int32_t> states) {
  const size_t count = std::min(states.size(), decided_.size() - read_);
  std::copy_n(decided_.data() + read_, count, states.begin());
  read_ += count;
  if (2 * read_ >= decided_.size()) {
    decided_.erase(decided_.begin(), decided_.begin() + static_cast<ptrdiff_t>(read_));
    read_ = 0;
  }
  return count;
}

}  // namespace hmm
