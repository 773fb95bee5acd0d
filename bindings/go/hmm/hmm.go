// Package hmm binds libhmm: hidden Markov models, Chinese word segmentation and part-of-speech
// tagging.
//
// Every type may be used by many goroutines at once. Close frees a value's native memory as soon
// as the calls in progress end, and may be called any number of times; the garbage collector frees
// what is never closed. A value keeps alive what it was made from.
//
// Logarithms are natural, matrices are flat and row-major, and states and symbols count from 0.
// The header hmm.h is the reference for what each call computes.
package hmm

// #include <hmm/hmm.h>
import "C"

// Version is that of the library in use, as "major.minor.patch".
func Version() string { return C.GoString(C.hmm_version()) }

// SIMDTarget names the instruction set that the kernels use on this processor, such as "AVX2".
func SIMDTarget() string { return C.GoString(C.hmm_simd_target()) }
