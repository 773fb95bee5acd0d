#include "trellis/parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "kernels/wide_number.h"

namespace hmm {
namespace {

constexpr size_t kFewestToSplit = 384;  // steps
constexpr double kRounding = 0x1p-46;

bool should_split(const Job& job, std::span<const Piece> pieces) {
  return pieces.size() == 1 && pieces[0].steps >= kFewestToSplit && job.guessing.is_worth_a_try();
}

// The steps to mend before the next comparison.
size_t next_stretch(size_t done, const Piece& part) {
  return std::min(std::max<size_t>(16, done / 2), part.steps - done);
}

double sum_of(const double* row, size_t stride) { return std::accumulate(row, row + stride, 0.0); }

// guessed / exact, if that is the same for every state.
std::optional<double> common_ratio(const double* guessed, const double* exact, size_t stride) {
  const double ratio = sum_of(guessed, stride) / sum_of(exact, stride);
  for (size_t j = 0; j < stride; ++j) {
    if (!(std::abs(exact[j] * ratio - guessed[j]) <= kRounding * guessed[j])) return std::nullopt;
  }
  return ratio;
}

// Returns the steps that it ran again. Leaves the part as if it had followed the step before it.
size_t mend_forward(const Job& job, const Guard& guard, const ScoreRows& scores, Piece& part,
                    const ForwardTables& tables, double* guessed) {
  const size_t stride = job.chain.stride();
  size_t done = 0;
  while (done < part.steps && !part.skipped) {
    Piece stretch{part.first + done - 1, next_stretch(done, part) + 1};
    double* last = tables.alpha + stretch.last() * stride;
    std::copy_n(last, stride, guessed);
    for (double& scale : std::span(tables.scales + stretch.first + 1, stretch.steps - 1)) {
      part.doublings -= WideNumber::from_plain(scale).exponent - 1;
      scale = 1;
    }
    scaled_forward(job.chain.matrix(), guard, scores, {&stretch, 1}, tables);
    done += stretch.steps - 1;
    part.doublings += stretch.doublings;
    part.skipped = stretch.skipped;
    if (const auto ratio = part.skipped ? std::nullopt : common_ratio(guessed, last, stride)) {
      std::copy_n(guessed, stride, last);
      tables.scales[stretch.last()] *= *ratio;
      part.doublings += std::log2(*ratio);
      break;
    }
  }
  return done;
}

// Both recurrences keep the posteriors summing to 1, so rows that are in proportion are equal.
size_t mend_backward(const Job& job, const ScoreRows& scores, const Piece& part,
                     const ForwardTables& forward, const BackwardTables& tables, double* guessed) {
  const size_t stride = job.chain.stride();
  size_t done = 0;
  while (done < part.steps) {
    const size_t steps = next_stretch(done, part);
    done += steps;
    Piece stretch{part.first + part.steps - done, steps + 1};
    const double* first = tables.ratios + stretch.first * stride;
    std::copy_n(first, stride, guessed);
    scaled_backward(job.chain.transposed(), scores, {&stretch, 1}, forward, tables);
    if (common_ratio(guessed, first, stride)) break;
  }
  return done;
}

// A row that favours no state, and room for one more.
double* even_row(const Job& job) {
  double* rows = job.scratch.seam.reserve(2 * job.chain.stride());
  std::fill_n(rows, job.chain.stride(), kScaledTop);
  return rows;
}

}  // namespace

void forward_in_parts(const Job& job, const Guard& guard, const ScoreRows& scores,
                      std::span<Piece> pieces, const ForwardTables& tables) {
  const PackedMatrix& matrix = job.chain.matrix();
  if (!should_split(job, pieces)) return scaled_forward(matrix, guard, scores, pieces, tables);
  Piece& whole = pieces[0];
  double* rows = even_row(job);
  auto parts = whole.quarters();
  for (Piece& part : parts) part.entry = &part == parts.data() ? whole.entry : rows;
  scaled_forward(matrix, guard, scores, parts, tables);
  if (std::ranges::any_of(parts, &Piece::skipped)) {  // The fault may lie with a guess.
    job.guessing.record(false);
    std::fill_n(tables.scales + whole.first, whole.steps, 1.0);
    return scaled_forward(matrix, guard, scores, pieces, tables);
  }
  size_t mended = 0;
  whole.doublings += parts[0].doublings;
  for (size_t k = 1; k < parts.size() && !whole.skipped; ++k) {
    mended += mend_forward(job, guard, scores, parts[k], tables, rows + matrix.stride);
    whole.doublings += parts[k].doublings;
    whole.skipped = parts[k].skipped;
  }
  job.guessing.record(2 * mended < whole.steps);
}

void backward_in_parts(const Job& job, const ScoreRows& scores, std::span<Piece> pieces,
                       const ForwardTables& forward, const BackwardTables& tables) {
  const PackedMatrix& matrix = job.chain.transposed();
  if (!should_split(job, pieces)) return scaled_backward(matrix, scores, pieces, forward, tables);
  const Piece& whole = pieces[0];
  double* rows = even_row(job);
  auto parts = whole.quarters();
  for (Piece& part : parts) {
    const double total = sum_of(forward.alpha + part.last() * matrix.stride, matrix.stride);
    part.entry = &part == &parts.back() ? whole.entry : rows;
    part.entry_factor = &part == &parts.back() ? whole.entry_factor : 1 / (kScaledTop * total);
  }
  scaled_backward(matrix, scores, parts, forward, tables);
  size_t mended = 0;
  for (size_t k = parts.size() - 1; k-- > 0;) {
    mended += mend_backward(job, scores, parts[k], forward, tables, rows + matrix.stride);
  }
  job.guessing.record(2 * mended < whole.steps);
}

}  // namespace hmm
