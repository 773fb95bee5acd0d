package hmm

// #include <hmm/hmm.h>
import "C"

import "unsafe"

// Missing stands for an unknown symbol, count or label. Among real values, NaN does.
const Missing = C.HMM_MISSING

// Data is a view of observations, made by [Values] or [Scores]. It copies nothing.
type Data struct {
	kind  C.hmm_data_type
	bytes []byte
	count int // of values
}

// Value is a type that holds observations: int32 for symbols and counts, else a real number.
type Value interface{ int32 | float32 | float64 }

// Values are a sequence of observations, of Shape.Features values each.
func Values[T Value](values []T) Data {
	var zero T
	kind := C.hmm_data_type(C.HMM_INT32)
	switch any(zero).(type) {
	case float32:
		kind = C.HMM_FLOAT32
	case float64:
		kind = C.HMM_FLOAT64
	}
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(values)))
	return Data{kind, unsafe.Slice(first, len(values)*int(unsafe.Sizeof(zero))), len(values)}
}

// Scores hold, for each step, log P(observation | state) for each state, in place of the model's.
func Scores[T float32 | float64](rows []T) Data {
	data := Values(rows)
	data.kind += C.HMM_SCORES_FLOAT32 - C.HMM_FLOAT32
	return data
}

// steps is what the library may read of the data, for a model of this shape.
func (d Data) steps(shape Shape) (int, error) {
	width := shape.Features
	if d.kind >= C.HMM_SCORES_FLOAT32 {
		width = shape.States
	}
	width = max(width, 1)
	if d.count%width != 0 {
		return 0, failure(ErrData, "%d values do not make whole steps of %d", d.count, width)
	}
	return d.count / width, nil
}

// checkPath keeps the library from reading past the end of a path.
func checkPath(states []int32, steps int) error {
	if len(states) != steps {
		return failure(ErrArgument, "there are %d states for %d steps", len(states), steps)
	}
	return nil
}

// A Batch is several sequences, end to end.
type Batch struct {
	Data    Data
	Lengths []int   // the steps in each sequence; nil if there is one sequence
	Labels  []int32 // for training: nil, or each step's state or [Missing]
}

// layout is a batch whose sizes have been checked against each other.
type layout struct {
	offsets   []uint64
	sequences int
	steps     int
	labels    *C.int32_t
}

func (b Batch) layout(shape Shape) (layout, error) {
	steps, err := b.Data.steps(shape)
	if err != nil {
		return layout{}, err
	}
	lengths := b.Lengths
	if lengths == nil {
		lengths = []int{steps}
	}
	if err := checkCounts(lengths...); err != nil {
		return layout{}, err
	}
	l := layout{offsets: make([]uint64, len(lengths)+1), sequences: len(lengths), steps: steps}
	for i, length := range lengths {
		l.offsets[i+1] = l.offsets[i] + uint64(length)
	}
	if total := l.offsets[l.sequences]; total != uint64(steps) {
		return layout{}, failure(ErrArgument, "the lengths add up to %d steps, but the data has %d", total, steps)
	}
	if b.Labels != nil {
		l.labels, err = ints(b.Labels), checkPath(b.Labels, steps)
	}
	return l, err
}
