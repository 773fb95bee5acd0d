#include "train/kmeans.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/aligned.h"
#include "base/pick.h"
#include "kernels/densities.h"
#include "kernels/rows.h"

namespace hmm {
namespace {

// Calls use(point, its squared distance from each centre). Those are the scores of Gaussians with
// a scale of 1 and no constant.
template <class Use>
void for_distances(const Points& points, const Points& centres, const Use& use) {
  constexpr size_t kRows = 64;
  const size_t width = row_stride(centres.count());
  AlignedVector<double> means(points.features * width);
  for (size_t i = 0; i < centres.values.size(); ++i) {
    means[i % points.features * width + i / points.features] = centres.values[i];
  }
  const AlignedVector<double> ones(means.size(), 1.0);
  const AlignedVector<double> zeros(means.size());
  const kernels::DiagonalTable table{points.features, width,        means.data(), ones.data(),
                                     zeros.data(),    zeros.data(), zeros.data()};
  AlignedVector<double> distances(kRows * width);
  for (size_t first = 0; first < points.count(); first += kRows) {
    const size_t rows = std::min(kRows, points.count() - first);
    kernels::score_diagonal(table, points.row(first).data(), rows, distances.data());
    for (size_t row = 0; row < rows; ++row) {
      use(first + row, std::span<const double>(&distances[row * width], centres.count()));
    }
  }
}

// Moves each centre to the mean of its points, as far as it has any.
void recentre(const Points& points, std::span<const int32_t> clusters, Points& centres) {
  std::vector<double> sums(centres.values.size());
  std::vector<double> counts(sums.size());
  for (size_t point = 0; point < clusters.size(); ++point) {
    if (clusters[point] < 0) continue;
    const std::span<const double> row = points.row(point);
    for (size_t i = 0, at = clusters[point] * row.size(); i < row.size(); ++i, ++at) {
      if (std::isnan(row[i])) continue;
      sums[at] += row[i];
      ++counts[at];
    }
  }
  for (size_t at = 0; at < sums.size(); ++at) {
    if (counts[at] > 0) centres.values[at] = sums[at] / counts[at];
  }
}

class Seeder {
 public:
  Seeder(const Points& points, Random& random)
      : points_(points),
        random_(random),
        distances_(points.count(), std::numeric_limits<double>::infinity()) {}

  void add(std::span<const double> centre) {
    for_distances(points_, {points_.features, {centre.begin(), centre.end()}},
                  [&](size_t point, std::span<const double> to) {
                    distances_[point] = std::min(distances_[point], to[0]);
                  });
    seeded_ = true;
  }

  // Of a few points drawn by their squared distance from the centres so far, the one that leaves
  // the least sum of them.
  std::vector<double> propose() {
    constexpr size_t kTrials = 4;
    const bool any_far = seeded_ && std::ranges::max(distances_) > 0;
    Points trials{points_.features, {}};
    for (size_t trial = 0; trial < (any_far ? kTrials : 1); ++trial) {
      const size_t drawn = any_far ? pick(distances_, random_) : random_.below(points_.count());
      for (const double x : points_.row(drawn)) trials.values.push_back(std::isnan(x) ? 0 : x);
    }
    std::vector<double> sums(trials.count());
    for_distances(points_, trials, [&](size_t point, std::span<const double> to) {
      for (size_t i = 0; i < to.size(); ++i) sums[i] += std::min(distances_[point], to[i]);
    });
    const std::span<const double> best = trials.row(std::ranges::min_element(sums) - sums.begin());
    return {best.begin(), best.end()};
  }

 private:
  const Points& points_;
  Random& random_;
  std::vector<double> distances_;
  bool seeded_ = false;
};

Points seed_centres(const Points& points, size_t clusters, std::span<const int32_t> known,
                    Random& random) {
  Points centres{points.features, std::vector<double>(clusters * points.features)};
  recentre(points, known, centres);
  std::vector<bool> placed(clusters);
  for (const int32_t which : known) {
    if (which >= 0) placed[which] = true;
  }
  Seeder seeder(points, random);
  for (size_t which = 0; which < clusters; ++which) {
    if (placed[which]) seeder.add(centres.row(which));
  }
  for (size_t which = 0; which < clusters; ++which) {
    if (placed[which]) continue;
    std::ranges::copy(seeder.propose(), &centres.values[which * points.features]);
    seeder.add(centres.row(which));
  }
  return centres;
}

}  // namespace

std::vector<int32_t> nearest(const Points& points, const Points& centres) {
  std::vector<int32_t> clusters(points.count());
  for_distances(points, centres, [&](size_t point, std::span<const double> to) {
    clusters[point] = static_cast<int32_t>(std::ranges::min_element(to) - to.begin());
  });
  return clusters;
}

std::vector<int32_t> cluster(const Points& points, size_t clusters, size_t rounds,
                             std::span<const int32_t> known, Random& random) {
  if (points.count() == 0) return {};
  Points centres = seed_centres(points, clusters, known, random);
  std::vector<int32_t> before;
  for (size_t round = 0;; ++round) {
    std::vector<int32_t> found = nearest(points, centres);
    for (size_t point = 0; point < known.size(); ++point) {
      if (known[point] >= 0) found[point] = known[point];
    }
    if (round == rounds || found == before) return found;
    recentre(points, found, centres);
    before = std::move(found);
  }
}

}  // namespace hmm
