// hmm sample.
#include <algorithm>

#include "base/checked.h"
#include "base/fields.h"
#include "base/random.h"
#include "cli/commands.h"
#include "cli/models.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

class Sampler {
 public:
  Sampler(const hmm_model* model, size_t length, char delimiter)
      : model_(model),
        delimiter_(delimiter),
        discrete_(shape_of(model).family == HMM_CATEGORICAL),
        state_names_(names_of(model, HMM_STATE_NAMES)),
        symbol_names_(names_of(model, HMM_SYMBOL_NAMES)),
        titles_(discrete_ ? std::vector<std::string>{"symbol"}
                          : names_of(model, HMM_FEATURE_NAMES)),
        states_(length),
        symbols_(discrete_ ? length : 0),
        values_(discrete_ ? 0 : checked_product(length, titles_.size())) {
    if (discrete_ || hmm_model_name(model, HMM_FEATURE_NAMES, 0) != nullptr) return;
    for (std::string& title : titles_)
      title.insert(0, "x");  // A header of numbers would read as data.
  }

  // Whether print_line() writes what can be read back.
  [[nodiscard]] bool suits_lines() const {
    return discrete_ && std::ranges::all_of(symbol_names_, [](const std::string& name) {
             return split_at_blanks(name) == std::vector<std::string_view>{name};
           });
  }

  void draw(uint64_t seed) {
    void* data = discrete_ ? static_cast<void*>(symbols_.data()) : values_.data();
    call(hmm_sample, model_, seed, states_.size(), states_.data(),
         discrete_ ? HMM_INT32 : HMM_FLOAT64, data, &steps_);
  }

  void print_line(Output& out) const {
    for (size_t step = 0; step < steps_; ++step) out << (step > 0 ? " " : "") << symbol(step);
    out << '\n';
  }

  void print_json(Output& out) const {
    out << R"({"states":[)";
    for (size_t step = 0; step < steps_; ++step)
      (out << (step > 0 ? "," : "")).json_string(state(step));
    out << R"(],"observations":[)";
    for (size_t step = 0; step < steps_; ++step) {
      out << (step > 0 ? "," : "");
      discrete_ ? out.json_string(symbol(step)) : out.json_numbers(values(step));
    }
    out << "]}\n";
  }

  void print_header(bool with_states, Output& out) const {
    out << "sequence";
    for (const std::string& title : titles_) out << delimiter_ << table_cell(title, delimiter_);
    out << (with_states ? concat(delimiter_, "state\n") : "\n");
  }

  void print_rows(size_t sequence, bool with_states, Output& out) const {
    for (size_t step = 0; step < steps_; ++step) {
      out << sequence + 1;
      if (discrete_) {
        out << delimiter_ << symbol_cells_[static_cast<size_t>(symbols_[step])];
      } else {
        for (const double value : values(step)) (out << delimiter_).exact(value);
      }
      if (with_states) out << delimiter_ << state_cells_[static_cast<size_t>(states_[step])];
      out << '\n';
    }
  }

 private:
  [[nodiscard]] const std::string& state(size_t step) const {
    return state_names_[static_cast<size_t>(states_[step])];
  }
  [[nodiscard]] const std::string& symbol(size_t step) const {
    return symbol_names_[static_cast<size_t>(symbols_[step])];
  }
  [[nodiscard]] std::span<const double> values(size_t step) const {
    return std::span(values_).subspan(step * titles_.size(), titles_.size());
  }

  const hmm_model* model_;
  char delimiter_;
  bool discrete_;
  std::vector<std::string> state_names_;
  std::vector<std::string> symbol_names_;
  std::vector<std::string> state_cells_ = table_cells(state_names_, delimiter_);
  std::vector<std::string> symbol_cells_ = table_cells(symbol_names_, delimiter_);
  std::vector<std::string> titles_;
  std::vector<int32_t> states_;
  std::vector<int32_t> symbols_;
  std::vector<double> values_;
  size_t steps_ = 0;
};

}  // namespace

void sample(const SampleJob& job, Output& out) {
  check_limit(job.length, size_t{HMM_MAX_STEPS}, "steps");
  const auto model = make<hmm_model>(hmm_model_load, job.model.c_str());
  Sampler sampler(model.get(), job.length, job.format == Format::kCsv ? ',' : '\t');
  const bool json = job.format == Format::kJson;
  const bool table =
      !json && (job.format == Format::kCsv || job.with_states || !sampler.suits_lines());
  if (table) sampler.print_header(job.with_states, out);

  Random seeds(job.seed);
  for (size_t sequence = 0; sequence < job.count; ++sequence) {
    sampler.draw(seeds.bits());
    if (table) {
      sampler.print_rows(sequence, job.with_states, out);
    } else if (json) {
      sampler.print_json(out);
    } else {
      sampler.print_line(out);
    }
  }
}

}  // namespace hmm::cli
