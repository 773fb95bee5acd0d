// hmm fit.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/checked.h"
#include "cli/commands.h"
#include "cli/dataset.h"
#include "cli/describe.h"
#include "cli/models.h"
#include "cli/progress_bar.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

struct Fitted {
  Owned<hmm_model> model;
  Owned<hmm_report> report;  // Null if it was counted.
  hmm_fit_summary summary{.size = sizeof summary};
};

std::pair<uint32_t, uint32_t> state_range(const std::string& text, size_t labelled) {
  if (text.empty() && labelled == 0) {
    fail(HMM_ERROR_ARGUMENT, "give --states, or data with a state column, or a model with --from");
  }
  auto fewest = static_cast<uint32_t>(labelled);
  const char* end = text.data() + text.size();
  const char* rest = std::from_chars(text.data(), end, fewest).ptr;
  uint32_t most = fewest;
  if (rest + 1 < end && *rest == '-') rest = std::from_chars(rest + 1, end, most).ptr;
  if (rest != end || fewest == 0 || most < fewest) {
    fail(HMM_ERROR_ARGUMENT, "--states takes a number or a range such as 2-6, not ", quote(text));
  }
  check_limit(most, size_t{HMM_MAX_STATES}, "states");
  if (fewest < labelled) {
    fail(HMM_ERROR_ARGUMENT, "--states is ", text, ", but the state column names ", labelled);
  }
  return {fewest, most};
}

// Puts the names in order (1, 2, 10, a, b), so that the model does not depend on which came first.
void sort_names(Coded& coded) {
  std::vector<std::string> sorted = coded.names;
  const auto key = [](const std::string& name) {
    return std::pair(parse_number(name, DecimalMark::kPoint).value_or(HUGE_VAL),
                     std::string_view(name));
  };
  std::ranges::sort(sorted, {}, key);
  std::vector<int32_t> numbers;
  numbers.reserve(sorted.size());
  for (const std::string& name : coded.names) {
    numbers.push_back(static_cast<int32_t>(std::ranges::lower_bound(sorted, key(name), {}, key) -
                                           sorted.begin()));
  }
  coded.renumber(numbers, std::move(sorted));
}

void set_names(hmm_builder* builder, hmm_names which, const std::vector<std::string>& names) {
  StringBatch batch;
  for (const std::string& name : names) batch.add(name);
  if (names.empty()) return;
  call(hmm_builder_set_names, builder, which, batch.text.data(), batch.offsets.data(),
       batch.size());
}

void make_left_to_right(hmm_builder* builder, size_t states) {
  std::vector<double> start(states);
  std::vector<double> steps(states * states);
  start[0] = 1;
  for (size_t state = 0; state < states; ++state) {
    steps[state * states + state] = steps[state * states + std::min(state + 1, states - 1)] = 1;
  }
  call(hmm_builder_set, builder, HMM_ALLOWED_START, start.data(), start.size());
  call(hmm_builder_set, builder, HMM_ALLOWED_TRANSITIONS, steps.data(), steps.size());
}

Owned<hmm_builder> new_builder(const FitJob& job, const Dataset& data, uint32_t states) {
  const hmm_family family = *job.family;
  const hmm_shape shape{
      .size = sizeof shape,
      .family = family,
      .covariance = job.covariance.value_or(HMM_COVARIANCE_DIAGONAL),
      .states = states,
      .symbols = narrow<uint32_t>(data.symbols.names.size()),
      .features = narrow<uint32_t>(data.features),
      .components = family == HMM_GAUSSIAN_MIXTURE ? job.components.value_or(2) : 1};
  auto builder = make<hmm_builder>(hmm_builder_create, &shape);
  std::vector<std::string> state_names = data.states.names;
  for (size_t number = 0; !state_names.empty() && state_names.size() < states; ++number) {
    const std::string name = concat("unlabelled", number);
    if (std::ranges::count(state_names, name) == 0) state_names.push_back(name);
  }
  set_names(builder.get(), HMM_STATE_NAMES, state_names);
  if (family == HMM_CATEGORICAL) {
    set_names(builder.get(), HMM_SYMBOL_NAMES, data.symbols.names);
  } else {
    set_names(builder.get(), HMM_FEATURE_NAMES, data.feature_names);
  }
  return builder;
}

