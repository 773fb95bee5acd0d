package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"errors"
	"fmt"
)

// Each error of this package matches one of these under [errors.Is], unless it comes from the
// caller's own reader.
var (
	ErrArgument    = errors.New("hmm: bad argument")
	ErrModel       = errors.New("hmm: the parameters make no model")
	ErrData        = errors.New("hmm: bad data")
	ErrImpossible  = errors.New("hmm: no path can produce the sequence")
	ErrIO          = errors.New("hmm: a file cannot be read or written")
	ErrFormat      = errors.New("hmm: the file is damaged or is no model")
	ErrVersion     = errors.New("hmm: a newer libhmm is needed")
	ErrLimit       = errors.New("hmm: the input is past a limit")
	ErrMemory      = errors.New("hmm: out of memory")
	ErrCancelled   = errors.New("hmm: cancelled")
	ErrUnsupported = errors.New("hmm: not supported by this model or build")
	ErrInternal    = errors.New("hmm: a fault in libhmm")
	ErrClosed      = errors.New("hmm: used after Close")
)

var errorKinds = map[C.hmm_status]error{
	C.HMM_ERROR_ARGUMENT:    ErrArgument,
	C.HMM_ERROR_MODEL:       ErrModel,
	C.HMM_ERROR_DATA:        ErrData,
	C.HMM_ERROR_IMPOSSIBLE:  ErrImpossible,
	C.HMM_ERROR_IO:          ErrIO,
	C.HMM_ERROR_FORMAT:      ErrFormat,
	C.HMM_ERROR_VERSION:     ErrVersion,
	C.HMM_ERROR_LIMIT:       ErrLimit,
	C.HMM_ERROR_MEMORY:      ErrMemory,
	C.HMM_ERROR_CANCELLED:   ErrCancelled,
	C.HMM_ERROR_UNSUPPORTED: ErrUnsupported,
}

// detailedError tells what went wrong in place of its kind's general words.
type detailedError struct {
	kind    error
	message string
}

func (e *detailedError) Error() string { return "hmm: " + e.message }
func (e *detailedError) Unwrap() error { return e.kind }

func failure(kind error, format string, values ...any) error {
	return &detailedError{kind, fmt.Sprintf(format, values...)}
}

func libraryError(e *C.hmm_error) error {
	kind, known := errorKinds[e.status]
	if !known {
		kind = ErrInternal
	}
	return &detailedError{kind, C.GoString(&e.message[0])}
}
