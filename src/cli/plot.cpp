#include "cli/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "cli/strings.h"
#include "cli/svg.h"

namespace hmm::cli {
namespace {

// In pixels.
constexpr double kLeft = 100;
constexpr double kWidth = 860;
constexpr double kPageWidth = 1000;
constexpr double kGap = 30;

constexpr size_t kMostFeatures = 6;
constexpr size_t kMostSymbolRows = 20;
constexpr size_t kMostLegendEntries = 40;

// Okabe and Ito's colours, which the colour-blind can tell apart; then hues a golden angle apart.
std::string colour(size_t state) {
  constexpr std::array kColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                "#56b4e9", "#d55e00", "#f0e442", "#555555"};
  return state < kColours.size() ? kColours[state] : concat("hsl(", state * 137 % 360, ",55%,50%)");
}

// Round values that lie between low and high.
std::vector<double> ticks_between(double low, double high) {
  const double rough = (high - low) / 5;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough > 7 * power ? 10 : rough > 3 * power ? 5 : 2);
  std::vector<double> ticks;
  for (int index = 0; index < 10; ++index) {
    const double tick = (std::ceil(low / step) + index) * step;
    if (tick <= high) ticks.push_back(tick + 0.0);
  }
  return ticks;
}

class Plot {
 public:
  explicit Plot(const Decoding& decoding)
      : decoding_(&decoding),
        data_(decoding.data),
        steps_(data_->steps()),
        columns_(std::min(steps_, static_cast<size_t>(kWidth))) {}

  std::string draw() {
    draw_legend();
    if (data_->type == HMM_INT32) {
      draw_symbols();
    } else {
      for (size_t feature = 0; feature < std::min(data_->features, kMostFeatures); ++feature) {
        draw_values(feature, data_->features == 1 ? 240 : 120);
      }
    }
    draw_posteriors();
    draw_time_axis();
    return svg_.page(kPageWidth, top_);
  }

 private:
  [[nodiscard]] size_t first_step(size_t column) const {
    return static_cast<size_t>(uint64_t{column} * steps_ / columns_);
  }
  [[nodiscard]] double column_x(double column) const {
    return kLeft + kWidth * column / static_cast<double>(columns_);
  }
  [[nodiscard]] double step_x(double step) const {
    return kLeft + kWidth * step / static_cast<double>(steps_);
  }
  [[nodiscard]] size_t state(size_t step) const {
    return static_cast<size_t>(decoding_->states[step]);
  }

  void grid_line(double y, std::string_view label) {
    svg_.stroke(concat('M', kLeft, ' ', px(y), 'h', kWidth), "#e5e5e5", 1);
    svg_.text(kLeft - 8, y + 4, "end", label, 13);
  }

  // A mark is a vertical stroke, which is a dot where it has no length.
  void draw_marks(const std::map<size_t, std::string>& marks) {
    const double size = std::clamp(kWidth / static_cast<double>(columns_), 2.0, 7.0);
    for (const auto& [state, path] : marks) svg_.stroke(path, colour(state), size);
  }

  void end_panel(std::string_view title, double height) {
    svg_.text(kLeft, top_ - 6, "start", title);
    std::string frame = concat('M', kLeft, ' ', top_, 'h', kWidth, 'v', height, 'h', -kWidth, 'z');
    constexpr size_t kMostBorders = 100;
    for (size_t sequence = 1; sequence < data_->sequences() && data_->sequences() <= kMostBorders;
         ++sequence) {
      frame += concat('M', px(step_x(static_cast<double>(data_->start(sequence)))), ' ', top_, 'v',
                      height);
    }
    svg_.stroke(frame, "#666666", 1);
    top_ += height + kGap;
  }

  void draw_legend() {
    const std::vector<std::string>& names = decoding_->state_names;
    svg_.text(kLeft - 8, top_ + 4, "end", "state");
    double x = kLeft;
    for (size_t state = 0; state < std::min(names.size(), kMostLegendEntries); ++state) {
      constexpr size_t kMostBytes = 36;
      const double width =
          36 + 7.5 * static_cast<double>(std::min(names[state].size(), kMostBytes));
      if (x + width > kPageWidth) {
        x = kLeft;
        top_ += 20;
      }
      svg_.stroke(concat('M', px(x + 6), ' ', top_, "v0"), colour(state), 12);
      svg_.text(x + 17, top_ + 4, "start", names[state], kMostBytes);
      x += width;
    }
    top_ += kGap + 10;
  }

  void draw_values(size_t feature, double height) {
    const auto value = [&](size_t step) { return data_->values[step * data_->features + feature]; };
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (size_t step = 0; step < steps_; ++step) {
      low = std::fmin(low, value(step));
      high = std::fmax(high, value(step));
    }
    if (low > high) low = high = 0;
    const double margin = high > low ? (high - low) / 16 : std::max(1.0, std::abs(low) / 16);
    low -= margin;
    high += margin;
    const auto y = [&](double level) { return top_ + height * (high - level) / (high - low); };
    for (const double tick : ticks_between(low, high)) grid_line(y(tick), significant(tick, 10));

    std::string line;
    std::map<size_t, std::string> marks;
    for (size_t column = 0; column < columns_; ++column) {
      const std::string x = px(column_x(static_cast<double>(column) + 0.5));
      std::map<size_t, std::pair<double, double>> ranges;
      for (size_t step = first_step(column); step < first_step(column + 1); ++step) {
        if (std::isnan(value(step))) continue;
        auto& [least, most] =
            ranges.try_emplace(state(step), value(step), value(step)).first->second;
        least = std::min(least, value(step));
        most = std::max(most, value(step));
        if (columns_ < steps_) continue;
        const bool joined =
            !std::ranges::binary_search(data_->offsets, step) && !std::isnan(value(step - 1));
        line += concat(joined ? 'L' : 'M', x, ' ', px(y(value(step))));
      }
      for (const auto& [state, range] : ranges) {
        marks[state] += concat('M', x, ' ', px(y(range.first)), 'V', px(y(range.second)));
      }
    }
    svg_.stroke(line, "#bbbbbb", 1);
    draw_marks(marks);
    std::string title = data_->feature_names.empty() ? concat("value ", feature + 1)
                                                     : data_->feature_names[feature];
    if (feature + 1 == kMostFeatures && data_->features > kMostFeatures) {
      title += concat(" (and ", data_->features - kMostFeatures, " more, not drawn)");
    }
    end_panel(title, height);
  }

