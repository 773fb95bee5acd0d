// Seeded chains and scores of the kinds that take different kernels.
#pragma once

#include "base/random.h"
#include "capi/handles.h"
#include "model/model.h"
#include "oracle/plain_hmm.h"

namespace hmm::test {

enum class Topology { kFull, kWithZeros, kWithTinySteps, kLeftToRight, kBanded, kScattered };
inline constexpr Topology kTopologies[] = {Topology::kFull,          Topology::kWithZeros,
                                           Topology::kWithTinySteps, Topology::kLeftToRight,
                                           Topology::kBanded,        Topology::kScattered};

enum class Contrast { kMild, kWithZeros, kPeaked, kRareOutliers };
inline constexpr Contrast kContrasts[] = {Contrast::kMild, Contrast::kWithZeros, Contrast::kPeaked,
                                          Contrast::kRareOutliers};

PlainChain random_chain(size_t states, Topology topology, bool with_end, Random& random);
Values random_scores(size_t states, size_t steps, Contrast contrast, Random& random);

// A categorical model, or one for score rows if `emissions` is empty.
Parameters parameters_of(const PlainChain& chain, const Values& emissions = {});
hmm_model handle_of(const Parameters& parameters);

}  // namespace hmm::test
