#include "trellis/score_rows.h"

#include <algorithm>

#include "base/log_math.h"
#include "trellis/posteriors.h"

namespace hmm {

template <class Score>
void pad_rows(const Score* scores, size_t width, size_t steps, size_t states, double* rows) {
  const size_t stride = row_stride(states);
  for (size_t t = 0; t < steps; ++t, scores += width, rows += stride) {
    for (size_t j = 0; j < states; ++j) rows[j] = scores[j];
    for (size_t j = states; j < stride; ++j) rows[j] = kLogZero;
  }
}

template void pad_rows(const float*, size_t, size_t, size_t, double*);
template void pad_rows(const double*, size_t, size_t, size_t, double*);

namespace {

class GivenScores final : public ScoreSource {
 public:
  GivenScores(const float* scores, size_t width, size_t states)
      : scores_(scores), width_(width), states_(states) {}

  void write_logs(size_t first, size_t steps, double* rows, double* /*memo*/) const override {
    pad_rows(scores_ + first * width_, width_, steps, states_, rows);
  }

 private:
  const float* scores_;
  size_t width_;
  size_t states_;
};

}  // namespace

void posterior_rows(const Chain& chain, const float* scores, size_t width, size_t steps,
                    double* table, TrellisScratch& scratch) {
  const GivenScores source(scores, width, chain.states());
  const uint64_t offsets[] = {0, steps};
  PosteriorTable sink(table, chain.states());
  double log_likelihood = 0;
  posteriors(Job(chain, source, scratch), {offsets, 1}, sink, nullptr, &log_likelihood);
}

}  // namespace hmm
