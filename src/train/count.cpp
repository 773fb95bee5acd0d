#include "train/count.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/error.h"
#include "emission/gaussian_layout.h"
#include "train/accumulator.h"
#include "train/fit.h"
#include "train/starter.h"
#include "train/update.h"

namespace hmm {
namespace {

// Refuses labels that are unknown, or that the zeros of the structure forbid.
class LabelCheck {
 public:
  explicit LabelCheck(const TrainingJob& job)
      : evidence_(job.evidence), structure_(job.neutral->parameters()) {
    const Specification& given = job.specification;
    checks_emissions_ = !evidence_.observations.are_scores() &&
                        (given.is_set(HMM_EMISSIONS) || given.is_set(HMM_RATES));
  }

  void run() {
    for (sequence_ = 0; sequence_ < evidence_.batch.count; ++sequence_) {
      const size_t first = evidence_.batch.first(sequence_);
      const size_t length = evidence_.batch.length(sequence_);
      for (step_ = 0; step_ < length; ++step_) check_step(first + step_, step_ + 1 == length);
    }
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(HMM_ERROR_DATA, "sequence ", sequence_, ", step ", step_, ": ", parts...);
  }

  [[nodiscard]] std::string name(size_t state) const {
    return "state " + describe(structure_.state_names, state);
  }

  void check_step(size_t at, bool last) const {
    if (evidence_.labels == nullptr || evidence_.labels[at] == HMM_MISSING) {
      refuse("counting needs every state; fitting takes data that is partly labelled");
    }
    const auto state = static_cast<size_t>(evidence_.labels[at]);
    if (step_ == 0) {
      if (structure_.start[state] == 0) refuse(name(state), " is not allowed to start");
    } else if (const auto from = static_cast<size_t>(evidence_.labels[at - 1]);
               structure_.transitions[from * structure_.shape.states + state] == 0) {
      refuse("the step from ", name(from), " to ", name(state), " is not allowed");
    }
    if (last && !structure_.end.empty() && structure_.end[state] == 0) {
      refuse(name(state), " is not allowed to end");
    }
    if (checks_emissions_) check_emission(evidence_.observations.slice(at, 1), state);
  }

  void check_emission(const Observations& step, size_t state) const {
    const EmissionParameters& emission = structure_.emission;
    for (size_t i = 0; i < step.width; ++i) {
      const double value = step.visit([&](const auto* values) -> double { return values[i]; });
      if (!emission.rates.empty()) {
        if (value > 0 && emission.rates[state * step.width + i] == 0) {
          refuse(name(state), " has a rate of 0, but the count ", value);
        }
      } else if (value >= 0) {
        const auto symbol = static_cast<size_t>(value);
        if (emission.probabilities[state * structure_.shape.symbols + symbol] == 0) {
          refuse(name(state), " is not allowed to emit symbol ",
                 describe(structure_.symbol_names, symbol));
        }
      }
    }
  }

  const Evidence& evidence_;
  const Parameters& structure_;
  bool checks_emissions_ = false;
  size_t sequence_ = 0;
  size_t step_ = 0;
};

// Components, and the missing features of a full covariance, are hidden even when states are not.
bool has_hidden_parts(const TrainingJob& job) {
  const Shape& shape = job.specification.shape();
  const Observations& data = job.evidence.observations;
  if (data.are_scores() || (shape.family != HMM_GAUSSIAN && shape.family != HMM_GAUSSIAN_MIXTURE)) {
    return false;
  }
  if (shape.components > 1) return true;
  if (!GaussianLayout(shape).has_matrices()) return false;
  return data.visit([&](const auto* values) {
    return std::any_of(values, values + data.steps * data.width,
                       [](double x) { return std::isnan(x); });
  });
}

// Symbols that occur once are the best guide to those that have not occurred yet.
void count_unknown_symbol(const Parameters& parameters, std::span<double> counts) {
  const std::vector<std::string>& names = parameters.symbol_names;
  const auto unknown =
      static_cast<size_t>(std::ranges::find(names, kUnknownSymbol) - names.begin());
  if (unknown == names.size()) return;
  const size_t stride = row_stride(parameters.shape.states);
  for (size_t symbol = 0; symbol < names.size(); ++symbol) {
    const std::span<const double> row = counts.subspan(symbol * stride, stride);
    if (symbol == unknown || std::accumulate(row.begin(), row.end(), 0.0) != 1) continue;
    ++counts[unknown * stride + static_cast<size_t>(std::ranges::max_element(row) - row.begin())];
  }
}

}  // namespace

std::shared_ptr<const Model> count_model(const TrainingJob& given) {
  TrainingJob job = given;
  job.options.counting = true;
  LabelCheck(job).run();
  if (has_hidden_parts(job)) return fit(job).model;

  Monitor monitor(job.options.progress);
  monitor.begin(0, 1, static_cast<double>(job.evidence.observations.steps), 1);
  const Shape& shape = job.specification.shape();
  Statistics statistics(shape);
  Accumulator(shape, monitor)
      .add_paths(*job.neutral, job.evidence, job.evidence.labels, statistics);
  // What a state without steps keeps: even probabilities, or the data as a whole.
  const Parameters start =
      statistics.moments.columns == 0 ? job.neutral->parameters() : Starter(job).plain_start();
  count_unknown_symbol(start, statistics.symbols);
  auto model = std::make_shared<const Model>(
      update_parameters(start, statistics, job.options, job.profile).parameters);
  monitor.begin(1, 1, 0, 1);
  return model;
}

}  // namespace hmm
