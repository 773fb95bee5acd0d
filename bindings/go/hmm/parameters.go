package hmm

// #include <hmm/hmm.h>
import "C"

// Family is the kind of distribution from which a state emits.
type Family int32

const (
	Categorical     Family = C.HMM_CATEGORICAL
	Poisson         Family = C.HMM_POISSON
	Gaussian        Family = C.HMM_GAUSSIAN
	GaussianMixture Family = C.HMM_GAUSSIAN_MIXTURE
	ExternalScores  Family = C.HMM_EXTERNAL_SCORES // a bare chain, for [Scores]
)

// Covariance is the form of a Gaussian's covariance matrix.
type Covariance int32

const (
	Diagonal  Covariance = C.HMM_COVARIANCE_DIAGONAL
	Full      Covariance = C.HMM_COVARIANCE_FULL
	Spherical Covariance = C.HMM_COVARIANCE_SPHERICAL
	Tied      Covariance = C.HMM_COVARIANCE_TIED
)

// Shape gives the family and the sizes of a general HMM.
type Shape struct {
	Family     Family
	Covariance Covariance
	States     int // N
	Symbols    int // M, if categorical
	Features   int // D: the values in one observation; 0 is read as 1
	Components int // K, of a mixture; 0 is read as 1
}

func shapeFromC(c C.hmm_shape) Shape {
	return Shape{Family(c.family), Covariance(c.covariance),
		int(c.states), int(c.symbols), int(c.features), int(c.components)}
}

func (s Shape) toC() (C.hmm_shape, error) {
	return C.hmm_shape{
		size:       C.sizeof_hmm_shape,
		family:     C.hmm_family(s.Family),
		covariance: C.hmm_covariance(s.Covariance),
		states:     C.uint32_t(s.States),
		symbols:    C.uint32_t(s.Symbols),
		features:   C.uint32_t(s.Features),
		components: C.uint32_t(s.Components),
	}, checkCounts(s.States, s.Symbols, s.Features, s.Components)
}

// Parameters describe a general HMM in plain probabilities. A zero forbids its step or symbol.
// [NewModel] needs all the arrays of the family; [Fit] and [Count] learn those that are nil.
type Parameters struct {
	Shape
	Start       []float64 // N; nil is uniform
	Transitions []float64 // N x N, from the row's state to the column's
	End         []float64 // N stop probabilities, or nil
	Emissions   []float64 // categorical: N x M
	Rates       []float64 // Poisson: N x D
	Means       []float64 // N x K x D
	Covariances []float64 // diagonal N x K x D; full N x K x D x D; spherical N x K; tied (N x) D x D
	Weights     []float64 // mixtures: N x K

	// For training only: the topology, as 0 (forbidden) or 1.
	AllowedStart, AllowedTransitions, AllowedEnd []float64

	StateNames, SymbolNames, FeatureNames []string
}

func (p *Parameters) arrays() []*[]float64 {
	return []*[]float64{
		C.HMM_START:               &p.Start,
		C.HMM_TRANSITIONS:         &p.Transitions,
		C.HMM_END:                 &p.End,
		C.HMM_EMISSIONS:           &p.Emissions,
		C.HMM_RATES:               &p.Rates,
		C.HMM_MEANS:               &p.Means,
		C.HMM_COVARIANCES:         &p.Covariances,
		C.HMM_WEIGHTS:             &p.Weights,
		C.HMM_ALLOWED_START:       &p.AllowedStart,
		C.HMM_ALLOWED_TRANSITIONS: &p.AllowedTransitions,
		C.HMM_ALLOWED_END:         &p.AllowedEnd,
	}
}

func (p *Parameters) names() []*[]string {
	return []*[]string{
		C.HMM_STATE_NAMES:   &p.StateNames,
		C.HMM_SYMBOL_NAMES:  &p.SymbolNames,
		C.HMM_FEATURE_NAMES: &p.FeatureNames,
	}
}

// withBuilder runs f on a builder that holds the parameters.
func (p *Parameters) withBuilder(f func(*C.hmm_builder, *scratch) C.hmm_status) error {
	shape, err := p.toC()
	if err != nil {
		return err
	}
	return call(func(s *scratch) C.hmm_status {
		var builder *C.hmm_builder
		status := C.hmm_builder_create(&shape, &builder, &s.err)
		defer C.hmm_builder_free(builder)
		for which, array := range p.arrays() {
			if status == C.HMM_OK && len(*array) > 0 {
				status = C.hmm_builder_set(builder, C.hmm_parameter(which), doubles(*array), size(*array), &s.err)
			}
		}
		for which, names := range p.names() {
			if status == C.HMM_OK && len(*names) > 0 {
				text, offsets := joined(*names)
				status = C.hmm_builder_set_names(builder, C.hmm_names(which),
					chars(text), uint64s(offsets), size(*names), &s.err)
			}
		}
		if status != C.HMM_OK {
			return status
		}
		return f(builder, s)
	})
}

// NewModel makes a general HMM. A row that is off 1 by rounding is normalised; one that is really
// off is [ErrModel].
func NewModel(p Parameters) (*Model, error) {
	return makeModel(func(made **C.hmm_model) error {
		return p.withBuilder(func(builder *C.hmm_builder, s *scratch) C.hmm_status {
			return C.hmm_builder_finish(builder, made, &s.err)
		})
	})
}

// Parameters copies out the arrays and names, to read them, change them or train on from them.
func (m *Model) Parameters() (Parameters, error) {
	result := Parameters{Shape: m.shape}
	err := m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		for which, array := range result.arrays()[:C.HMM_ALLOWED_START] {
			status := copyOut(array, func(room []float64, needed *C.size_t) C.hmm_status {
				return C.hmm_model_get(p, C.hmm_parameter(which), doubles(room), size(room), needed, &s.err)
			})
			if status != C.HMM_OK {
				return status
			}
		}
		for which, names := range result.names() {
			for {
				name := C.hmm_model_name(p, C.hmm_names(which), size(*names))
				if name == nil {
					break
				}
				*names = append(*names, C.GoString(name))
			}
		}
		return C.HMM_OK
	})
	return result, err
}
