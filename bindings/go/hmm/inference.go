package hmm

/*
#cgo noescape hmm_viterbi
#cgo nocallback hmm_viterbi
#cgo noescape hmm_forward
#cgo nocallback hmm_forward
#cgo noescape hmm_posteriors
#cgo nocallback hmm_posteriors
#include <hmm/hmm.h>
*/
import "C"

import (
	"slices"
	"unsafe"
)

// cgo must see unsafe.SliceData at each call: given a bare pointer it checks the whole object
// around it, and panics if an array of observations shares a struct with a pointer.

// infer appends `width` values for each step of the data to dst, and has f fill them.
func infer[T any](m *Model, dst []T, d Data, width int,
	f func(p *C.hmm_model, steps C.size_t, result []T, s *scratch) C.hmm_status) ([]T, error) {
	steps, err := d.steps(m.shape)
	if err != nil {
		return dst, err
	}
	extended, err := extend(dst, steps, width)
	if err != nil {
		return dst, err
	}
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return f(p, C.size_t(steps), extended[len(dst):], s)
	})
	if err != nil {
		return dst, err
	}
	return extended, nil
}

// Viterbi returns the most likely path, and log P(path, observations).
func (m *Model) Viterbi(d Data) (path []int32, logProbability float64, err error) {
	return m.AppendViterbi(nil, d)
}

// AppendViterbi is [Model.Viterbi] into dst. It allocates nothing if dst has room.
func (m *Model) AppendViterbi(dst []int32, d Data) (path []int32, logProbability float64, err error) {
	path, err = infer(m, dst, d, 1, func(p *C.hmm_model, steps C.size_t, path []int32, s *scratch) C.hmm_status {
		return C.hmm_viterbi(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			ints(path), (*C.double)(&logProbability), s.workspace, &s.err)
	})
	return path, logProbability, err
}

// Forward returns log P(observations), which is -Inf if they are impossible.
func (m *Model) Forward(d Data) (logLikelihood float64, err error) {
	_, err = infer(m, nil, d, 0, func(p *C.hmm_model, steps C.size_t, _ []float64, s *scratch) C.hmm_status {
		return C.hmm_forward(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			(*C.double)(&logLikelihood), s.workspace, &s.err)
	})
	return logLikelihood, err
}

// Posteriors returns P(state at t | observations), steps x N, and log P(observations).
func (m *Model) Posteriors(d Data) (posteriors []float64, logLikelihood float64, err error) {
	return m.AppendPosteriors(nil, d)
}

// AppendPosteriors is [Model.Posteriors] into dst. It allocates nothing if dst has room.
func (m *Model) AppendPosteriors(dst []float64, d Data) (posteriors []float64, logLikelihood float64, err error) {
	posteriors, err = infer(m, dst, d, m.shape.States,
		func(p *C.hmm_model, steps C.size_t, rows []float64, s *scratch) C.hmm_status {
			return C.hmm_posteriors(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
				doubles(rows), (*C.double)(&logLikelihood), s.workspace, &s.err)
		})
	return posteriors, logLikelihood, err
}

// PairPosteriors returns P(state i at t, state j at t+1 | observations): (steps-1) x N x N.
func (m *Model) PairPosteriors(d Data) ([]float64, error) {
	width := m.shape.States * m.shape.States
	pairs, err := infer(m, nil, d, width, func(p *C.hmm_model, steps C.size_t, rows []float64, s *scratch) C.hmm_status {
		return C.hmm_pair_posteriors(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			doubles(rows), s.workspace, &s.err)
	})
	return pairs[:max(len(pairs)-width, 0)], err
}

// PosteriorDecode returns, of the possible paths, the one with the most states right on average.
func (m *Model) PosteriorDecode(d Data) ([]int32, error) {
	return infer(m, nil, d, 1, func(p *C.hmm_model, steps C.size_t, path []int32, s *scratch) C.hmm_status {
		return C.hmm_posterior_decode(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			ints(path), s.workspace, &s.err)
	})
}

