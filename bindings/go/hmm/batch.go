package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"errors"
	"unsafe"
)

// inferBatch has f fill `width` values for each step, and a log-probability for each sequence.
func inferBatch[T any](m *Model, b Batch, width int,
	f func(p *C.hmm_model, l layout, result []T, logs *C.double, s *scratch) C.hmm_status) ([]T, []float64, error) {
	l, err := b.layout(m.shape)
	if err != nil {
		return nil, nil, err
	}
	result, err := extend([]T(nil), l.steps, width)
	if err != nil {
		return nil, nil, err
	}
	logs := make([]float64, l.sequences)
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status { return f(p, l, result, doubles(logs), s) })
	if err != nil && !errors.Is(err, ErrImpossible) {
		return nil, nil, err
	}
	return result, logs, err
}

// ViterbiBatch is [Model.Viterbi] for many sequences at once; the paths lie as the steps do.
// The results are complete even with [ErrImpossible]: such a sequence has -Inf and states of -1.
func (m *Model) ViterbiBatch(b Batch) (paths []int32, logProbabilities []float64, err error) {
	return inferBatch(m, b, 1, func(p *C.hmm_model, l layout, paths []int32, logs *C.double, s *scratch) C.hmm_status {
		return C.hmm_viterbi_batch(p, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
			uint64s(l.offsets), C.size_t(l.sequences), ints(paths), logs, s.workspace, &s.err)
	})
}

// ForwardBatch is [Model.Forward] for many sequences at once.
func (m *Model) ForwardBatch(b Batch) (logLikelihoods []float64, err error) {
	_, logLikelihoods, err = inferBatch(m, b, 0,
		func(p *C.hmm_model, l layout, _ []float64, logs *C.double, s *scratch) C.hmm_status {
			return C.hmm_forward_batch(p, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
				uint64s(l.offsets), C.size_t(l.sequences), logs, s.workspace, &s.err)
		})
	return logLikelihoods, err
}

// PosteriorsBatch is [Model.Posteriors] for many sequences at once; the rows lie as the steps do.
// The results are complete even with [ErrImpossible]: such a sequence has -Inf and rows of 0.
func (m *Model) PosteriorsBatch(b Batch) (posteriors, logLikelihoods []float64, err error) {
	return inferBatch(m, b, m.shape.States,
		func(p *C.hmm_model, l layout, rows []float64, logs *C.double, s *scratch) C.hmm_status {
			return C.hmm_posteriors_batch(p, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
				uint64s(l.offsets), C.size_t(l.sequences), doubles(rows), logs, s.workspace, &s.err)
		})
}
