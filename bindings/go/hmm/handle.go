package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// scratch is what one call borrows. Being pooled, none of it is allocated by a warm call.
type scratch struct {
	workspace *C.hmm_workspace
	err       C.hmm_error
	textBuffers
}

var scratches = sync.Pool{New: func() any {
	var workspace *C.hmm_workspace
	// If this fails the workspace is nil, and each call allocates or reports for itself.
	C.hmm_workspace_create(&workspace, nil)
	s := &scratch{workspace: workspace}
	runtime.AddCleanup(s, func(w *C.hmm_workspace) { C.hmm_workspace_free(w) }, workspace)
	return s
}}

func (s *scratch) check(status C.hmm_status) error {
	if status == C.HMM_OK {
		return nil
	}
	return libraryError(&s.err)
}

// call runs a function of the library, and turns its status into an error.
func call(f func(*scratch) C.hmm_status) error {
	s := scratches.Get().(*scratch)
	err := s.check(f(s))
	scratches.Put(s)
	return err
}

// handle owns a pointer of the library, and counts the calls that use it, so that Close neither
// waits for them nor frees it under them.
type handle[P any] struct {
	state   atomic.Int64 // oneCall for each call in progress, plus closed
	pointer P
	free    func(P)
	cleanup runtime.Cleanup
}

const (
	closed  = 1
	oneCall = 2
)

func (h *handle[P]) own(pointer P, free func(P)) {
	h.pointer, h.free = pointer, free
	h.cleanup = runtime.AddCleanup(h, free, pointer)
}

// Close frees the native memory once the calls in progress end. Later calls give [ErrClosed].
// It never fails, and may be called again.
func (h *handle[P]) Close() error {
	if h.state.Or(closed) == 0 {
		h.destroy()
	}
	return nil
}

func (h *handle[P]) destroy() {
	if h.free != nil {
		h.cleanup.Stop()
		h.free(h.pointer)
	}
}

func (h *handle[P]) acquire() bool {
	for {
		state := h.state.Load()
		if state&closed != 0 {
			return false
		}
		if h.state.CompareAndSwap(state, state+oneCall) {
			return true
		}
	}
}

func (h *handle[P]) release() {
	if h.state.Add(-oneCall) == closed {
		h.destroy()
	}
}

// use lends the pointer to f. A nil handle stands for an optional argument, and lends NULL.
func (h *handle[P]) use(f func(P) error) error {
	if h == nil {
		var null P
		return f(null)
	}
	if !h.acquire() {
		return ErrClosed
	}
	defer h.release()
	return f(h.pointer)
}

// call runs a function of the library on the pointer.
func (h *handle[P]) call(f func(P, *scratch) C.hmm_status) error {
	return h.use(func(pointer P) error {
		return call(func(s *scratch) C.hmm_status { return f(pointer, s) })
	})
}

// mutable is a handle that the library lets only one call change at a time.
type mutable[P any] struct {
	handle[P]
	mutex sync.RWMutex
}

func (m *mutable[P]) change(f func(P, *scratch) C.hmm_status) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.call(f)
}

func (m *mutable[P]) read(f func(P, *scratch) C.hmm_status) error {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return m.call(f)
}