// BestPaths returns up to `wanted` paths, best first, with their log-probabilities.
func (m *Model) BestPaths(d Data, wanted int) (paths [][]int32, logProbabilities []float64, err error) {
	if err := checkPathCount(wanted); err != nil {
		return nil, nil, err
	}
	logProbabilities = make([]float64, wanted)
	var found C.size_t
	flat, err := infer(m, nil, d, wanted, func(p *C.hmm_model, steps C.size_t, flat []int32, s *scratch) C.hmm_status {
		return C.hmm_best_paths(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			C.size_t(wanted), ints(flat), doubles(logProbabilities), &found, s.workspace, &s.err)
	})
	if err != nil {
		return nil, nil, err
	}
	return rowsOf(flat, wanted)[:found], logProbabilities[:found], nil
}

// SamplePaths draws `count` paths from P(path | observations).
func (m *Model) SamplePaths(d Data, seed uint64, count int) ([][]int32, error) {
	if err := checkPathCount(count); err != nil {
		return nil, err
	}
	flat, err := infer(m, nil, d, count, func(p *C.hmm_model, steps C.size_t, flat []int32, s *scratch) C.hmm_status {
		return C.hmm_sample_paths(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			C.uint64_t(seed), C.size_t(count), ints(flat), s.workspace, &s.err)
	})
	if err != nil {
		return nil, err
	}
	return rowsOf(flat, count), nil
}

// checkPathCount bounds the memory that paths take even when they are empty.
func checkPathCount(count int) error {
	const most = 1 << 24
	if count > most {
		return failure(ErrLimit, "%d paths are more than %d", count, most)
	}
	return checkCounts(count)
}

func rowsOf(flat []int32, count int) [][]int32 {
	rows := make([][]int32, count)
	for i := range rows {
		width := len(flat) / count
		rows[i] = slices.Clip(flat[i*width:][:width])
	}
	return rows
}

// PathLogProbability returns log P(path, observations), or log P(path) if d is the zero Data.
func (m *Model) PathLogProbability(path []int32, d Data) (logProbability float64, err error) {
	if d.bytes != nil {
		steps, err := d.steps(m.shape)
		if err != nil {
			return 0, err
		}
		if err := checkPath(path, steps); err != nil {
			return 0, err
		}
	}
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_path_log_probability(p, d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), size(path),
			ints(path), (*C.double)(&logProbability), s.workspace, &s.err)
	})
	return logProbability, err
}

// TableKind names a table of the textbook algorithms.
type TableKind int32

const (
	ViterbiTable  TableKind = C.HMM_TABLE_VITERBI
	ForwardTable  TableKind = C.HMM_TABLE_FORWARD
	BackwardTable TableKind = C.HMM_TABLE_BACKWARD
)

// Table returns a whole table, as logarithms: steps x N.
func (m *Model) Table(kind TableKind, d Data) ([]float64, error) {
	return infer(m, nil, d, m.shape.States, func(p *C.hmm_model, steps C.size_t, rows []float64, s *scratch) C.hmm_status {
		return C.hmm_table(p, C.hmm_table_kind(kind), d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), steps,
			doubles(rows), s.workspace, &s.err)
	})
}

// Stationary returns the long-run share of time in each state.
func (m *Model) Stationary() ([]float64, error) {
	shares := make([]float64, m.shape.States)
	return orNil(shares, m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_stationary(p, doubles(shares), &s.err)
	}))
}

// Sample draws a sequence of `steps` steps, or fewer if the model has stop probabilities and stops.
// A model of [ExternalScores] gives states alone.
func Sample[T Value](m *Model, seed uint64, steps int) (states []int32, values []T, err error) {
	features := m.shape.Features
	if m.shape.Family == ExternalScores {
		features = 0
	}
	if values, err = extend(values, steps, features); err != nil {
		return nil, nil, err
	}
	states = make([]int32, steps)
	d := Values(values)
	var drawn C.size_t
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_sample(p, C.uint64_t(seed), size(states), ints(states),
			d.kind, unsafe.Pointer(unsafe.SliceData(d.bytes)), &drawn, &s.err)
	})
	if err != nil {
		return nil, nil, err
	}
	return states[:drawn], values[:int(drawn)*features], nil
}
