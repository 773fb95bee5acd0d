#include "cli/describe.h"

#include <algorithm>
#include <span>

#include "cli/models.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

using Names = std::vector<std::string>;

void print_matrix(const std::string& title, const Names& rows, const Names& columns,
                  std::span<const double> values, Output& out) {
  if (values.empty()) return;
  constexpr size_t kMostRows = 24;
  constexpr size_t kMostColumns = 12;
  const size_t shown = std::min(columns.size(), kMostColumns);
  std::vector<Names> cells{{title}};
  cells[0].insert(cells[0].end(), columns.data(), columns.data() + shown);
  if (shown < columns.size()) cells[0].push_back(concat("(", columns.size() - shown, " more)"));
  for (size_t row = 0; row < std::min(rows.size(), kMostRows); ++row) {
    Names& line = cells.emplace_back(Names{"  " + rows[row]});
    for (const double value : values.subspan(row * columns.size(), shown)) {
      line.push_back(significant(value, 5));
    }
  }
  if (rows.size() > kMostRows) cells.push_back({concat("  (", rows.size() - kMostRows, " more)")});
  print_aligned(out << '\n', cells);
}

// "a b" for each a of `outer` and b of `inner`.
Names pairs(const Names& outer, const Names& inner) {
  Names names;
  for (const std::string& first : outer) {
    for (const std::string& second : inner) names.push_back(concat(first, ' ', second));
  }
  return names;
}

void print_gaussians(const hmm_model* model, const Names& states, const Names& features,
                     Output& out) {
  const hmm_shape shape = shape_of(model);
  Names owners = states;
  const bool mixture = shape.family == HMM_GAUSSIAN_MIXTURE;
  if (mixture) {
    Names components;
    for (size_t number = 0; number < shape.components; ++number)
      components.push_back(concat('#', number));
    print_matrix("weights", states, components, parameter_of(model, HMM_WEIGHTS), out);
    owners = pairs(states, components);
  }
  print_matrix("means", owners, features, parameter_of(model, HMM_MEANS), out);
  const std::vector<double> spread = parameter_of(model, HMM_COVARIANCES);
  if (shape.covariance == HMM_COVARIANCE_DIAGONAL) {
    print_matrix("variances", owners, features, spread, out);
  } else if (shape.covariance == HMM_COVARIANCE_SPHERICAL) {
    print_matrix("variances", owners, {"all"}, spread, out);
  } else {
    if (shape.covariance == HMM_COVARIANCE_TIED) owners = mixture ? states : Names{"all"};
    print_matrix("covariances", pairs(owners, features), features, spread, out);
  }
}

// Graphviz reads backslashes and HTML entities inside a label.
std::string dot_label(std::string_view text) {
  std::string label = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') label += '\\';
    label += c == '&' ? "&amp;" : std::string(1, c == '\n' ? ' ' : c);
  }
  return label += '"';
}

}  // namespace

void print_parameters(const hmm_model* model, Output& out) {
  const Names states = names_of(model, HMM_STATE_NAMES);
  const Names features = names_of(model, HMM_FEATURE_NAMES);
  Names rows{"start", "long run"};
  std::vector<double> shares = parameter_of(model, HMM_START);
  shares.resize(2 * states.size());
  call(hmm_stationary, model, shares.data() + states.size());
  const std::vector<double> end = parameter_of(model, HMM_END);
  if (!end.empty()) rows.emplace_back("stop");
  shares.insert(shares.end(), end.begin(), end.end());

  print_matrix("states", rows, states, shares, out);
  print_matrix("transitions", states, states, parameter_of(model, HMM_TRANSITIONS), out);
  print_matrix("emissions", states, names_of(model, HMM_SYMBOL_NAMES),
               parameter_of(model, HMM_EMISSIONS), out);
  print_matrix("rates", states, features, parameter_of(model, HMM_RATES), out);
  if (!parameter_of(model, HMM_MEANS).empty()) print_gaussians(model, states, features, out);
}

void print_dot(const hmm_model* model, Output& out) {
  const Names states = names_of(model, HMM_STATE_NAMES);
  const std::vector<double> start = parameter_of(model, HMM_START);
  const std::vector<double> transitions = parameter_of(model, HMM_TRANSITIONS);
  const std::vector<double> end = parameter_of(model, HMM_END);
  const auto edge = [&](const std::string& from, const std::string& to, double probability) {
    if (probability == 0) return;
    out << concat("  ", from, " -> ", to, " [label=\" ", significant(probability, 3),
                  " \", penwidth=", fixed(0.5 + 2.5 * probability, 2), "];\n");
  };
  out << "digraph hmm {\n  rankdir=LR;\n"
         "  node [fontname=\"sans-serif\", style=filled, fillcolor=\"#e8f0fa\"];\n"
         "  edge [fontname=\"sans-serif\", fontsize=10, color=\"#555555\"];\n"
         "  start [shape=plaintext, style=\"\"];\n";
  if (!end.empty()) out << "  stop [shape=plaintext, style=\"\"];\n";
  for (size_t from = 0; from < states.size(); ++from) {
    const std::string node = concat('s', from);
    out << "  " << node << " [label=" << dot_label(states[from]) << "];\n";
    edge("start", node, start[from]);
    for (size_t to = 0; to < states.size(); ++to) {
      edge(node, concat('s', to), transitions[from * states.size() + to]);
    }
    if (!end.empty()) edge(node, "stop", end[from]);
  }
  out << "}\n";
}

}  // namespace hmm::cli
