#include "emission/categorical.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/aligned.h"
#include "base/error.h"
#include "base/lazy.h"
#include "base/log_math.h"
#include "base/pick.h"

namespace hmm {
namespace {

// Its tables have a row for each symbol, after one for HMM_MISSING.
class Categorical final : public Emission {
 public:
  Categorical(const Shape& shape, std::span<const double> probabilities)
      : probabilities_(probabilities),
        states_(shape.states),
        symbols_(shape.symbols),
        stride_(row_stride(states_)),
        logs_(checked_product(symbols_ + 1, stride_), kLogZero),
        scaled_(logs_.size()),
        shifts_(symbols_ + 1) {
    std::fill_n(logs_.begin(), states_, 0.0);
    std::fill_n(scaled_.begin(), states_, 1.0);
    for (size_t symbol = 0; symbol < symbols_; ++symbol) fill_rows(symbol);
  }

  [[nodiscard]] std::optional<BadObservation> check(const Observations& data) const override {
    if (data.type != HMM_INT32) {
      fail(HMM_ERROR_ARGUMENT, "a categorical model takes symbols, as HMM_INT32, or score rows");
    }
    const std::span symbols(static_cast<const int32_t*>(data.data), data.steps);
    const auto is_bad = [limit = static_cast<uint32_t>(symbols_)](int32_t symbol) {
      return static_cast<uint32_t>(symbol) + 1 > limit;
    };
    uint32_t any = 0;  // A loop without an exit is vectorised.
    for (const int32_t symbol : symbols) any |= is_bad(symbol) ? 1 : 0;
    if (any == 0) return std::nullopt;
    const auto bad = std::ranges::find_if(symbols, is_bad);
    return BadObservation{
        static_cast<size_t>(bad - symbols.begin()),
        concat("the symbol ", *bad, " is out of range: the model's are 0 to ", symbols_ - 1)};
  }

  [[nodiscard]] std::optional<SymbolRows> look_up(const Observations& data) const override {
    const auto* symbols = static_cast<const int32_t*>(data.data);
    return SymbolRows{{&logs_[stride_], symbols},
                      {&scaled_[stride_], symbols, &shifts_[1], has_tiny_}};
  }

  void score(const Observations& data, double* rows, double* /*memo*/,
             double* /*scratch*/) const override {
    const ScoreRows logs = look_up(data)->logs;
    for (size_t t = 0; t < data.steps; ++t) {
      std::copy_n(logs.row(t, stride_), stride_, rows + t * stride_);
    }
  }

  void sample(size_t state, Random& random, double* values) const override {
    const RowPicker& picker = picker_.get([&] { return RowPicker(probabilities_, symbols_); });
    values[0] = static_cast<double>(picker.pick(state, random));
  }

 private:
  void fill_rows(size_t symbol) {
    double* logs = &logs_[(symbol + 1) * stride_];
    double* scaled = &scaled_[(symbol + 1) * stride_];
    for (size_t i = 0; i < states_; ++i) scaled[i] = probabilities_[i * symbols_ + symbol];
    const double top = *std::max_element(scaled, scaled + states_);
    if (top == 0) return;
    shifts_[symbol + 1] = std::log(top);
    for (size_t i = 0; i < states_; ++i) {
      if (scaled[i] == 0) continue;
      logs[i] = std::log(scaled[i]);
      scaled[i] /= top;
      has_tiny_ = has_tiny_ || scaled[i] < kTiny;
    }
  }

  std::span<const double> probabilities_;
  size_t states_;
  size_t symbols_;
  size_t stride_;
  AlignedVector<double> logs_;
  AlignedVector<double> scaled_;
  std::vector<double> shifts_;
  bool has_tiny_ = false;
  Lazy<RowPicker> picker_;
};

}  // namespace

std::unique_ptr<Emission> make_categorical(const Shape& shape,
                                           std::span<const double> probabilities) {
  return std::make_unique<Categorical>(shape, probabilities);
}

}  // namespace hmm
