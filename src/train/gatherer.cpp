#include "train/gatherer.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

#include "emission/gaussian_layout.h"

namespace hmm {
namespace {

// The first sequence of each chunk, and the count. A chunk is long enough to fill the SIMD lanes
// with short sequences, and to outweigh the clearing and merging of its statistics.
std::vector<size_t> cut_chunks(const Shape& shape, Batch batch) {
  constexpr double kMostChunks = 256;
  const double symbol_cost = 128.0 * shape.symbols * shape.states;
  const double least_steps =
      std::max({(0x1p21 + symbol_cost) / step_cost(shape), 2048.0,
                static_cast<double>(batch.first(batch.count)) / kMostChunks});
  std::vector<size_t> cuts = {0};
  for (size_t next = 1; next < batch.count; ++next) {
    if (static_cast<double>(batch.first(next) - batch.first(cuts.back())) >= least_steps) {
      cuts.push_back(next);
    }
  }
  cuts.push_back(batch.count);
  return cuts;
}

}  // namespace

double step_cost(const Shape& shape) {
  constexpr double kOverhead = 128;
  const GaussianLayout layout(shape);
  const double states = shape.states;
  const double each = static_cast<double>(std::max(layout.covariance_size(), layout.features()));
  return kOverhead + states * states + static_cast<double>(layout.gaussians()) * each;
}

// Lends statistics to the chunks, and merges each once all the earlier ones are.
class Gatherer::OrderedMerge {
 public:
  explicit OrderedMerge(Gatherer& owner) : owner_(owner) {}

  Statistics lend() {
    std::unique_lock lock(lock_);
    if (owner_.spare_parts_.empty()) return Statistics(owner_.shape_);
    Statistics part = std::move(owner_.spare_parts_.back());
    owner_.spare_parts_.pop_back();
    lock.unlock();
    part.clear();
    return part;
  }

  void give_back(size_t chunk, Statistics part) {
    const std::scoped_lock lock(lock_);
    waiting_.emplace(chunk, std::move(part));
    while (auto next = waiting_.extract(merged_)) {
      owner_.total_.merge(next.mapped());
      owner_.spare_parts_.push_back(std::move(next.mapped()));
      ++merged_;
    }
  }

 private:
  Gatherer& owner_;
  std::mutex lock_;
  std::map<size_t, Statistics> waiting_;
  size_t merged_ = 0;
};

Gatherer::Gatherer(const Shape& shape, const Evidence& evidence, Monitor& monitor)
    : shape_(shape),
      evidence_(evidence),
      monitor_(monitor),
      cuts_(cut_chunks(shape, evidence.batch)),
      log_likelihoods_(evidence.batch.count),
      accumulators_(chunks()),
      total_(shape) {}

Accumulator& Gatherer::accumulator(size_t worker) {
  if (!accumulators_[worker])
    accumulators_[worker] = std::make_unique<Accumulator>(shape_, monitor_);
  return *accumulators_[worker];
}

const Statistics& Gatherer::gather(const Model& model, Pass pass, size_t threads) {
  if (pass == Pass::kBestPath) paths_.resize(evidence_.observations.steps);
  total_.clear();
  OrderedMerge merge(*this);
  monitor_.in_parallel(chunks(), threads, [&](size_t chunk, size_t worker) {
    if (pass == Pass::kScoreOnly || chunks() == 1) {
      gather_chunk(model, pass, chunk, accumulator(worker), total_);
      return;
    }
    Statistics part = merge.lend();
    gather_chunk(model, pass, chunk, accumulator(worker), part);
    merge.give_back(chunk, std::move(part));
  });
  require_possible(model, evidence_, log_likelihoods_.data(), accumulator(0).trellis());
  total_.steps = evidence_.observations.steps;
  total_.log_likelihood = std::accumulate(log_likelihoods_.begin(), log_likelihoods_.end(), 0.0);
  return total_;
}

void Gatherer::gather_chunk(const Model& model, Pass pass, size_t chunk, Accumulator& worker,
                            Statistics& part) {
  Evidence some = evidence_;
  some.batch = evidence_.batch.part(cuts_[chunk], cuts_[chunk + 1]);
  some.first_sequence = cuts_[chunk];
  double* results = log_likelihoods_.data() + cuts_[chunk];
  if (pass == Pass::kExpected) {
    worker.add_expected(model, some, part, results);
  } else if (pass == Pass::kScoreOnly) {
    forward(model, some, results, worker.trellis());
    monitor_.advance(some.batch.first(some.batch.count) - some.batch.first(0));
  } else {
    viterbi(model, some, paths_.data(), results, worker.trellis());
    // An impossible sequence has no path; it is reported when the pass ends.
    if (std::all_of(results, results + some.batch.count,
                    [](double x) { return std::isfinite(x); })) {
      worker.add_paths(model, some, paths_.data(), part);
    }
  }
}

}  // namespace hmm
