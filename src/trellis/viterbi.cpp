#include "trellis/viterbi.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/log_math.h"
#include "trellis/viterbi_step.h"

namespace hmm {
namespace {

constexpr size_t kWorthSplitting = 256;  // steps

ViterbiTables run_pieces(const Job& job, Span span, std::span<Piece> pieces) {
  const Chain& chain = job.chain;
  const size_t values = round_up(span.steps, 2) * chain.stride();
  double* memory = job.scratch.blocks.reserve(2 * values);
  const ViterbiTables tables{memory, memory + values};
  if (chain.sparse_for_viterbi()) {
    sparse_viterbi(chain.incoming_terms(), job.logs(span), pieces, tables);
  } else {
    dense_viterbi(chain.log_matrix(), job.logs(span), pieces, tables);
  }
  return tables;
}

void trace_pieces(const Chain& chain, const ViterbiTables& tables, std::span<Piece> pieces,
                  int32_t* path) {
  if (!chain.sparse_for_viterbi()) return dense_trace(chain.log_transposed(), tables, pieces, path);
  for (const Piece& piece : pieces) {
    if (piece.steps == 0 || piece.skipped) continue;
    trace_back(chain, tables.delta + piece.first * chain.stride(), piece.steps - 1,
               path + piece.first);
  }
}

int32_t best_state(const Chain& chain, const ViterbiTables& tables, size_t step) {
  const double* row = tables.delta + step * chain.stride();
  return static_cast<int32_t>(std::max_element(row, row + chain.states()) - row);
}

// Traces one long piece as four at once, three of them from a guess. The true path is then followed
// into each of those until it meets the guessed one.
void trace_alone(const Chain& chain, const ViterbiTables& tables, size_t steps, int32_t* path) {
  auto parts = Piece{0, steps}.quarters();
  for (const Piece& part : std::span(parts).first(parts.size() - 1)) {
    if (part.steps > 0) path[part.last()] = best_state(chain, tables, part.last());
  }
  trace_pieces(chain, tables, parts, path);
  for (size_t k = parts.size() - 1; k-- > 0;) {
    for (size_t t = parts[k + 1].first; t-- > parts[k].first;) {
      const int32_t state = best_predecessor(chain, tables.delta + t * chain.stride(), path[t + 1]);
      if (std::exchange(path[t], state) == state) break;
    }
  }
}

// Sets the last state of a piece that ends its sequence, and returns the path's score.
double stop(const Chain& chain, const ViterbiTables& tables, Piece& piece, int32_t* path) {
  if (piece.steps == 0) return 0;
  const BestState best = best_stop(chain, tables.delta + piece.last() * chain.stride());
  path[piece.last()] = best.state;
  piece.skipped = best.score == kLogZero;
  return best.score;
}

void decode_tile(const Job& job, Batch tile, int32_t* paths, double* scores) {
  const Span span = span_of(tile);
  const std::span<Piece> pieces = job.pieces(tile);
  for (Piece& piece : pieces) piece.entry = job.chain.log_start();
  const ViterbiTables tables = run_pieces(job, span, pieces);
  for (Piece& piece : pieces) *scores++ = stop(job.chain, tables, piece, paths + span.first);
  if (pieces.size() == 1 && span.steps >= kWorthSplitting && !pieces[0].skipped) {
    return trace_alone(job.chain, tables, span.steps, paths + span.first);
  }
  trace_pieces(job.chain, tables, pieces, paths + span.first);
}

// Each block is traced at once from the best state a little way past its end, by when the best
// paths have nearly always merged. The way back checks each such guess, and runs a block again
// from its checkpoint if the guess was wrong.
class LongDecoder {
 public:
  LongDecoder(const Job& job, Span sequence, int32_t* paths)
      : job_(job),
        chain_(job.chain),
        stride_(chain_.stride()),
        sequence_(sequence),
        paths_(paths),
        block_steps_(job.long_block_steps(sequence.steps)),
        blocks_(sequence.blocks(block_steps_)),
        checkpoints_(job.scratch.checkpoints.reserve(blocks_ * 2 * stride_)) {}

