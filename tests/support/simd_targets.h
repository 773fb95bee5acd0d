// Runs a test on each instruction set that both the library and the processor have.
#pragma once

#include <doctest/doctest.h>

#include <string>

// Only the scanner is compiled for it; the other kernels take the next best.
#define HWY_WANT_AVX3_DL
#include "kernels/simd.h"
// The list of targets comes first.
#include <hwy/targets.h>

namespace hmm::test {

template <class Body>
void for_each_simd_target(const Body& body) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target == HWY_AVX3_DL ? target | HWY_AVX3 : target);
    const std::string name = hwy::TargetName(target);
    INFO("target: ", name);
    REQUIRE(name.starts_with(simd_target()));
    body();
  }
}

}  // namespace hmm::test