// "emissions" stands for all the arrays of the model's family.
uint32_t frozen_arrays(const FitJob& job, const hmm_model* model) {
  uint32_t frozen = 0;
  for (const hmm_parameter asked : job.frozen) {
    uint32_t held = 0;
    for (hmm_parameter each = asked; each <= (asked == HMM_EMISSIONS ? HMM_WEIGHTS : asked);
         ++each) {
      if (!parameter_of(model, each).empty()) held |= 1U << each;
    }
    if (held == 0) fail(HMM_ERROR_ARGUMENT, "--freeze names an array that ", job.start, " lacks");
    frozen |= held;
  }
  return frozen;
}

Fitted fit_one(const FitJob& job, const Dataset& data, hmm_builder* builder, uint32_t states,
               uint32_t frozen = 0) {
  if (job.left_to_right) make_left_to_right(builder, states);
  ProgressBar bar(concat(states, " states"), "log-likelihood");
  hmm_fit_options options = bar.attached_to(job.options);
  options.start_prior = options.transition_prior = options.emission_prior = job.smoothing;
  options.frozen = frozen;
  const std::vector<int32_t>& labels = data.states.codes;
  const int32_t* known = labels.empty() ? nullptr : labels.data();

  Fitted fitted;
  if (known != nullptr && std::ranges::count(labels, HMM_MISSING) == 0) {
    fitted.model = make<hmm_model>(hmm_count, builder, data.type, data.data(), data.offsets.data(),
                                   data.sequences(), known, &options);
    std::vector<double> scores(data.sequences());
    call(hmm_forward_batch, fitted.model.get(), data.type, data.data(), data.offsets.data(),
         data.sequences(), scores.data(), nullptr);
    fitted.summary.log_likelihood = std::reduce(scores.begin(), scores.end());
    return fitted;
  }
  hmm_model* model = nullptr;
  hmm_report* report = nullptr;
  call(hmm_fit, builder, data.type, data.data(), data.offsets.data(), data.sequences(), known,
       &options, &model, &report);
  fitted.model.reset(model);
  fitted.report.reset(report);
  call(hmm_report_get, report, &fitted.summary);
  return fitted;
}

void check_data(const Dataset& data) {
  if (data.steps() == 0) fail(HMM_ERROR_DATA, data.name, ": it holds no data");
  if (data.steps() > 1 && data.steps() == data.sequences()) {
    fail(HMM_ERROR_DATA, data.name, ": each line is a sequence of one step, which shows no ",
         "transitions; give --layout table for a step a line, or --characters for a step a "
         "character");
  }
}

std::vector<Fitted> fit_from_model(const FitJob& job, Dataset& data) {
  const auto start = load_model(job.start);
  data = read_dataset(job.data, start.get());
  check_data(data);
  std::vector<std::string> states = names_of(start.get(), HMM_STATE_NAMES);
  std::vector<int32_t> numbers;
  for (const std::string& name : data.states.names) {
    const auto found = std::ranges::find(states, name);
    if (found == states.end())
      fail(HMM_ERROR_DATA, data.name, ": the model has no state ", quote(name));
    numbers.push_back(static_cast<int32_t>(found - states.begin()));
  }
  data.states.renumber(numbers, states);
  std::vector<Fitted> fits;
  fits.push_back(fit_one(job, data, make<hmm_builder>(hmm_builder_from_model, start.get()).get(),
                         static_cast<uint32_t>(states.size()), frozen_arrays(job, start.get())));
  return fits;
}

void check_family(const FitJob& job) {
  const auto require = [](bool holds, std::string_view message) {
    if (!holds) fail(HMM_ERROR_ARGUMENT, message);
  };
  const bool is_mixture = job.family == HMM_GAUSSIAN_MIXTURE;
  require(job.family.has_value(), "give --emission categorical, poisson, gaussian or gmm");
  require(!job.components || is_mixture, "--components is for --emission gmm");
  require(!job.covariance || is_mixture || job.family == HMM_GAUSSIAN,
          "--covariance is for --emission gaussian and gmm");
  require(!job.unknown_symbol || job.family == HMM_CATEGORICAL,
          "--unknown is for --emission categorical");
}

