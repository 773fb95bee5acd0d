package hmm

/*
#cgo noescape segment
#cgo nocallback segment
#include <hmm/hmm.h>

// cgo inspects each void or opaque pointer, which would cost a short query a twentieth of its time.
static hmm_status segment(uintptr_t segmenter, const char* text, size_t length,
                          const hmm_text_options* options, hmm_token* tokens, size_t token_capacity,
                          uint8_t* terms, size_t term_capacity, hmm_text_result* result,
                          uintptr_t workspace, hmm_error* error) {
  return hmm_segment((const hmm_segmenter*)segmenter, text, length, options, tokens, token_capacity,
                     terms, term_capacity, result, (hmm_workspace*)workspace, error);
}
*/
import "C"

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"unsafe"
)

// A Segmenter cuts Chinese and mixed text into tokens. Any text is accepted, malformed text too.
// It is immutable and cheap: to reload words, make another and swap it in.
type Segmenter struct {
	handle[*C.hmm_segmenter]
}

// NewSegmenter joins a model to a dictionary. A nil model is the built-in one, and the dictionary
// may be nil.
func NewSegmenter(model *Model, dictionary *Dictionary) (*Segmenter, error) {
	var made *C.hmm_segmenter
	err := model.optional().use(func(m *C.hmm_model) error {
		return dictionary.optional().call(func(d *C.hmm_dictionary, s *scratch) C.hmm_status {
			return C.hmm_segmenter_create(m, d, &made, &s.err)
		})
	})
	if err != nil {
		return nil, err
	}
	segmenter := new(Segmenter)
	segmenter.own(made, func(p *C.hmm_segmenter) { C.hmm_segmenter_free(p) })
	return segmenter, nil
}

func (sg *Segmenter) optional() *handle[*C.hmm_segmenter] {
	if sg == nil {
		return nil
	}
	return &sg.handle
}

// Fingerprint changes whenever the tokens under these options could. Store it with an index.
func (sg *Segmenter) Fingerprint(options Options) (fingerprint uint64, err error) {
	err = sg.call(func(p *C.hmm_segmenter, s *scratch) C.hmm_status {
		s.setOptions(options)
		return C.hmm_segmenter_fingerprint(p, &s.options, (*C.uint64_t)(&fingerprint), &s.err)
	})
	return fingerprint, err
}

// Long text goes to the library a window at a time, so that the buffers stay small.
const window = 2 * C.HMM_TEXT_WINDOW

// A cursor walks through a text.
type cursor struct {
	origin
	rest    string
	more    bool // text will follow `rest`
	noTerms bool
	options Options
}

// step cuts the next window. The tokens' offsets count from where the cursor was.
func (c *cursor) step(p *C.hmm_segmenter, s *scratch) (tokens []C.hmm_token, terms string, err error) {
	piece := c.rest[:min(len(c.rest), window)]
	s.setOptions(c.options)
	if c.more || len(piece) < len(c.rest) {
		s.options.flags |= C.HMM_TEXT_CONTINUES
	}
	err = s.check(s.fill(len(piece), func() C.hmm_status {
		room, capacity := s.terms, size(s.terms)
		if c.noTerms {
			room, capacity = nil, C.HMM_NO_TERMS
		}
		return C.segment(C.uintptr_t(uintptr(unsafe.Pointer(p))), chars(piece), C.size_t(len(piece)), &s.options,
			unsafe.SliceData(s.tokens), size(s.tokens), (*C.uint8_t)(unsafe.SliceData(room)), capacity,
			&s.result, C.uintptr_t(uintptr(unsafe.Pointer(s.workspace))), &s.err)
	}))
	if err != nil {
		return nil, "", err
	}
	c.rest = c.rest[s.result.consumed:]
	c.offset += int(s.result.consumed)
	c.position += int(s.result.positions)
	tokens, terms = s.take()
	return tokens, terms, nil
}

// walk shows each window's tokens to visit, until that returns false or the text runs out.
func (sg *Segmenter) walk(c *cursor, visit func(tokens []C.hmm_token, piece, terms string, at origin) bool) error {
	if !sg.acquire() {
		return ErrClosed
	}
	defer sg.release()
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for {
		piece, at := c.rest, c.origin
		tokens, terms, err := c.step(sg.pointer, s)
		if err != nil || !visit(tokens, piece, terms, at) || len(piece) <= window {
			return err
		}
	}
}

