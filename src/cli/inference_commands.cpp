// hmm decode, hmm score and hmm posterior.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/checked.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/dataset.h"
#include "cli/models.h"
#include "cli/plot.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

struct Path {
  std::vector<int32_t> states;
  double log_probability = 0;
};

// A model with its data, and the library's calls on one sequence of it.
class Problem {
 public:
  explicit Problem(const InferenceJob& job)
      : model_(make<hmm_model>(hmm_model_load, job.model.c_str())),
        states_(names_of(model_.get(), HMM_STATE_NAMES)),
        data_(read_dataset(job.data, model_.get())) {}

  [[nodiscard]] const Dataset& data() const { return data_; }
  [[nodiscard]] const std::vector<std::string>& states() const { return states_; }
  [[nodiscard]] const std::vector<std::string>& csv_states() const { return csv_states_; }

  [[nodiscard]] std::vector<double> scores() const {
    std::vector<double> scores(data_.sequences());
    call(hmm_forward_batch, model_.get(), data_.type, data_.data(), data_.offsets.data(),
         data_.sequences(), scores.data(), workspace_.get());
    return scores;
  }

  [[nodiscard]] Path decode(size_t sequence, bool by_posterior) const {
    Path path{std::vector<int32_t>(data_.length(sequence))};
    if (by_posterior) {
      run(hmm_posterior_decode, sequence, path.states.data());
      run(hmm_path_log_probability, sequence, path.states.data(), &path.log_probability);
    } else {
      run(hmm_viterbi, sequence, path.states.data(), &path.log_probability);
    }
    return path;
  }

  [[nodiscard]] std::vector<Path> best_paths(size_t sequence, size_t wanted) const {
    const size_t length = data_.length(sequence);
    std::vector<int32_t> states(checked_product(length, wanted));
    std::vector<double> scores(wanted);
    size_t found = 0;
    run(hmm_best_paths, sequence, wanted, states.data(), scores.data(), &found);
    std::vector<Path> paths;
    paths.reserve(found);
    for (size_t rank = 0; rank < found; ++rank) {
      const int32_t* first = states.data() + rank * length;
      paths.push_back({{first, first + length}, scores[rank]});
    }
    return paths;
  }

  // Steps x states: a textbook table, or else the posteriors.
  [[nodiscard]] std::vector<double> rows(size_t sequence,
                                         std::optional<hmm_table_kind> table) const {
    std::vector<double> rows(checked_product(data_.length(sequence), states_.size()));
    if (table) {
      run([&](auto* model, auto... rest) { return hmm_table(model, *table, rest...); }, sequence,
          rows.data());
    } else {
      run(hmm_posteriors, sequence, rows.data(), nullptr);
    }
    return rows;
  }

 private:
  template <class Function, class... Results>
  void run(Function function, size_t sequence, Results... results) const {
    try {
      call(function, model_.get(), data_.type, data_.data(sequence), data_.length(sequence),
           results..., workspace_.get());
    } catch (const Error& error) {
      fail(error.status(), "the sequence at ", data_.place(data_.start(sequence)), ": ",
           error.what());
    }
  }

  Owned<hmm_model> model_;
  std::vector<std::string> states_;
  std::vector<std::string> csv_states_ = table_cells(states_, ',');
  Dataset data_;
  Owned<hmm_workspace> workspace_ = make<hmm_workspace>(hmm_workspace_create);
};

Output& begin_json(const Dataset& data, size_t sequence, Output& out) {
  return (out << R"({"sequence":)").json_string(data.sequence_name(sequence));
}

Output& print_time(const Dataset& data, size_t sequence, size_t step, char delimiter, Output& out) {
  if (data.times.empty()) return out << step + 1;
  return out << table_cell(data.time(sequence, step), delimiter);
}

void print_path(const Problem& problem, const InferenceJob& job, size_t sequence, const Path& path,
                size_t rank, Output& out) {
  const Dataset& data = problem.data();
  const auto name = [&](int32_t state) -> const std::string& {
    return problem.states()[static_cast<size_t>(state)];
  };
  if (job.format == Format::kJson) {
    (begin_json(data, sequence, out) << R"(,"log_probability":)").json_number(path.log_probability);
    (out << R"(,"states":)").json_array(path.states, [&](int32_t state) {
      out.json_string(name(state));
    });
    out << "}\n";
  } else if (job.format == Format::kCsv) {
    const std::string head = table_cell(data.sequence_name(sequence), ',') +
                             (job.best > 0 ? concat(',', rank + 1, ',') : ",");
    for (size_t step = 0; step < path.states.size(); ++step) {
      print_time(data, sequence, step, ',', out << head)
          << ',' << problem.csv_states()[static_cast<size_t>(path.states[step])] << '\n';
    }
  } else {
    if (job.best > 0) out << concat(path.log_probability, '\t');
    for (size_t step = 0; step < path.states.size(); ++step) {
      out << (step > 0 ? " " : "") << name(path.states[step]);
    }
    out << '\n';
  }
}

