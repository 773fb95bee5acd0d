package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"slices"
	"unsafe"
)

// A Stream follows one sequence that arrives piece by piece.
type Stream struct {
	mutable[*C.hmm_stream]
	shape Shape
}

// Decoding tells when a [Stream] decides a state.
type Decoding int32

const (
	NoDecoding       Decoding = C.HMM_DECODE_NONE      // filtering only, in constant memory
	ExactDecoding    Decoding = C.HMM_DECODE_EXACT     // once all paths agree on it
	FixedLagDecoding Decoding = C.HMM_DECODE_FIXED_LAG // at most Lag steps late
)

// StreamOptions configure a [Stream].
type StreamOptions struct {
	Decoding Decoding
	Lag      int
}

// NewStream starts a sequence under the model.
func (m *Model) NewStream(options StreamOptions) (*Stream, error) {
	if err := checkCounts(options.Lag); err != nil {
		return nil, err
	}
	cOptions := C.hmm_stream_options{
		size:     C.sizeof_hmm_stream_options,
		decoding: C.hmm_stream_decoding(options.Decoding),
		lag:      C.uint32_t(options.Lag),
	}
	var made *C.hmm_stream
	err := m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_stream_create(p, &cOptions, &made, &s.err)
	})
	if err != nil {
		return nil, err
	}
	stream := &Stream{shape: m.shape}
	stream.own(made, func(p *C.hmm_stream) { C.hmm_stream_free(p) })
	return stream, nil
}

// Push adds steps. If they are bad or impossible, the stream stays as it was.
func (st *Stream) Push(d Data) error {
	steps, err := d.steps(st.shape)
	if err != nil {
		return err
	}
	return st.change(func(p *C.hmm_stream, s *scratch) C.hmm_status {
		return C.hmm_stream_push(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), C.size_t(steps), &s.err)
	})
}

// Predict returns P(state `ahead` steps after the latest | observations so far), and
// log P(observations so far). With 0 it filters; with more it forecasts.
func (st *Stream) Predict(ahead uint64) (distribution []float64, logLikelihood float64, err error) {
	distribution = make([]float64, st.shape.States)
	distribution, err = orNil(distribution, st.read(func(p *C.hmm_stream, s *scratch) C.hmm_status {
		return C.hmm_stream_predict(p, C.uint64_t(ahead), doubles(distribution), (*C.double)(&logLikelihood), &s.err)
	}))
	return distribution, logLikelihood, err
}

// AppendDecided moves the states that have been decided to dst, oldest first.
func (st *Stream) AppendDecided(dst []int32) ([]int32, error) {
	err := st.change(func(p *C.hmm_stream, s *scratch) C.hmm_status {
		for {
			dst = slices.Grow(dst, 1)
			room := dst[len(dst):cap(dst)]
			var count C.size_t
			status := C.hmm_stream_read(p, ints(room), size(room), &count, &s.err)
			dst = dst[:len(dst)+int(count)]
			if status != C.HMM_OK || count < size(room) {
				return status
			}
		}
	})
	return dst, err
}

// Finish ends the sequence, which decides the rest of its states. The next Push starts a new one.
func (st *Stream) Finish() error {
	return st.change(func(p *C.hmm_stream, s *scratch) C.hmm_status { return C.hmm_stream_finish(p, &s.err) })
}

// Reset drops the sequence and all unread states.
func (st *Stream) Reset() error {
	return st.change(func(p *C.hmm_stream, s *scratch) C.hmm_status { return C.hmm_stream_reset(p, &s.err) })
}
