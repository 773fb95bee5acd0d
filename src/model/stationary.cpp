// State reduction (Grassmann, Taksar and Heyman), which never subtracts, and so stays accurate for
// chains that barely mix. States are removed from the last; one that cannot be left stays, as the
// root of a closed class. They go a panel at a time, so that the work is matrix products, and those
// of zeros are skipped.
#include "model/stationary.h"

#include <algorithm>
#include <vector>

#include "base/aligned.h"
#include "kernels/strip_product.h"
#include "kernels/wide_number.h"

namespace hmm {
namespace {

constexpr size_t kStrip = kernels::kStripColumns;
constexpr size_t kPanel = 4 * kStrip;
constexpr size_t kRowsAtOnce = 64;

class Reduction {
 public:
  explicit Reduction(const Parameters& parameters)
      : states_(parameters.shape.states),
        strips_((states_ + kStrip - 1) / kStrip),
        stride_(strips_ * kStrip + 8),  // A power of two would crowd the cache.
        depth_(std::min(kPanel, states_)),
        matrix_((states_ + 1) * stride_),
        leaving_(states_) {
    std::ranges::copy(parameters.start, matrix_.begin());
    for (size_t i = 0; i < states_; ++i) {
      const double stop = parameters.end.empty() ? 0 : parameters.end[i];
      for (size_t j = 0; j < states_; ++j) {
        row(i)[j] = parameters.transitions[i * states_ + j] + stop * parameters.start[j];
      }
    }
    for (end_ = states_; end_ > 0; end_ = first_) remove_panel();
  }

  // A root is the first state of its class. Shares within a class may differ beyond a double's
  // range.
  void solve(std::span<double> distribution) {
    std::vector<WideNumber> shares(states_);  // over the root's
    std::vector<WideNumber> totals(states_);
    std::vector<size_t> root_of(states_);
    for (size_t i = 0; i < states_; ++i) {
      if (leaving_[i] == 0) root_of[i] = i;
      shares[i] = leaving_[i] == 0 ? WideNumber{1, 0} : shares[i] / WideNumber::of(leaving_[i]);
      if (shares[i].mantissa == 0) continue;
      totals[root_of[i]] += shares[i];
      for (size_t k = i + 1; k < states_; ++k) {
        if (row(i)[k] == 0) continue;
        shares[k] += shares[i] * WideNumber::of(row(i)[k]);
        root_of[k] = root_of[i];
      }
    }
    for (size_t i = 0; i < states_; ++i) {
      const size_t root = root_of[i];
      distribution[i] =
          shares[i].mantissa == 0 ? 0 : matrix_[root] * (shares[i] / totals[root]).in_units_of(0);
    }
  }

 private:
  double* row(size_t state) { return &matrix_[(state + 1) * stride_]; }
  double* exits(size_t strip, size_t state) {
    return &exits_[(strip * depth_ + state - first_) * kStrip];
  }

  void remove_panel() {
    first_ = (end_ - 1) / kPanel * kPanel;
    exits_.assign(strips_ * depth_ * kStrip, 0);
    has_exits_.assign(strips_, false);
    for (size_t k = end_; k-- > first_;) {
      bypass(row(k), 1, k + 1);
      find_exits(k);
    }
    for (size_t done = 0; done <= first_; done += kRowsAtOnce) {
      bypass(&matrix_[done * stride_], std::min(kRowsAtOnce, first_ + 1 - done), first_);
    }
  }

  // Where state k leads, given that it is left, among the states that are still there.
  void find_exits(size_t k) {
    const double* steps = row(k);
    const auto for_each_exit = [&](const auto& use) {
      for (size_t j = 0; j < states_; ++j) {
        if (steps[j] > 0 && (j < k || (j > k && leaving_[j] == 0))) use(j);
      }
    };
    double leaving = 0;
    for_each_exit([&](size_t j) { leaving += steps[j]; });
    for_each_exit([&](size_t j) {
      exits(j / kStrip, k)[j % kStrip] = steps[j] / leaving;
      has_exits_[j / kStrip] = true;
    });
    leaving_[k] = leaving;
  }

  // In `count` rows, steps into the panel's states from `from` on go straight on to their exits.
  void bypass(double* rows, size_t count, size_t from) {
    if (!any_enters(rows, count, from)) return;
    const auto pass_on = [&](size_t low, size_t high, size_t strip) {
      if (!has_exits_[strip]) return;
      kernels::add_strip_product(
          {rows + low, exits(strip, low), rows + strip * kStrip, count, high - low, stride_});
    };
    const auto in_panel = [&](size_t strip) {
      return strip * kStrip >= first_ && strip * kStrip < end_;
    };
    for (size_t high = end_, low = 0; high > from; high = low) {
      const size_t own = (high - 1) / kStrip;
      low = std::max(own * kStrip, from);
      for (size_t i = 0; i < count; ++i) bypass_within_strip(rows + i * stride_, low, high);
      for (size_t strip = first_ / kStrip; in_panel(strip); ++strip) {
        if (strip != own) pass_on(low, high, strip);
      }
    }
    for (size_t strip = 0; strip < strips_; ++strip) {
      if (!in_panel(strip)) pass_on(from, end_, strip);
    }
  }

  [[nodiscard]] bool any_enters(const double* rows, size_t count, size_t from) const {
    for (; count > 0; --count, rows += stride_) {
      if (std::any_of(rows + from, rows + end_, [](double step) { return step > 0; })) return true;
    }
    return false;
  }

  void bypass_within_strip(double* steps, size_t low, size_t high) {
    const size_t strip = low / kStrip;
    for (size_t k = high; k-- > low;) {
      const double entering = steps[k];
      const double* onward = exits(strip, k);
      for (size_t j = 0; j < kStrip; ++j) steps[strip * kStrip + j] += entering * onward[j];
    }
  }

  size_t states_;
  size_t strips_;
  size_t stride_;
  size_t depth_;
  // The start comes first, as one more row, and ends up as the chance of settling in each class.
  AlignedVector<double> matrix_;
  std::vector<double> leaving_;  // each state's chance of going elsewhere, when it was removed

  // The panel in hand: its states, and their exits, strip by strip.
  size_t first_ = 0;
  size_t end_ = 0;
  AlignedVector<double> exits_;
  std::vector<bool> has_exits_;
};

}  // namespace

void stationary_distribution(const Parameters& parameters, std::span<double> distribution) {
  Reduction(parameters).solve(distribution);
}

}  // namespace hmm
