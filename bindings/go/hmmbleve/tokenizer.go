package hmmbleve

import (
	"fmt"
	"slices"
	"sync"

	"example.com/libhmm.git/bindings/go/hmm"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/registry"
)

const tokenizerType = "hmm"

func init() {
	if err := registry.RegisterTokenizer(tokenizerType, newTokenizer); err != nil {
		panic(err)
	}
}

// bleve never closes a tokenizer, so the garbage collector frees its segmenter.
type tokenizer struct {
	segmenter *hmm.Segmenter
	options   hmm.Options
	changed   bool // the model is not the one that the index was made with
}

// newTokenizer reads the settings that Define wrote.
func newTokenizer(settings map[string]any, cache *registry.Cache) (analysis.Tokenizer, error) {
	if base, derived := settings["base"].(string); derived {
		return inMode(cache, base, settings["mode"])
	}
	var config Config
	config.Dictionary, _ = settings["dictionary"].(string)
	config.ModelPath, _ = settings["model"].(string)
	config.Simplify, _ = settings["simplify"].(bool)
	config.Pairs, _ = settings["pairs"].(bool)
	segmenter, err := newSegmenter(config)
	if err != nil {
		return nil, err
	}
	fingerprint, err := fingerprintOf(segmenter, config)
	if err != nil {
		return nil, err
	}
	return &tokenizer{segmenter, config.options(hmm.Words), fingerprint != settings["fingerprint"]}, nil
}

func inMode(cache *registry.Cache, baseName string, mode any) (analysis.Tokenizer, error) {
	named, err := cache.TokenizerNamed(baseName)
	if err != nil {
		return nil, err
	}
	base, ours := named.(*tokenizer)
	if !ours {
		return nil, fmt.Errorf("hmmbleve: the tokenizer %q is not of type %s", baseName, tokenizerType)
	}
	t := *base
	switch {
	case mode == "index":
		t.options.Mode = hmm.Index
	case mode == "query" && !t.changed:
		t.options.Mode = hmm.Query
	// Another model's words may be missing from the index, but units never are.
	case mode == "query", mode == "units":
		t.options.Mode = hmm.Units
	default:
		return nil, fmt.Errorf("hmmbleve: the mode %q is not index, query or units", mode)
	}
	return &t, nil
}

var tokenBuffers = sync.Pool{New: func() any { return new([]hmm.Token) }}

// Tokenize leaves out blanks and punctuation.
func (t *tokenizer) Tokenize(input []byte) analysis.TokenStream {
	buffer := tokenBuffers.Get().(*[]hmm.Token)
	defer tokenBuffers.Put(buffer)
	found, err := t.segmenter.AppendTokens((*buffer)[:0], string(input), t.options)
	if err != nil {
		// Any text is accepted, so memory has run out. bleve takes no error, and would index nothing.
		panic(err)
	}
	*buffer = found

	tokens := make([]analysis.Token, 0, len(found))
	stream := make(analysis.TokenStream, 0, len(found))
	// Each term gets bytes of its own, as bleve's filters write over them.
	terms := make([]byte, 0, termBytes(found))
	for i := range found {
		token := &found[i]
		if token.Kind >= hmm.Punctuation {
			continue
		}
		terms = append(terms, token.Term...)
		tokens = append(tokens, analysis.Token{
			Term:     slices.Clip(terms[len(terms)-len(token.Term):]),
			Start:    token.Start,
			End:      token.End,
			Position: token.Position + 1,
			Type:     tokenType(token.Kind),
		})
		stream = append(stream, &tokens[len(tokens)-1])
	}
	return stream
}

func termBytes(tokens []hmm.Token) (count int) {
	for i := range tokens {
		count += len(tokens[i].Term)
	}
	return count
}

func tokenType(kind hmm.Kind) analysis.TokenType {
	switch kind {
	case hmm.Word:
		return analysis.Ideographic
	case hmm.Number:
		return analysis.Numeric
	default:
		return analysis.AlphaNumeric
	}
}