// Cut returns the words and punctuation of the text, as substrings of it. Blanks are left out.
func (sg *Segmenter) Cut(text string) ([]string, error) { return sg.AppendCut(nil, text) }

// AppendCut is [Segmenter.Cut] into dst. It allocates nothing if dst has room.
func (sg *Segmenter) AppendCut(dst []string, text string) ([]string, error) {
	err := sg.walk(&cursor{rest: text, noTerms: true}, func(tokens []C.hmm_token, piece, _ string, _ origin) bool {
		dst = appendWords(dst, tokens, piece)
		return true
	})
	return dst, err
}

// AppendTokens appends the tokens of the text to dst, in order of their starts. If dst has room, it
// allocates only a block now and then for the few terms that differ from their text.
func (sg *Segmenter) AppendTokens(dst []Token, text string, options Options) ([]Token, error) {
	err := sg.walk(&cursor{rest: text, options: options}, func(tokens []C.hmm_token, piece, terms string, at origin) bool {
		dst = appendTokens(dst, tokens, piece, terms, at)
		return true
	})
	return dst, err
}

// yieldTokens reports whether the loop that it feeds wants more.
func (sg *Segmenter) yieldTokens(c *cursor, yield func(Token, error) bool) bool {
	wanted := true
	err := sg.walk(c, func(tokens []C.hmm_token, piece, terms string, at origin) bool {
		for i := 0; wanted && i < len(tokens); i++ {
			var token [1]Token
			setTokens(token[:], tokens[i:i+1], piece, terms, at)
			wanted = yield(token[0], nil)
		}
		return wanted
	})
	if err != nil {
		yield(Token{}, err)
	}
	return wanted && err == nil
}

// Tokens iterates over the tokens of the text. An error is the last item.
func (sg *Segmenter) Tokens(text string, options Options) iter.Seq2[Token, error] {
	return func(yield func(Token, error) bool) {
		sg.yieldTokens(&cursor{rest: text, options: options}, yield)
	}
}

// Scan is [Segmenter.Tokens] for all that r holds, read 64 KiB at a time, in constant memory.
func (sg *Segmenter) Scan(r io.Reader, options Options) iter.Seq2[Token, error] {
	return func(yield func(Token, error) bool) {
		var chunk bytes.Buffer
		for c := (cursor{more: true, options: options}); c.more; {
			chunk.Reset()
			chunk.WriteString(c.rest)
			_, err := io.CopyN(&chunk, r, int64(window-len(c.rest)))
			if err != nil && err != io.EOF {
				yield(Token{}, err)
				return
			}
			c.rest, c.more = chunk.String(), err == nil
			if !sg.yieldTokens(&c, yield) {
				return
			}
		}
	}
}

// TokensOfEach returns the tokens of each text, from one call of the library.
func (sg *Segmenter) TokensOfEach(texts []string, options Options) ([][]Token, error) {
	all, offsets := joined(texts)
	firstTokens := make([]uint64, len(offsets))
	result := make([][]Token, len(texts))
	return orNil(result, sg.call(func(p *C.hmm_segmenter, s *scratch) C.hmm_status {
		s.setOptions(options)
		status := s.fill(len(all), func() C.hmm_status {
			return C.hmm_segment_batch(p, unsafe.Pointer(unsafe.StringData(all)), uint64s(offsets), size(texts),
				&s.options, unsafe.SliceData(s.tokens), size(s.tokens), uint64s(firstTokens),
				unsafe.Pointer(unsafe.SliceData(s.terms)), size(s.terms), &s.result, s.workspace, &s.err)
		})
		if status != C.HMM_OK {
			return status
		}
		tokens, terms := s.take()
		flat := make([]Token, 0, len(tokens))
		for i, text := range texts {
			flat = appendTokens(flat, tokens[firstTokens[i]:firstTokens[i+1]], text, terms, origin{})
			result[i] = slices.Clip(flat[firstTokens[i]:])
		}
		return status
	}))
}
