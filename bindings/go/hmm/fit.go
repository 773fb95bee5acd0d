package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"context"
	"slices"
	"unsafe"
)

// FitMethod is a way to learn from sequences whose states are hidden.
type FitMethod int32

const (
	BaumWelch       FitMethod = C.HMM_FIT_BAUM_WELCH
	ViterbiTraining FitMethod = C.HMM_FIT_VITERBI
)

// Frozen is a set of the arrays of [Parameters] that training must leave as they are.
type Frozen uint32

const (
	FreezeStart       Frozen = 1 << C.HMM_START
	FreezeTransitions Frozen = 1 << C.HMM_TRANSITIONS
	FreezeEnd         Frozen = 1 << C.HMM_END
	FreezeEmissions   Frozen = 1 << C.HMM_EMISSIONS
	FreezeRates       Frozen = 1 << C.HMM_RATES
	FreezeMeans       Frozen = 1 << C.HMM_MEANS
	FreezeCovariances Frozen = 1 << C.HMM_COVARIANCES
	FreezeWeights     Frozen = 1 << C.HMM_WEIGHTS
)

// FitOptions configure training. A zero field means its default.
type FitOptions struct {
	Method          FitMethod
	Seed            uint64
	MaxIterations   int     // for each start
	Starts          int     // default: several, or one if the emissions are given
	Threads         int     // default 1; the result is the same for any number
	Tolerance       float64 // stop below this gain for each observation; negative: never
	VarianceFloor   float64 // as a share of each feature's variance in the data
	StartPrior      float64 // pseudo-counts
	TransitionPrior float64
	EmissionPrior   float64
	Frozen          Frozen
	Progress        func(Progress) // runs on the calling goroutine
}

// with runs f on the options in the library's form.
func (o FitOptions) with(ctx context.Context, f func(*C.hmm_fit_options) error) error {
	if err := checkCounts(o.MaxIterations, o.Starts, o.Threads); err != nil {
		return err
	}
	return watch(ctx, o.Progress, func(progress C.hmm_progress_fn, argument unsafe.Pointer) error {
		return f(&C.hmm_fit_options{
			size:             C.sizeof_hmm_fit_options,
			progress:         progress,
			progress_context: argument,
			seed:             C.uint64_t(o.Seed),
			tolerance:        C.double(o.Tolerance),
			variance_floor:   C.double(o.VarianceFloor),
			start_prior:      C.double(o.StartPrior),
			transition_prior: C.double(o.TransitionPrior),
			emission_prior:   C.double(o.EmissionPrior),
			method:           C.hmm_fit_method(o.Method),
			max_iterations:   C.uint32_t(o.MaxIterations),
			starts:           C.uint32_t(o.Starts),
			threads:          C.uint32_t(o.Threads),
			frozen:           C.uint32_t(o.Frozen),
		})
	})
}

// A Report tells how a fit went.
type Report struct {
	LogLikelihood  float64
	AIC, BIC       float64
	FreeParameters uint64
	Converged      bool      // false if the limit on iterations stopped it
	History        []float64 // the objective of the best start: at first, and after each iteration
	StarvedStates  []int32   // had too little data, and kept their parameters
}

func (r *Report) read(report *C.hmm_report, s *scratch) C.hmm_status {
	c := C.hmm_fit_summary{size: C.sizeof_hmm_fit_summary}
	status := C.hmm_report_get(report, &c, &s.err)
	*r = Report{
		LogLikelihood:  float64(c.log_likelihood),
		AIC:            float64(c.aic),
		BIC:            float64(c.bic),
		FreeParameters: uint64(c.free_parameters),
		Converged:      c.stop_reason == C.HMM_STOP_CONVERGED,
		History:        slices.Clone(unsafe.Slice((*float64)(c.history), c.history_length)),
		StarvedStates:  slices.Clone(unsafe.Slice((*int32)(c.starved_states), c.starved_count)),
	}
	return status
}

func learn(ctx context.Context, start Parameters, b Batch, options FitOptions,
	f func(*C.hmm_builder, layout, *C.hmm_fit_options, **C.hmm_model, *scratch) C.hmm_status) (*Model, error) {
	l, err := b.layout(start.Shape)
	if err != nil {
		return nil, err
	}
	return makeModel(func(made **C.hmm_model) error {
		return options.with(ctx, func(o *C.hmm_fit_options) error {
			return start.withBuilder(func(builder *C.hmm_builder, s *scratch) C.hmm_status {
				return f(builder, l, o, made, s)
			})
		})
	})
}

// Fit learns a model from sequences whose states are hidden, or partly labelled. The arrays set in
// `start` are the starting point, and their zeros stay; the others start from the data.
func Fit(ctx context.Context, start Parameters, b Batch, options FitOptions) (*Model, Report, error) {
	var report Report
	model, err := learn(ctx, start, b, options,
		func(builder *C.hmm_builder, l layout, o *C.hmm_fit_options, made **C.hmm_model, s *scratch) C.hmm_status {
			var cReport *C.hmm_report
			status := C.hmm_fit(builder, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
				uint64s(l.offsets), C.size_t(l.sequences), l.labels, o, made, &cReport, &s.err)
			if status != C.HMM_OK {
				return status
			}
			defer C.hmm_report_free(cReport)
			return report.read(cReport, s)
		})
	return model, report, err
}

// Count estimates a model from sequences whose every state is in b.Labels.
func Count(ctx context.Context, start Parameters, b Batch, options FitOptions) (*Model, error) {
	return learn(ctx, start, b, options,
		func(builder *C.hmm_builder, l layout, o *C.hmm_fit_options, made **C.hmm_model, s *scratch) C.hmm_status {
			return C.hmm_count(builder, b.Data.kind, unsafe.Pointer(unsafe.SliceData(b.Data.bytes)),
				uint64s(l.offsets), C.size_t(l.sequences), l.labels, o, made, &s.err)
		})
}
