package hmm

/*
#include <hmm/hmm.h>
extern int hmmGoProgress(void* context, hmm_progress* progress);
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

// Progress tells how far training has come.
type Progress struct {
	Fraction  float64 // of the most work that the call may do
	Objective float64 // the latest log-likelihood, or accuracy on the training data; else NaN
	Iteration int     // from 1
}

type watcher struct {
	ctx      context.Context
	report   func(Progress)
	panicked any
}

//export hmmGoProgress
func hmmGoProgress(watcherHandle unsafe.Pointer, progress *C.hmm_progress) (cancel C.int) {
	w := (*cgo.Handle)(watcherHandle).Value().(*watcher)
	// A panic must not unwind through the library's frames: it resumes once they have returned.
	defer func() {
		if w.panicked = recover(); w.panicked != nil || w.ctx.Err() != nil {
			cancel = 1
		}
	}()
	if w.report != nil {
		w.report(Progress{float64(progress.fraction), float64(progress.objective), int(progress.iteration)})
	}
	return 0
}

// watch gives `work` a progress function, and its argument, that report and obey ctx.
func watch(ctx context.Context, report func(Progress), work func(C.hmm_progress_fn, unsafe.Pointer) error) error {
	w := &watcher{ctx: ctx, report: report}
	watcherHandle := cgo.NewHandle(w)
	defer watcherHandle.Delete()
	var pinner runtime.Pinner
	pinner.Pin(&watcherHandle)
	defer pinner.Unpin()

	err := ErrCancelled
	if ctx.Err() == nil {
		err = work(C.hmm_progress_fn(C.hmmGoProgress), unsafe.Pointer(&watcherHandle))
	}
	if w.panicked != nil {
		panic(w.panicked)
	}
	if errors.Is(err, ErrCancelled) {
		return fmt.Errorf("%w: %w", ErrCancelled, ctx.Err())
	}
	return err
}
