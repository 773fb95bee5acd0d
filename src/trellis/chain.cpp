#include "trellis/chain.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "base/log_math.h"
#include "kernels/wide_number.h"

namespace hmm {
namespace {

std::vector<double> logs_of(std::span<const double> values) {
  std::vector<double> logs(values.size());
  std::ranges::transform(values, logs.begin(),
                         [](double value) { return value > 0 ? std::log(value) : kLogZero; });
  return logs;
}

// Lowers weights so that no row sums to more than 1. A whole number keeps ties as ties.
std::vector<double> lowered(std::span<const double> logs, size_t width) {
  double top = kLogZero;
  for (size_t first = 0; first < logs.size(); first += width) {
    top = std::max(top, std::ceil(log_sum(logs.subspan(first, width))));
  }
  std::vector<double> result(logs.begin(), logs.end());
  for (double& log : result) log -= top == kLogZero ? 0 : top;
  return result;
}

AlignedVector<double> wide_row_of(const AlignedVector<double>& logs) {
  AlignedVector<double> row(2 * logs.size());
  for (size_t i = 0; i < logs.size(); ++i) {
    WideNumber::from_log(logs[i]).store(row.data(), logs.size(), i);
  }
  return row;
}

template <class Convert>
DenseMatrix matrix_of(const Edges& edges, const Convert& convert) {
  DenseMatrix matrix(edges.states(), convert(kLogZero));
  for (size_t state = 0; state < edges.states(); ++state) {
    for (const auto& edge : edges.of(state))
      matrix.at(state, edge.other) = convert(edge.log_weight);
  }
  return matrix;
}

DenseMatrix transpose(const DenseMatrix& matrix) {
  DenseMatrix result = matrix;
  for (size_t i = 0; i < matrix.stride; ++i) {
    for (size_t j = 0; j < matrix.stride; ++j) result.at(j, i) = matrix.row(i)[j];
  }
  return result;
}

}  // namespace

Chain Chain::from_probabilities(std::span<const double> start, std::span<const double> transitions,
                                std::span<const double> end) {
  return {logs_of(start), logs_of(transitions), logs_of(end)};
}

Chain Chain::from_log_weights(std::span<const double> start, std::span<const double> transitions,
                              std::span<const double> end) {
  const size_t states = start.size();
  return {lowered(start, states), lowered(transitions, states), lowered(end, states)};
}

Chain::Chain(std::span<const double> log_start, std::span<const double> log_transitions,
             std::span<const double> log_end)
    : outgoing_(log_transitions, log_start.size()),
      log_start_(row_stride(log_start.size()), kLogZero),
      log_end_(log_start_),
      forms_(std::make_unique<Forms>()) {
  for (size_t i = 0; i < states(); ++i) {
    log_start_[i] = log_start[i];
    log_end_[i] = log_end.empty() ? 0 : log_end[i];
  }
  for (const double log : log_end_) end_.push_back(std::exp(log));
  wide_start_ = wide_row_of(log_start_);
  wide_end_ = wide_row_of(log_end_);
  find_small_weights();
  choose_kernels();
}

void Chain::find_small_weights() {
  const double log_tiny = std::log(kTiny);
  floors_.resize(stride());
  for (const auto& edge : outgoing_.all()) {
    has_tiny_ = has_tiny_ || edge.log_weight < log_tiny;
    floors_[edge.other] = kTiny;  // A state that nothing leads to is rightly predicted as 0.
  }
  if (allows_every_step() && !has_tiny_) floors_.clear();
}

// Costs are in units of one vector of the dense matrix.
void Chain::choose_kernels() {
  if (states() <= 8 || 4 * outgoing_.all().size() > states() * states()) return;
  const size_t groups = stride() / 8;
  const size_t dense = groups * round_up(states(), 4);
  const size_t terms = incoming_terms().count();
  sparse_for_viterbi_ = 2 * terms + 4 * groups < dense;
  // This favours the wide kernel, as the scaled one often has to give up on a sparse chain.
  sparse_for_sums_ = 5 * terms + 32 * groups < dense;
}

const Edges& Chain::incoming() const {
  return forms_->incoming.get([&] { return outgoing_.reversed(); });
}

const Terms& Chain::outgoing_terms() const {
  return forms_->outgoing_terms.get([&] { return Terms(outgoing_); });
}

const Terms& Chain::incoming_terms() const {
  return forms_->incoming_terms.get([&] { return Terms(incoming()); });
}

const DenseMatrix& Chain::plain_matrix() const {
  return forms_->plain_matrix.get(
      [&] { return matrix_of(outgoing_, [](double log) { return std::exp(log); }); });
}

const PackedMatrix& Chain::matrix() const {
  return forms_->matrix.get([&] { return PackedMatrix(plain_matrix()); });
}

const PackedMatrix& Chain::transposed() const {
  return forms_->transposed.get([&] { return PackedMatrix(transpose(plain_matrix())); });
}

const PackedMatrix& Chain::log_matrix() const {
  return forms_->log_matrix.get(
      [&] { return PackedMatrix(matrix_of(outgoing_, std::identity())); });
}

const DenseMatrix& Chain::log_transposed() const {
  return forms_->log_transposed.get(
      [&] { return transpose(matrix_of(outgoing_, std::identity())); });
}

}  // namespace hmm
