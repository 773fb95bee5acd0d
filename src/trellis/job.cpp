#include "trellis/job.h"

#include <cmath>
#include <cstdint>

namespace hmm {
namespace {

// Values in one table of a block, and at most in one of a tile.
constexpr size_t kBlockValues = size_t{16} * 1024;
constexpr size_t kTileValues = size_t{256} * 1024;

size_t at_least_root(size_t steps, size_t length) {
  return round_up(std::max(steps, static_cast<size_t>(std::sqrt(static_cast<double>(length)))), 8);
}

}  // namespace

ScoreRows Job::logs(Span span, double* memo) const {
  if (scratch.poll) scratch.poll();
  if (table) return table->logs.from(span.first);
  while (scratch.identity.size() < span.steps) {
    scratch.identity.push_back(static_cast<int32_t>(scratch.identity.size()));
  }
  double* rows = scratch.logs.reserve(span.steps * chain.stride());
  source.write_logs(span.first, span.steps, rows, memo);
  return {rows, scratch.identity.data()};
}

size_t Job::block_steps() const {
  return std::clamp<size_t>(kBlockValues / chain.stride(), 128, 1024);
}

size_t Job::long_block_steps(size_t length) const {
  const size_t stride = chain.stride();
  const size_t steps =
      stride <= 16 ? 2048 : std::clamp<size_t>(4 * kTileValues / stride, 128, 1024);
  return at_least_root(steps, length);
}

size_t Job::sum_block_steps(size_t length) const {
  return chain.sparse_for_sums() ? at_least_root(block_steps(), length) : long_block_steps(length);
}

size_t Job::tile_end(Batch batch, size_t from) const {
  constexpr size_t kFewest = 8;
  constexpr size_t kMost = 1024;
  const size_t limit = std::clamp<size_t>(kTileValues / chain.stride(), 512, 16384);
  const size_t enough = block_steps();
  size_t end = from;
  for (size_t steps = 0; end < batch.count && end - from < kMost; ++end) {
    const size_t count = end - from;
    if (steps >= enough && count >= kFewest && count % 4 == 0) break;
    if (batch.length(end) > limit / 4 || steps + batch.length(end) > limit) break;
    steps += batch.length(end);
  }
  return end;
}

std::span<Piece> Job::pieces(Batch tile) const {
  if (scratch.pieces.size() < tile.count) scratch.pieces.resize(tile.count);
  for (size_t i = 0; i < tile.count; ++i) {
    scratch.pieces[i] = {tile.first(i) - tile.first(0), tile.length(i)};
  }
  return {scratch.pieces.data(), tile.count};
}

}  // namespace hmm
