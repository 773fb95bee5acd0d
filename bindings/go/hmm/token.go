package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"slices"
	"unsafe"
)

// Mode chooses the tokens. A unit is the smallest thing that can be searched for: one Han
// character, one run of letters and digits, or one emoji.
type Mode int32

const (
	Words Mode = C.HMM_MODE_WORDS // the best path: covers the text exactly once, blanks and all
	Units Mode = C.HMM_MODE_UNITS // each unit
	Index Mode = C.HMM_MODE_INDEX // each unit, and the words that start there
	Query Mode = C.HMM_MODE_QUERY // words where Index is sure to hold them, else units
)

// Options configure the cutting of text. The zero value gives words.
type Options struct {
	Mode           Mode
	Simplify       bool // fold traditional characters to simplified ones in terms
	OmitCharacters bool // Index leaves out characters inside words, and loses the phrase promise
	Pairs          bool // Index and Query use pairs of adjacent Han characters too: set it for both
}

// Kind tells what a token is made of.
type Kind uint16

const (
	Word        Kind = C.HMM_TOKEN_WORD // Han characters, or a dictionary word of mixed kinds
	Letters     Kind = C.HMM_TOKEN_LETTERS
	Number      Kind = C.HMM_TOKEN_NUMBER
	Emoji       Kind = C.HMM_TOKEN_EMOJI
	Punctuation Kind = C.HMM_TOKEN_PUNCTUATION // this and the later kinds hold no unit
	Blank       Kind = C.HMM_TOKEN_BLANK
	Invalid     Kind = C.HMM_TOKEN_INVALID // malformed bytes, or NUL
)

// A Token is a piece of a text.
type Token struct {
	Text       string // text[Start:End], sharing its memory
	Term       string // what to index: Text, NFKC-normalised and case-folded
	Start, End int    // in bytes
	Position   int    // the number of units before it
	Span       int32  // the number of units in it
	Kind       Kind
}

// origin tells where a piece begins in a longer text.
type origin struct{ offset, position int }

// A stringHeader makes a string without the checks of slicing: the library has bounded its offsets.
type stringHeader struct {
	data   unsafe.Pointer
	length int
}

func (h stringHeader) string() string { return *(*string)(unsafe.Pointer(&h)) }

// setTokens converts the library's tokens into the Token that each element of dst starts with.
func setTokens[T Token | TaggedToken](dst []T, tokens []C.hmm_token, piece, terms string, at origin) {
	pieceData, termData := unsafe.Pointer(unsafe.StringData(piece)), unsafe.Pointer(unsafe.StringData(terms))
	dst = dst[:len(tokens)]
	for i := range tokens {
		c, t := &tokens[i], (*Token)(unsafe.Pointer(&dst[i]))
		start, end := int(c.start), int(c.end)
		t.Start, t.End = at.offset+start, at.offset+end
		t.Position, t.Span, t.Kind = at.position+int(c.position), int32(c.span), Kind(c.kind)
		text := stringHeader{unsafe.Add(pieceData, start), end - start}
		// These become conditional moves: which terms are folded cannot be predicted.
		data, offset, length := pieceData, start, text.length
		termStart, termLength := int(c.term_start), int(c.term_length)
		if termLength != 0 {
			data = termData
		}
		if termLength > 0 {
			offset, length = termStart, termLength
		}
		t.Text, t.Term = text.string(), stringHeader{unsafe.Add(data, offset), length}.string()
	}
}

func appendTokens(dst []Token, tokens []C.hmm_token, piece, terms string, at origin) []Token {
	added := slices.Grow(dst, len(tokens))[:len(dst)+len(tokens)]
	setTokens(added[len(dst):], tokens, piece, terms, at)
	return added
}

// appendWords leaves out blanks.
func appendWords(dst []string, tokens []C.hmm_token, piece string) []string {
	room, count := slices.Grow(dst, len(tokens))[:len(dst)+len(tokens)], len(dst)
	data := unsafe.Pointer(unsafe.StringData(piece))
	for i := range tokens {
		c := &tokens[i]
		room[count] = stringHeader{unsafe.Add(data, c.start), int(c.end - c.start)}.string()
		if c.kind != C.HMM_TOKEN_BLANK {
			count++
		}
	}
	return room[:count]
}

// textBuffers receive the results of the library's text functions.
type textBuffers struct {
	options     C.hmm_text_options
	result      C.hmm_text_result
	tokens      []C.hmm_token
	confidences []float32
	// The unused end of a block. Terms are strings in its used part, which is never written again.
	terms []byte
}

const termBlockSize = 32 << 10

func (b *textBuffers) setOptions(o Options) {
	b.options.size, b.options.mode, b.options.flags = C.sizeof_hmm_text_options, C.hmm_mode(o.Mode), 0
	if o.Simplify {
		b.options.flags |= C.HMM_TEXT_SIMPLIFY
	}
	if o.OmitCharacters {
		b.options.flags |= C.HMM_TEXT_OMIT_CHARACTERS
	}
	if o.Pairs {
		b.options.flags |= C.HMM_TEXT_PAIRS
	}
}

// fill runs f, which writes to the buffers, until they are large enough for a text of this length.
func (b *textBuffers) fill(length int, f func() C.hmm_status) C.hmm_status {
	b.result = C.hmm_text_result{size: C.sizeof_hmm_text_result}
	// These guesses are enough for most text, in any mode. A wrong one costs a second call.
	tokens, termBytes := length/2, min(length/2, termBlockSize/2)
	for {
		if len(b.tokens) < tokens {
			b.tokens = make([]C.hmm_token, tokens+tokens/4)
		}
		if len(b.terms) < termBytes {
			b.terms = make([]byte, max(termBytes, termBlockSize))
		}
		if status := f(); status != C.HMM_ERROR_BUFFER_TOO_SMALL {
			return status
		}
		tokens, termBytes = int(b.result.tokens), int(b.result.term_units)
	}
}

// take returns what fill left. The tokens last until the next fill, and the terms for good.
func (b *textBuffers) take() (tokens []C.hmm_token, terms string) {
	terms = unsafe.String(unsafe.SliceData(b.terms), b.result.term_units)
	b.terms = b.terms[len(terms):]
	return b.tokens[:b.result.tokens], terms
}