  double run() const {
    std::copy_n(chain_.log_start(), stride_, entry(0));
    for (size_t b = 0; b + 1 < blocks_; ++b) {
      if (!guess(b)) return kLogZero;
    }
    const Span span = sequence_.block(blocks_ - 1, block_steps_);
    Piece piece{0, span.steps, entry(blocks_ - 1)};
    const ViterbiTables tables = run_pieces(job_, span, {&piece, 1});
    const double score = stop(chain_, tables, piece, paths_ + span.first);
    if (score == kLogZero) return kLogZero;
    trace_alone(chain_, tables, span.steps, paths_ + span.first);
    for (size_t b = blocks_ - 1; b-- > 0;) correct(b);
    return score;
  }

 private:
  static constexpr size_t kBlocksToALookAhead = 32;

  // The arrivals at a block's first step, and the scores of its last.
  [[nodiscard]] double* entry(size_t b) const { return checkpoints_ + 2 * b * stride_; }
  [[nodiscard]] double* exit(size_t b) const { return entry(b) + stride_; }

  // Returns false if no path gets through.
  [[nodiscard]] bool guess(size_t b) const {
    Span span = sequence_.block(b, block_steps_);
    span.steps +=
        std::min(block_steps_ / kBlocksToALookAhead, sequence_.block(b + 1, block_steps_).steps);
    Piece piece{0, span.steps, entry(b)};
    const ViterbiTables tables = run_pieces(job_, span, {&piece, 1});
    std::copy_n(tables.delta + (block_steps_ - 1) * stride_, stride_, exit(b));
    std::copy_n(tables.arrivals + block_steps_ * stride_, stride_, entry(b + 1));
    const int32_t best = best_state(chain_, tables, piece.last());
    if (tables.delta[piece.last() * stride_ + best] == kLogZero) return false;
    paths_[span.first + piece.last()] = best;
    trace_alone(chain_, tables, span.steps, paths_ + span.first);
    return true;
  }

  void correct(size_t b) const {
    const Span span = sequence_.block(b, block_steps_);
    int32_t* last = paths_ + span.first + span.steps - 1;
    const int32_t state = best_predecessor(chain_, exit(b), last[1]);
    if (*last == state) return;
    *last = state;
    Piece piece{0, span.steps, entry(b)};
    trace_alone(chain_, run_pieces(job_, span, {&piece, 1}), span.steps, paths_ + span.first);
  }

  const Job& job_;
  const Chain& chain_;
  size_t stride_;
  Span sequence_;
  int32_t* paths_;
  size_t block_steps_;
  size_t blocks_;
  double* checkpoints_;
};

class ScoresWithoutExcess final : public ScoreSource {
 public:
  explicit ScoresWithoutExcess(const Job& job) : job_(job) {}

  void write_logs(size_t first, size_t steps, double* rows, double* memo) const override {
    job_.source.write_logs(first, steps, rows, memo);
    const size_t stride = job_.chain.stride();
    for (double* row = rows; row < rows + steps * stride; row += stride) {
      const double excess = excess_of(row, stride);
      for (size_t j = 0; j < stride; ++j) row[j] -= excess;
    }
  }

 private:
  const Job& job_;
};

void decode(const Job& job, Batch batch, int32_t* paths, double* scores) {
  job.split(
      batch, [&](Batch tile, size_t index) { decode_tile(job, tile, paths, scores + index); },
      [&](Span sequence, size_t index) {
        scores[index] = LongDecoder(job, sequence, paths).run();
      });
}

}  // namespace

void viterbi(const Job& job, Batch batch, int32_t* paths, double* log_probabilities) {
  // A score this large resolves no better than 1e-6, and may owe its size to one wild outlier.
  constexpr double kSwamped = 0x1p32;
  decode(job, batch, paths, log_probabilities);
  for (size_t i = 0; i < batch.count; ++i) {
    if (log_probabilities[i] == kLogZero) {
      std::fill_n(paths + batch.first(i), batch.length(i), -1);
    } else if (std::abs(log_probabilities[i]) > kSwamped) {
      const ScoresWithoutExcess scores(job);
      double score = 0;
      decode(Job(job.chain, scores, job.scratch), batch.part(i, i + 1), paths, &score);
    }
  }
}

}  // namespace hmm
