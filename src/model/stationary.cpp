// State reduction (Grassmann, Taksar and Heyman), which never subtracts, and so stays accurate for
// chains that barely mix. States are removed from the last; one that cannot be left stays, as the
// root of a closed class.
#include "model/stationary.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/log_math.h"

namespace hmm {
namespace {

class Reduction {
 public:
  // The start is one more row, which ends up holding the chance of settling in each class.
  explicit Reduction(const Parameters& parameters)
      : states_(parameters.shape.states), matrix_(parameters.transitions), leaving_(states_) {
    matrix_.insert(matrix_.end(), parameters.start.begin(), parameters.start.end());
    for (size_t i = 0; i < parameters.end.size(); ++i) {
      for (size_t j = 0; j < states_; ++j) at(i, j) += parameters.end[i] * parameters.start[j];
    }
    for (size_t k = states_; k-- > 0;) remove(k);
  }

  void solve(std::span<double> distribution) {
    std::vector<double> logs(states_, kLogZero);  // of each share over its root's
    std::vector<size_t> root_of(states_);
    for (const size_t root : roots_) {
      logs[root] = 0;
      root_of[root] = root;
    }
    for (size_t k = 0; k < states_; ++k) {
      if (leaving_[k] == 0) continue;
      for (size_t i = 0; i < states_; ++i) {
        if (!outlasts(i, k) || at(i, k) == 0 || logs[i] == kLogZero) continue;
        logs[k] = log_add(logs[k], logs[i] + std::log(at(i, k)) - std::log(leaving_[k]));
        root_of[k] = root_of[i];
      }
    }
    std::vector<double> totals(states_, kLogZero);
    for (size_t k = 0; k < states_; ++k) totals[root_of[k]] = log_add(totals[root_of[k]], logs[k]);
    for (size_t k = 0; k < states_; ++k) {
      const size_t root = root_of[k];
      distribution[k] =
          logs[k] == kLogZero ? 0 : at(states_, root) * std::exp(logs[k] - totals[root]);
    }
  }

 private:
  double& at(size_t from, size_t to) { return matrix_[from * states_ + to]; }

  // Whether state i is still there when state k is removed.
  [[nodiscard]] bool outlasts(size_t i, size_t k) const {
    return i < k || (i > k && leaving_[i] == 0);
  }

  // Steps into k go straight on to where k would lead. A root leads nowhere else, so its own row
  // needs no change.
  void remove(size_t k) {
    double* exits = &at(k, 0);
    for (size_t j = 0; j < k; ++j) leaving_[k] += exits[j];
    for (const size_t root : roots_) leaving_[k] += exits[root];
    if (leaving_[k] == 0) return roots_.push_back(k);
    for (size_t j = 0; j < k; ++j) exits[j] /= leaving_[k];
    for (const size_t root : roots_) exits[root] /= leaving_[k];
    const auto bypass = [&](double* row) {
      const double entering = row[k];
      if (entering == 0) return;
      for (size_t j = 0; j < k; ++j) row[j] += entering * exits[j];
      for (const size_t root : roots_) row[root] += entering * exits[root];
    };
    for (size_t i = 0; i < k; ++i) bypass(&at(i, 0));
    bypass(&at(states_, 0));
  }

  size_t states_;
  std::vector<double> matrix_;
  std::vector<double> leaving_;  // each state's chance of going elsewhere, when it was removed
  std::vector<size_t> roots_;
};

}  // namespace

void stationary_distribution(const Parameters& parameters, std::span<double> distribution) {
  Reduction(parameters).solve(distribution);
}

}  // namespace hmm
