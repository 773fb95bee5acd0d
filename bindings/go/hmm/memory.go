package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"io"
	"math"
	"slices"
	"strings"
	"unsafe"
)

// These lend Go's memory to one call; the library keeps no pointer that it is given.

func chars(s string) *C.char         { return (*C.char)(unsafe.Pointer(unsafe.StringData(s))) }
func ints(s []int32) *C.int32_t      { return (*C.int32_t)(unsafe.SliceData(s)) }
func floats(s []float32) *C.float    { return (*C.float)(unsafe.SliceData(s)) }
func doubles(s []float64) *C.double  { return (*C.double)(unsafe.SliceData(s)) }
func uint64s(s []uint64) *C.uint64_t { return (*C.uint64_t)(unsafe.SliceData(s)) }
func size[T any](s []T) C.size_t     { return C.size_t(len(s)) }

// terminated makes a C string, and refuses text that C would cut short.
func terminated(s string) (*C.char, error) {
	if strings.ContainsRune(s, 0) {
		return nil, failure(ErrArgument, "%q holds a NUL", s)
	}
	return chars(s + "\x00"), nil
}

// joined lays strings end to end, as a batch.
func joined(items []string) (string, []uint64) {
	offsets := make([]uint64, len(items)+1)
	for i, item := range items {
		offsets[i+1] = offsets[i] + uint64(len(item))
	}
	return strings.Join(items, ""), offsets
}

// checkCounts refuses what would wrap round on its way into a 32-bit field.
func checkCounts(counts ...int) error {
	for _, count := range counts {
		if count < 0 {
			return failure(ErrArgument, "a count of %d is negative", count)
		}
		if count > math.MaxInt32 {
			return failure(ErrLimit, "a count of %d is more than %d", count, math.MaxInt32)
		}
	}
	return nil
}

// extend lengthens dst by an array of these dimensions. Go cannot recover from a failed allocation,
// so an absurd size is refused.
func extend[T any](dst []T, dimensions ...int) ([]T, error) {
	if err := checkCounts(dimensions...); err != nil {
		return dst, err
	}
	count := int64(1)
	for _, dimension := range dimensions {
		if count *= int64(dimension); count > math.MaxInt32 {
			return dst, failure(ErrLimit, "the result would hold more than %d values", math.MaxInt32)
		}
	}
	return slices.Grow(dst, int(count))[:len(dst)+int(count)], nil
}

// copyOut asks a function for the size of its result, then for the result.
func copyOut[T any](result *[]T, f func(room []T, needed *C.size_t) C.hmm_status) C.hmm_status {
	var needed C.size_t
	if status := f(nil, &needed); status != C.HMM_ERROR_BUFFER_TOO_SMALL {
		return status
	}
	*result = make([]T, needed)
	return f(*result, &needed)
}

func readText(r io.Reader) (string, error) {
	var text strings.Builder
	_, err := io.Copy(&text, r)
	return text.String(), err
}

// orNil keeps a half-written result from the caller.
func orNil[T any](result []T, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	return result, nil
}