  // A row for each of the commonest symbols, and one for the others.
  void draw_symbols() {
    const Coded& symbols = data_->symbols;
    std::vector<size_t> counts(symbols.names.size());
    for (const int32_t code : symbols.codes) {
      if (code != HMM_MISSING) ++counts[static_cast<size_t>(code)];
    }
    std::vector<size_t> shown(counts.size());
    std::iota(shown.begin(), shown.end(), size_t{0});
    const bool too_many = shown.size() > kMostSymbolRows;
    if (too_many) {
      std::ranges::stable_sort(shown, std::greater(),
                               [&](size_t symbol) { return counts[symbol]; });
      shown.resize(kMostSymbolRows - 1);
    }
    constexpr double kRowHeight = 20;
    const auto y = [&](size_t row) { return top_ + kRowHeight * (static_cast<double>(row) + 0.5); };
    std::vector<size_t> rows(counts.size(), shown.size());
    for (size_t row = 0; row < shown.size(); ++row) {
      rows[shown[row]] = row;
      grid_line(y(row), symbols.names[shown[row]]);
    }
    if (too_many) grid_line(y(shown.size()), "(others)");

    std::map<size_t, std::string> marks;
    for (size_t column = 0; column < columns_; ++column) {
      std::map<size_t, std::map<size_t, size_t>> votes;  // By row, then by state.
      for (size_t step = first_step(column); step < first_step(column + 1); ++step) {
        const int32_t code = symbols.codes[step];
        if (code != HMM_MISSING) ++votes[rows[static_cast<size_t>(code)]][state(step)];
      }
      for (const auto& [row, states] : votes) {
        const auto winner =
            std::ranges::max_element(states, {}, [](auto vote) { return vote.second; });
        marks[winner->first] +=
            concat('M', px(column_x(static_cast<double>(column) + 0.5)), ' ', y(row) - 3, "v6");
      }
    }
    draw_marks(marks);
    end_panel("symbol", kRowHeight * static_cast<double>(shown.size() + (too_many ? 1 : 0)));
  }

  // Stacked, the first state at the bottom.
  void draw_posteriors() {
    constexpr double kHeight = 120;
    const size_t states = decoding_->state_names.size();
    std::map<size_t, std::string> bars;
    for (size_t column = 0; column < columns_; ++column) {
      const size_t first = first_step(column);
      const size_t count = first_step(column + 1) - first;
      double base = top_ + kHeight;
      for (size_t state = 0; state < states; ++state) {
        double sum = 0;
        for (size_t step = first; step < first + count; ++step)
          sum += decoding_->posteriors[step * states + state];
        const double next = base - kHeight * sum / static_cast<double>(count);
        if (px(next) != px(base)) {
          const std::string left = px(column_x(static_cast<double>(column)));
          bars[state] += concat('M', left, ' ', px(base), 'V', px(next), 'H',
                                px(column_x(static_cast<double>(column + 1))), 'V', px(base), 'z');
        }
        base = next;
      }
    }
    for (const auto& [state, path] : bars) svg_.fill(path, colour(state));
    for (const double level : {0.0, 0.5, 1.0})
      svg_.text(kLeft - 8, top_ + kHeight * (1 - level) + 4, "end", concat(level));
    end_panel("probability of each state", kHeight);
  }

  void draw_time_axis() {
    const double axis = top_ - kGap;
    std::set<size_t> marked{0};
    for (const double tick : ticks_between(0, static_cast<double>(steps_))) {
      // Round step numbers count from 1; a table's own times more often start on a round one.
      const double step = data_->times.empty() ? tick - 1 : tick;
      if (step > 0 && step < static_cast<double>(steps_)) marked.insert(static_cast<size_t>(step));
    }
    for (const size_t step : marked) {
      const double x = step_x(static_cast<double>(step) + 0.5);
      svg_.stroke(concat('M', px(x), ' ', axis, "v5"), "#666666", 1);
      svg_.text(x, axis + 18, "middle",
                data_->times.empty() ? concat(step + 1) : data_->times[step], 20);
    }
    const size_t sequences = data_->sequences();
    svg_.text(kLeft + kWidth / 2, axis + 38, "middle",
              data_->time_title +
                  (sequences > 1 ? concat(" (", sequences, " sequences, end to end)") : ""));
    top_ = axis + 50;
  }

  const Decoding* decoding_;
  const Dataset* data_;
  size_t steps_;
  size_t columns_;
  Svg svg_;
  double top_ = 20;  // Of what is drawn next.
};

}  // namespace

std::string draw_svg(const Decoding& decoding) {
  if (decoding.states.empty())
    fail(HMM_ERROR_DATA, decoding.data->name, ": it holds nothing to draw");
  return Plot(decoding).draw();
}

}  // namespace hmm::cli
