// A slot of its own for each of a fixed set of keys, found with one small load and no branch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/table.h"

namespace hmm {

// Hash and displace (Belazzougui, Botelho and Dietzfelbinger 2009): keys fall into small buckets,
// and each bucket stores the pilot that sends its keys to free slots. Any other key gets some slot
// too, so the caller keeps a check beside each value.
class PerfectHash {
 public:
  PerfectHash() = default;
  // The keys are distinct, and their high 32 bits are well mixed.
  explicit PerfectHash(std::span<const uint64_t> keys);

  [[nodiscard]] size_t slots() const { return slots_; }
  [[nodiscard]] size_t slot(uint64_t key) const {
    return displace(key, pilots_[scale(key, pilots_.size())]);
  }

  // Whether slot() stays below slots() for every key.
  [[nodiscard]] bool is_sound() const {
    return slots_ > 0 && !pilots_.empty() && pilots_.size() <= UINT32_MAX;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & slots_ & pilots_;
  }

 private:
  static size_t scale(uint64_t hash, size_t range) {
    return static_cast<size_t>((hash >> 32U) * range >> 32U);
  }
  [[nodiscard]] size_t displace(uint64_t key, uint64_t pilot) const {
    return scale((key ^ (pilot * 0xD6E8FEB86659FD93U)) * 0x9E3779B97F4A7C15U, slots_);
  }
  bool place(std::span<const uint64_t> keys);

  uint32_t slots_ = 0;
  Table<uint16_t> pilots_;
};

}  // namespace hmm
