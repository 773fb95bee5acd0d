#include "lexicon/perfect_hash.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace hmm {

PerfectHash::PerfectHash(std::span<const uint64_t> keys) {
  // With 2% of the slots spare, a failure is rare. Only repeated keys fail every time.
  for (size_t spare = keys.size() / 50 + 1; spare <= keys.size() * 4 + 64; spare *= 2) {
    slots_ = narrow<uint32_t>(keys.size() + spare);
    if (place(keys)) return;
  }
  fail(HMM_ERROR_INTERNAL, "the keys of a perfect hash are not distinct");
}

bool PerfectHash::place(std::span<const uint64_t> keys) {
  constexpr size_t kKeysPerBucket = 5;
  std::vector<std::vector<uint64_t>> buckets(keys.size() / kKeysPerBucket + 1);
  for (const uint64_t key : keys) buckets[scale(key, buckets.size())].push_back(key);

  // Large buckets are the hardest to place, so they go while the table is empty.
  std::vector<size_t> order(buckets.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return buckets[i].size(); });

  std::vector<bool> taken(slots_);
  const auto try_pilot = [&](const std::vector<uint64_t>& bucket, uint16_t pilot) {
    size_t placed = 0;
    for (; placed < bucket.size() && !taken[displace(bucket[placed], pilot)]; ++placed) {
      taken[displace(bucket[placed], pilot)] = true;
    }
    if (placed == bucket.size()) return true;
    while (placed > 0) taken[displace(bucket[--placed], pilot)] = false;
    return false;
  };

  AlignedVector<uint16_t> pilots(buckets.size());
  for (const size_t bucket : order) {
    while (!try_pilot(buckets[bucket], pilots[bucket])) {
      if (++pilots[bucket] == 0) return false;
    }
  }
  pilots_ = Table<uint16_t>(std::move(pilots));
  return true;
}

}  // namespace hmm
