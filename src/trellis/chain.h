// The hidden part of a model: start, transition and stop weights, in each form that a kernel needs.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/aligned.h"
#include "base/lazy.h"
#include "kernels/dense.h"
#include "kernels/edges.h"
#include "kernels/terms.h"

namespace hmm {

// Immutable. The larger forms are made when they are first used. Rows have `stride()` values.
class Chain {
 public:
  // `transitions` is row-major. Without `end`, a sequence may stop anywhere at no cost.
  static Chain from_probabilities(std::span<const double> start,
                                  std::span<const double> transitions, std::span<const double> end);

  // For scores that are not probabilities; -infinity forbids. Each array is lowered by a constant,
  // which changes no path's rank and no posterior.
  static Chain from_log_weights(std::span<const double> start, std::span<const double> transitions,
                                std::span<const double> end);

  [[nodiscard]] size_t states() const { return outgoing_.states(); }
  [[nodiscard]] size_t stride() const { return log_start_.size(); }

  [[nodiscard]] const double* log_start() const { return log_start_.data(); }
  [[nodiscard]] const double* wide_start() const { return wide_start_.data(); }
  [[nodiscard]] const double* log_end() const { return log_end_.data(); }
  [[nodiscard]] const double* wide_end() const { return wide_end_.data(); }
  [[nodiscard]] const double* end() const { return end_.data(); }

  [[nodiscard]] const Edges& outgoing() const { return outgoing_; }
  [[nodiscard]] const Edges& incoming() const;
  [[nodiscard]] const Terms& outgoing_terms() const;
  [[nodiscard]] const Terms& incoming_terms() const;

  [[nodiscard]] const DenseMatrix& plain_matrix() const;
  [[nodiscard]] const PackedMatrix& matrix() const;
  [[nodiscard]] const PackedMatrix& transposed() const;
  [[nodiscard]] const PackedMatrix& log_matrix() const;
  [[nodiscard]] const DenseMatrix& log_transposed() const;

  // Whether terms cost less than the dense matrix.
  [[nodiscard]] bool sparse_for_viterbi() const { return sparse_for_viterbi_; }
  [[nodiscard]] bool sparse_for_sums() const { return sparse_for_sums_; }

  [[nodiscard]] bool allows_every_step() const {
    return outgoing_.all().size() == states() * states();
  }

  // Whether an allowed step has less than kTiny.
  [[nodiscard]] bool has_tiny() const { return has_tiny_; }

  // For a Guard: null if every step has at least kTiny.
  [[nodiscard]] const double* floors() const { return floors_.empty() ? nullptr : floors_.data(); }

 private:
  struct Forms {
    Lazy<Edges> incoming;
    Lazy<Terms> outgoing_terms, incoming_terms;
    Lazy<DenseMatrix> plain_matrix, log_transposed;
    Lazy<PackedMatrix> matrix, transposed, log_matrix;
  };

  // No row of weights sums to more than 1, nor does a stop weigh more.
  Chain(std::span<const double> log_start, std::span<const double> log_transitions,
        std::span<const double> log_end);

  void find_small_weights();
  void choose_kernels();

  Edges outgoing_;
  AlignedVector<double> log_start_, wide_start_, log_end_, wide_end_, end_, floors_;
  std::unique_ptr<Forms> forms_;
  bool has_tiny_ = false;
  bool sparse_for_viterbi_ = false;
  bool sparse_for_sums_ = false;
};

}  // namespace hmm