std::vector<Fitted> fit_new(const FitJob& job, Dataset& data) {
  check_family(job);
  data = read_dataset(job.data, job.family == HMM_CATEGORICAL);
  check_data(data);
  if (job.family == HMM_POISSON) check_counts(data);
  sort_names(data.symbols);
  sort_names(data.states);
  if (job.unknown_symbol && std::ranges::count(data.symbols.names, "<unk>") == 0) {
    data.symbols.names.emplace_back("<unk>");
  }
  const auto [fewest, most] = state_range(job.states, data.states.names.size());
  const std::vector<int32_t>& labels = data.states.codes;
  if (!labels.empty() && std::ranges::count(labels, HMM_MISSING) == 0 &&
      most > data.states.names.size()) {
    fail(HMM_ERROR_ARGUMENT, "--states is ", job.states, ", but the state column gives every step ",
         "one of ", data.states.names.size(), " states; leave out the option or the column");
  }
  std::vector<Fitted> fits;
  for (uint32_t states = fewest; states <= most; ++states) {
    fits.push_back(fit_one(job, data, new_builder(job, data, states).get(), states));
  }
  return fits;
}

std::string stop_text(const Fitted& fitted) {
  if (!fitted.report) return "counted";
  return fitted.summary.stop_reason == HMM_STOP_CONVERGED ? "converged" : "iteration limit";
}

std::vector<std::string> starved_states(const Fitted& fitted) {
  const std::vector<std::string> names = names_of(fitted.model.get(), HMM_STATE_NAMES);
  std::vector<std::string> starved;
  for (const int32_t state :
       std::span(fitted.summary.starved_states, fitted.summary.starved_count)) {
    starved.push_back(names[static_cast<size_t>(state)]);
  }
  return starved;
}

void print_text(const std::vector<Fitted>& fits, const Fitted& best, Output& out) {
  std::vector<std::vector<std::string>> rows{{"states", "log-likelihood"}};
  if (best.report) rows[0].insert(rows[0].end(), {"parameters", "AIC", "BIC", "iterations"});
  rows[0].emplace_back("end");
  for (const Fitted& fitted : fits) {
    const hmm_fit_summary& summary = fitted.summary;
    auto& row = rows.emplace_back(
        std::vector{concat(shape_of(fitted.model.get()).states), fixed(summary.log_likelihood, 5)});
    if (fitted.report) {
      row.insert(row.end(), {concat(summary.free_parameters), fixed(summary.aic, 2),
                             fixed(summary.bic, 2), concat(summary.history_length - 1)});
    }
    row.push_back(stop_text(fitted));
    if (fits.size() > 1 && &fitted == &best) row.emplace_back("<- lowest BIC, saved");
  }
  print_aligned(out, rows);
  print_parameters(best.model.get(), out);
}

void print_json(const std::vector<Fitted>& fits, const Fitted& best, Output& out) {
  out.json_array(fits, [&](const Fitted& fitted) {
    const hmm_fit_summary& summary = fitted.summary;
    out << R"({"states":)" << size_t{shape_of(fitted.model.get()).states} << R"(,"saved":)"
        << (&fitted == &best ? "true" : "false");
    (out << R"(,"log_likelihood":)").json_number(summary.log_likelihood);
    (out << R"(,"end":)").json_string(stop_text(fitted));
    if (fitted.report) {
      out << R"(,"parameters":)" << concat(summary.free_parameters);
      (out << R"(,"aic":)").json_number(summary.aic);
      (out << R"(,"bic":)").json_number(summary.bic);
      (out << R"(,"starved":)").json_strings(starved_states(fitted));
      (out << R"(,"history":)").json_numbers({summary.history, summary.history_length});
    }
    out << '}';
  }) << '\n';
}

}  // namespace

void fit(const FitJob& job, Output& out) {
  check_model_output(job.output, std::array{job.data.path});
  Dataset data;
  const std::vector<Fitted> fits =
      job.start.empty() ? fit_new(job, data) : fit_from_model(job, data);
  const Fitted& best =
      *std::ranges::min_element(fits, {}, [](const Fitted& fitted) { return fitted.summary.bic; });
  save_model(best.model.get(), job.output);

  tell(concat("fitted ", data.steps(), " steps in ", data.sequences(),
              data.sequences() == 1 ? " sequence" : " sequences"));
  const bool learnt_start = !job.left_to_right && std::ranges::count(job.frozen, HMM_START) == 0;
  if (data.sequences() == 1 && job.smoothing == 0 && learnt_start) {
    tell("one sequence makes its first state certain; for use on others, give --smoothing 1");
  }
  if (best.report && best.summary.stop_reason != HMM_STOP_CONVERGED) {
    tell("the fit had not converged at the iteration limit; --iterations raises it");
  }
  if (best.summary.starved_count > 0) {
    tell("states with too little data to learn from: " + join(starved_states(best), ", "));
  }
  (job.format == Format::kJson ? print_json : print_text)(fits, best, out);
}

}  // namespace hmm::cli
