package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"io"
	"unsafe"
)

// A Model is immutable: a general HMM, or what a [Segmenter] or a [Tagger] is made from.
type Model struct {
	handle[*C.hmm_model]
	shape Shape
}

// ModelKind tells what a model is for.
type ModelKind int32

const (
	GeneralModel   ModelKind = C.HMM_KIND_GENERAL
	SegmenterModel ModelKind = C.HMM_KIND_SEGMENTER
	TaggerModel    ModelKind = C.HMM_KIND_TAGGER
)

// Format is a way to save a model.
type Format int32

const (
	Binary Format = C.HMM_FORMAT_BINARY
	JSON   Format = C.HMM_FORMAT_JSON // general models only
)

// Info describes a model.
type Info struct {
	Kind        ModelKind
	Name        string
	Notice      string // its sources and licence
	Method      string // segmenters and taggers: "context" or "counts"
	Fingerprint uint64 // of its binary form
}

// makeModel takes over the model that create leaves in its argument.
func makeModel(create func(made **C.hmm_model) error) (*Model, error) {
	var made *C.hmm_model
	if err := create(&made); err != nil {
		return nil, err
	}
	m := new(Model)
	// A model that is no general HMM has no shape, and the calls that need one report that.
	if shape := (C.hmm_shape{size: C.sizeof_hmm_shape}); C.hmm_model_get_shape(made, &shape, nil) == C.HMM_OK {
		m.shape = shapeFromC(shape)
	}
	m.own(made, func(p *C.hmm_model) { C.hmm_model_free(p) })
	return m, nil
}

func (m *Model) optional() *handle[*C.hmm_model] {
	if m == nil {
		return nil
	}
	return &m.handle
}

// LoadModel reads a binary or JSON model from a file.
func LoadModel(path string) (*Model, error) {
	cPath, err := terminated(path)
	if err != nil {
		return nil, err
	}
	return makeModel(func(made **C.hmm_model) error {
		return call(func(s *scratch) C.hmm_status { return C.hmm_model_load(cPath, made, &s.err) })
	})
}

// ParseModel reads a binary or JSON model from memory, such as a go:embed variable.
func ParseModel(file []byte) (*Model, error) {
	return makeModel(func(made **C.hmm_model) error {
		return call(func(s *scratch) C.hmm_status {
			return C.hmm_model_load_memory(unsafe.Pointer(unsafe.SliceData(file)), size(file), made, &s.err)
		})
	})
}

// ReadModel reads a binary or JSON model up to the end of r.
func ReadModel(r io.Reader) (*Model, error) {
	file, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return ParseModel(file)
}

// BuiltinModel opens the Chinese segmenter or tagger that is inside the library.
func BuiltinModel(kind ModelKind) (*Model, error) {
	return makeModel(func(made **C.hmm_model) error {
		return call(func(s *scratch) C.hmm_status {
			return C.hmm_model_load_builtin(C.hmm_model_kind(kind), made, &s.err)
		})
	})
}

// Save replaces the file in one step: after a failure or a crash, the old file is whole.
func (m *Model) Save(path string, format Format) error {
	cPath, err := terminated(path)
	if err != nil {
		return err
	}
	return m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_model_save(p, cPath, C.hmm_format(format), &s.err)
	})
}

// Bytes returns what [Model.Save] would write.
func (m *Model) Bytes(format Format) (file []byte, err error) {
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return copyOut(&file, func(room []byte, needed *C.size_t) C.hmm_status {
			return C.hmm_model_save_memory(p, C.hmm_format(format),
				unsafe.Pointer(unsafe.SliceData(room)), size(room), needed, &s.err)
		})
	})
	return file, err
}

// Info describes the model.
func (m *Model) Info() (info Info, err error) {
	err = m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		c := C.hmm_model_info{size: C.sizeof_hmm_model_info}
		status := C.hmm_model_get_info(p, &c, &s.err)
		info = Info{
			Kind:        ModelKind(c.kind),
			Name:        C.GoString(c.name),
			Notice:      C.GoString(c.notice),
			Method:      C.GoString(c.method),
			Fingerprint: uint64(c.fingerprint),
		}
		return status
	})
	return info, err
}

// Shape is zero unless the model is a general HMM, or a segmenter trained by counting.
func (m *Model) Shape() Shape { return m.shape }

// WithName returns the same model under a name and a notice of its sources.
func (m *Model) WithName(name, notice string) (*Model, error) {
	cName, err := terminated(name)
	if err != nil {
		return nil, err
	}
	cNotice, err := terminated(notice)
	if err != nil {
		return nil, err
	}
	return makeModel(func(made **C.hmm_model) error {
		return m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
			return C.hmm_model_with_name(p, cName, cNotice, made, &s.err)
		})
	})
}

// Encode turns the names of symbols into their numbers. A name that the model lacks becomes "<unk>"
// if it has that, and is otherwise [ErrData].
func (m *Model) Encode(names ...string) ([]int32, error) {
	text, offsets := joined(names)
	symbols := make([]int32, len(names))
	return orNil(symbols, m.call(func(p *C.hmm_model, s *scratch) C.hmm_status {
		return C.hmm_model_encode(p, chars(text), uint64s(offsets), size(names), ints(symbols), &s.err)
	}))
}
