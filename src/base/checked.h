// Size arithmetic that refuses to wrap, which matters most where size_t has 32 bits.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace hmm {

template <std::integral... Factors>
size_t checked_product(Factors... factors) {
  size_t product = 1;
  if ((__builtin_mul_overflow(product, factors, &product) || ...)) {
    fail(HMM_ERROR_LIMIT, "the job needs more memory than this machine can address");
  }
  return product;
}

// `what` is a plural noun: "states".
template <std::integral Count, std::integral Limit>
void check_limit(Count count, Limit limit, std::string_view what) {
  if (std::cmp_greater(count, limit)) {
    fail(HMM_ERROR_LIMIT, count, ' ', what, " are too many: the limit is ", limit);
  }
}

template <std::integral To, std::integral From>
To narrow(From value) {
  if (!std::in_range<To>(value)) fail(HMM_ERROR_LIMIT, "the size ", value, " is past the limit");
  return static_cast<To>(value);
}

constexpr size_t round_up(size_t value, size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace hmm
