// Forward and backward with an exponent for each state, so that none is ever lost.
#pragma once

#include <cstddef>

#include "kernels/rows.h"
#include "kernels/terms.h"

namespace hmm {

// Wide rows (see wide_number.h) for a run of steps.
struct WideTables {
  double* predictions = nullptr;  // one more than the steps
  double* alpha = nullptr;
};

// alpha[t] = predictions[t] . exp(logs[t] - shift[t]); predictions[t + 1] = alpha[t] * matrix,
// from predictions[0]. Each shift is its row's largest; returns their sum.
double wide_forward(const Terms& incoming, const ScoreRows& logs, size_t steps,
                    const WideTables& tables);

// pair[t][i][j] = alpha[t][i] * matrix[i][j] / predictions[t + 1][j] * posteriors[t + 1][j], and
// posteriors[t][i] is its sum over j, from the plain row posteriors[steps]. Adds the pairs to
// `counts` unless it is null, laid out as the terms' log weights are. `scratch` is two rows.
void wide_backward(const Terms& outgoing, const WideTables& tables, size_t steps,
                   double* posteriors, double* counts, double* scratch);

}  // namespace hmm
