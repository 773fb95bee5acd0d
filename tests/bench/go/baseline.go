// Package bench times the Go binding beside gojieba, and beside a loop in C on the same library.
package bench

/*
#cgo pkg-config: hmm
#cgo CFLAGS: -O2
#include <hmm/hmm.h>

enum { kRoom = 1 << 16 };
static hmm_token tokens[kRoom];
static char terms[kRoom];

static hmm_status segment_each(const hmm_segmenter* segmenter, hmm_workspace* workspace,
                               const char* text, const uint64_t* offsets, size_t count, int with_terms) {
  hmm_text_result result = {.size = sizeof result};
  hmm_status status = HMM_OK;
  for (size_t i = 0; status == HMM_OK && i < count; ++i) {
    status = hmm_segment(segmenter, text + offsets[i], offsets[i + 1] - offsets[i], NULL, tokens,
                         kRoom, with_terms ? terms : NULL, with_terms ? kRoom : HMM_NO_TERMS,
                         &result, workspace, NULL);
  }
  return status;
}
*/
import "C"

import (
	"errors"
	"strings"
	"unsafe"
)

// loopInC returns a function that calls hmm_segment on each text, crossing into C once for
// each `group` of them.
func loopInC(texts []string, group int, withTerms bool) (func() error, error) {
	var segmenter *C.hmm_segmenter
	var workspace *C.hmm_workspace
	if C.hmm_segmenter_create(nil, nil, &segmenter, nil) != C.HMM_OK ||
		C.hmm_workspace_create(&workspace, nil) != C.HMM_OK {
		return nil, errors.New("cannot make a segmenter")
	}
	all := strings.Join(texts, "")
	offsets := make([]C.uint64_t, len(texts)+1)
	for i, text := range texts {
		offsets[i+1] = offsets[i] + C.uint64_t(len(text))
	}
	var terms C.int
	if withTerms {
		terms = 1
	}
	return func() error {
		text := (*C.char)(unsafe.Pointer(unsafe.StringData(all)))
		for i := 0; i < len(texts); i += group {
			if C.segment_each(segmenter, workspace, text, &offsets[i], C.size_t(min(group, len(texts)-i)), terms) != C.HMM_OK {
				return errors.New("hmm_segment failed")
			}
		}
		return nil
	}, nil
}
