#include "lexicon/perfect_hash.h"

#include <doctest/doctest.h>

#include <set>
#include <vector>

#include "base/random.h"
#include "support/errors.h"

namespace hmm {

TEST_CASE("a perfect hash gives each key its own slot and wastes few") {
  Random random(1);
  for (const size_t count : {0, 1, 2, 7, 100, 30000}) {
    std::vector<uint64_t> keys(count);
    for (uint64_t& key : keys) key = random.bits();
    const PerfectHash hash(keys);
    std::set<size_t> slots;
    for (const uint64_t key : keys) slots.insert(hash.slot(key));
    CHECK(slots.size() == count);
    slots.insert({hash.slot(0), hash.slot(UINT64_MAX)});
    CHECK(*slots.rbegin() < hash.slots());
    CHECK(hash.slots() <= count + count / 20 + 1);
  }
}

TEST_CASE("a perfect hash refuses repeated keys") {
  test::check_fails(HMM_ERROR_INTERNAL, "not distinct",
                    [] { return PerfectHash(std::vector<uint64_t>{5, 5}); });
}

}  // namespace hmm
