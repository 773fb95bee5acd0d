package hmm

// #include <hmm/hmm.h>
import "C"

import "unsafe"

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

func (t *Token) set(c *C.hmm_token, piece, terms string, at origin) {
	t.Text = piece[c.start:c.end]
	t.Term = t.Text
	t.Start, t.End = at.offset+int(c.start), at.offset+int(c.end)
	t.Position, t.Span, t.Kind = at.position+int(c.position), int32(c.span), Kind(c.kind)
	if c.term_length != 0 {
		t.Term = terms[c.term_start:][:c.term_length]
	}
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

const termBlockSize = 16 << 10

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
	// A token for each two bytes is enough for most text, in any mode.
	for tokens := length / 2; ; tokens = int(b.result.tokens) {
		if len(b.tokens) < tokens {
			b.tokens = make([]C.hmm_token, tokens+tokens/4)
		}
		if needed := int(b.result.term_units); len(b.terms) < needed {
			b.terms = make([]byte, max(needed, termBlockSize))
		}
		if status := f(); status != C.HMM_ERROR_BUFFER_TOO_SMALL {
			return status
		}
	}
}

// take returns what fill left. The tokens last until the next fill, and the terms for good.
func (b *textBuffers) take() (tokens []C.hmm_token, terms string) {
	terms = unsafe.String(unsafe.SliceData(b.terms), b.result.term_units)
	b.terms = b.terms[len(terms):]
	return b.tokens[:b.result.tokens], terms
}