void print_rows(const InferenceJob& job, Output& out) {
  const Problem problem(job);
  const Dataset& data = problem.data();
  const size_t states = problem.states().size();
  const char delimiter = job.format == Format::kCsv ? ',' : '\t';
  if (job.format != Format::kJson) {
    out << "sequence" << delimiter << table_cell(data.time_title, delimiter);
    for (const std::string& state : problem.states())
      out << delimiter << table_cell(state, delimiter);
    out << '\n';
  }
  for (size_t sequence = 0; sequence < data.sequences(); ++sequence) {
    const std::vector<double> rows = problem.rows(sequence, job.table);
    const auto row = [&](size_t step) { return std::span(rows).subspan(step * states, states); };
    if (job.format == Format::kJson) {
      (begin_json(data, sequence, out) << R"(,"states":)").json_strings(problem.states());
      out << (job.table ? R"(,"table":[)" : R"(,"posteriors":[)");
      for (size_t step = 0; step < data.length(sequence); ++step) {
        (out << (step > 0 ? "," : "")).json_numbers(row(step));
      }
      out << "]}\n";
      continue;
    }
    const std::string name = table_cell(data.sequence_name(sequence), delimiter);
    for (size_t step = 0; step < data.length(sequence); ++step) {
      print_time(data, sequence, step, delimiter, out << name << delimiter);
      for (const double value : row(step)) {
        out << delimiter;
        job.format == Format::kCsv ? out.exact(value) : out.fixed(value, 6);
      }
      out << '\n';
    }
  }
}

}  // namespace

void decode(const InferenceJob& job, Output& out) {
  if (!job.plot.empty()) check_output_path(job.plot, std::array{job.model, job.data.path});
  const Problem problem(job);
  const Dataset& data = problem.data();
  if (job.format == Format::kCsv) {
    out << (job.best > 0 ? "sequence,rank," : "sequence,") << table_cell(data.time_title, ',')
        << ",state\n";
  }
  Decoding drawn{.data = &data, .state_names = problem.states()};
  for (size_t sequence = 0; sequence < data.sequences(); ++sequence) {
    const std::vector<Path> paths = job.best > 0
                                        ? problem.best_paths(sequence, job.best)
                                        : std::vector{problem.decode(sequence, job.by_posterior)};
    for (size_t rank = 0; rank < paths.size(); ++rank) {
      print_path(problem, job, sequence, paths[rank], rank, out);
    }
    if (job.plot.empty()) continue;
    drawn.states.insert(drawn.states.end(), paths[0].states.begin(), paths[0].states.end());
    const std::vector<double> posteriors = problem.rows(sequence, std::nullopt);
    drawn.posteriors.insert(drawn.posteriors.end(), posteriors.begin(), posteriors.end());
  }
  if (!job.plot.empty()) replace_file(job.plot, draw_svg(drawn));
}

void score(const InferenceJob& job, Output& out) {
  if (job.table) return print_rows(job, out);
  const Problem problem(job);
  const Dataset& data = problem.data();
  std::vector<double> scores = problem.scores();
  if (job.total) scores = {std::reduce(scores.begin(), scores.end())};
  if (job.format == Format::kCsv) out << "log_likelihood,sequence,steps\n";
  for (size_t sequence = 0; sequence < scores.size(); ++sequence) {
    const double score = scores[sequence];
    const std::string name = job.total ? "all" : data.sequence_name(sequence);
    const size_t steps = job.total ? data.steps() : data.length(sequence);
    if (job.format == Format::kJson) {
      (out << R"({"log_likelihood":)").json_number(score);
      (out << R"(,"sequence":)").json_string(name) << R"(,"steps":)" << steps << "}\n";
    } else if (job.format == Format::kCsv) {
      out << exact(score) << ',' << table_cell(name, ',') << ',' << steps << '\n';
    } else {
      out << significant(score, 12);
      // A density is no probability, and below this one would print as 0.
      constexpr double kSmallestShown = -700;
      if (data.type == HMM_INT32 && (score > kSmallestShown || std::isinf(score))) {
        out << "\tprobability " << significant(std::exp(score), 6);
      }
      if (!job.total && !data.sequence_names.empty()) out << "\tsequence " << printable(name);
      out << '\n';
    }
  }
}

void posterior(const InferenceJob& job, Output& out) { print_rows(job, out); }

}  // namespace hmm::cli
