// The instruction sets that kernels are compiled for. Include it before any Highway header.
#pragma once

// Kernels keep arrays of vectors, which the scalable targets do not allow, and 32-bit NEON has no
// doubles. The other x86 targets would add code and no speed.
#if defined(__x86_64__) || defined(__i386__)
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#elif defined(__aarch64__)
#define HWY_DISABLED_TARGETS (HWY_NEON - 1)
// Every such processor has NEON. Its variant with AES adds nothing, and clang cannot build arrays
// of its vectors.
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_SCALAR))
#endif

// For a loop over an array of vectors, which stays in registers only if the loop is unrolled.
#define HMM_UNROLL _Pragma("GCC unroll 16")

namespace hmm {

// The name of the instruction set in use.
const char* simd_target();

}  // namespace hmm
