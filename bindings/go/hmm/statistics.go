package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"context"
	"sync"
	"unsafe"
)

// Statistics are expected counts under one model: a training iteration in parts, for data that is
// larger than memory or spread over machines. Add all the data, merge, update, and repeat.
type Statistics struct {
	mutable[*C.hmm_statistics]
	shape Shape
}

func (m *Model) makeStatistics(create func(*C.hmm_model, **C.hmm_statistics, *scratch) C.hmm_status) (*Statistics, error) {
	var made *C.hmm_statistics
	if err := m.call(func(p *C.hmm_model, s *scratch) C.hmm_status { return create(p, &made, s) }); err != nil {
		return nil, err
	}
	statistics := &Statistics{shape: m.shape}
	statistics.own(made, func(p *C.hmm_statistics) { C.hmm_statistics_free(p) })
	return statistics, nil
}

// NewStatistics returns empty counts under the model.
func (m *Model) NewStatistics() (*Statistics, error) {
	return m.makeStatistics(func(p *C.hmm_model, made **C.hmm_statistics, s *scratch) C.hmm_status {
		return C.hmm_statistics_create(p, made, &s.err)
	})
}

// ParseStatistics reads the [Statistics.Bytes] of counts that were gathered under this model.
func (m *Model) ParseStatistics(file []byte) (*Statistics, error) {
	return m.makeStatistics(func(p *C.hmm_model, made **C.hmm_statistics, s *scratch) C.hmm_status {
		return C.hmm_statistics_load_memory(p, unsafe.Pointer(unsafe.SliceData(file)), size(file), made, &s.err)
	})
}

// Bytes returns the counts in a portable form.
func (st *Statistics) Bytes() (file []byte, err error) {
	err = st.read(func(p *C.hmm_statistics, s *scratch) C.hmm_status {
		return copyOut(&file, func(room []byte, needed *C.size_t) C.hmm_status {
			return C.hmm_statistics_save_memory(p, unsafe.Pointer(unsafe.SliceData(room)), size(room), needed, &s.err)
		})
	})
	return file, err
}

// Add counts a batch, by the options' Method, Threads and Progress; Progress must not use st.
// After a failure, nothing has been added.
func (st *Statistics) Add(ctx context.Context, b Batch, options FitOptions) error {
	l, err := b.layout(st.shape)
	if err != nil {
		return err
	}
	return options.with(ctx, func(o *C.hmm_fit_options) error {
		return st.change(func(p *C.hmm_statistics, s *scratch) C.hmm_status {
			return C.hmm_statistics_add(p, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
				uint64s(l.offsets), C.size_t(l.sequences), l.labels, o, &s.err)
		})
	})
}

// merging keeps a.Merge(b) and b.Merge(a) from each holding the lock that the other needs.
var merging sync.Mutex

// Merge adds other counts that were gathered under the same model.
func (st *Statistics) Merge(other *Statistics) error {
	if other == st {
		return failure(ErrArgument, "statistics cannot be merged with themselves")
	}
	merging.Lock()
	defer merging.Unlock()
	other.mutex.RLock()
	defer other.mutex.RUnlock()
	return other.use(func(source *C.hmm_statistics) error {
		return st.change(func(p *C.hmm_statistics, s *scratch) C.hmm_status {
			return C.hmm_statistics_merge(p, source, &s.err)
		})
	})
}

// Totals returns the log-likelihood and the number of steps of all that was added.
func (st *Statistics) Totals() (logLikelihood float64, steps uint64, err error) {
	err = st.read(func(p *C.hmm_statistics, s *scratch) C.hmm_status {
		return C.hmm_statistics_totals(p, (*C.double)(&logLikelihood), (*C.uint64_t)(&steps), &s.err)
	})
	return logLikelihood, steps, err
}

// Update returns the next model, by the options' priors, VarianceFloor and Frozen.
func (st *Statistics) Update(options FitOptions) (*Model, error) {
	return makeModel(func(made **C.hmm_model) error {
		return options.with(context.Background(), func(o *C.hmm_fit_options) error {
			return st.read(func(p *C.hmm_statistics, s *scratch) C.hmm_status {
				return C.hmm_statistics_update(p, o, made, &s.err)
			})
		})
	})
}
