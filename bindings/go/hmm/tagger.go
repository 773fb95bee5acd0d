package hmm

/*
#cgo noescape hmm_tag
#cgo nocallback hmm_tag
#include <hmm/hmm.h>
*/
import "C"

import (
	"slices"
	"unsafe"
)

// A Tagger gives words their parts of speech.
type Tagger struct {
	handle[*C.hmm_tagger]
	tags []string
}

// A Tag is a word's part of speech. Blanks have the zero Tag.
type Tag struct {
	Name       string
	Confidence float32 // the tag's probability, if it was asked for
}

// A TaggedToken is a token with its part of speech.
type TaggedToken struct {
	Token
	Tag Tag
}

// TagOptions configure tagging.
type TagOptions struct {
	Options
	Confidence bool // work out each tag's probability too, which takes longer
}

// NewTagger joins a model to the segmenter that cuts raw text for it. Nil stands for the built-in
// Chinese one of each.
func NewTagger(model *Model, segmenter *Segmenter) (*Tagger, error) {
	var made *C.hmm_tagger
	err := model.optional().use(func(m *C.hmm_model) error {
		return segmenter.optional().call(func(sg *C.hmm_segmenter, s *scratch) C.hmm_status {
			return C.hmm_tagger_create(m, sg, &made, &s.err)
		})
	})
	if err != nil {
		return nil, err
	}
	tagger := &Tagger{tags: make([]string, C.hmm_tagger_tag_count(made))}
	for i := range tagger.tags {
		tagger.tags[i] = C.GoString(C.hmm_tagger_tag_name(made, C.int32_t(i)))
	}
	tagger.own(made, func(p *C.hmm_tagger) { C.hmm_tagger_free(p) })
	return tagger, nil
}

// Tags lists the names of the tags, in the model's order.
func (t *Tagger) Tags() []string { return slices.Clone(t.tags) }

// tag makes the i-th Tag of a call's results.
func (t *Tagger) tag(number int32, confidences []float32, i int) Tag {
	if number == C.HMM_NO_TAG {
		return Tag{}
	}
	if confidences == nil {
		return Tag{Name: t.tags[number]}
	}
	return Tag{t.tags[number], confidences[i]}
}

// Tag returns the words of the text, with their tags.
func (t *Tagger) Tag(text string) ([]TaggedToken, error) {
	return t.AppendTags(nil, text, TagOptions{})
}

// AppendTags appends the segmenter's tokens, with their tags, to dst.
func (t *Tagger) AppendTags(dst []TaggedToken, text string, options TagOptions) ([]TaggedToken, error) {
	if err := checkCounts(len(text)); err != nil {
		return dst, err
	}
	err := t.call(func(p *C.hmm_tagger, s *scratch) C.hmm_status {
		var confidences []float32
		s.setOptions(options.Options)
		status := s.fill(len(text), func() C.hmm_status {
			if options.Confidence {
				s.confidences = slices.Grow(s.confidences[:0], len(s.tokens))[:len(s.tokens)]
				confidences = s.confidences
			}
			return C.hmm_tag(p, unsafe.Pointer(unsafe.StringData(text)), C.size_t(len(text)), &s.options,
				unsafe.SliceData(s.tokens), floats(confidences), size(s.tokens),
				unsafe.Pointer(unsafe.SliceData(s.terms)), size(s.terms), &s.result, s.workspace, &s.err)
		})
		if status != C.HMM_OK {
			return status
		}
		tokens, terms := s.take()
		first := len(dst)
		dst = slices.Grow(dst, len(tokens))[:first+len(tokens)]
		setTokens(dst[first:], tokens, text, terms, origin{})
		for i := range tokens {
			dst[first+i].Tag = t.tag(int32(tokens[i].tag), confidences, i)
		}
		return status
	})
	return dst, err
}

// TagWords tags sentences that are already split into words. It uses only options.Confidence.
func (t *Tagger) TagWords(sentences [][]string, options TagOptions) ([][]Tag, error) {
	firstWords := make([]uint64, len(sentences)+1)
	for i, sentence := range sentences {
		firstWords[i+1] = firstWords[i] + uint64(len(sentence))
	}
	words := slices.Concat(sentences...)
	text, offsets := joined(words)
	numbers := make([]int32, len(words))
	var confidences []float32
	if options.Confidence {
		confidences = make([]float32, len(words))
	}
	err := t.call(func(p *C.hmm_tagger, s *scratch) C.hmm_status {
		return C.hmm_tag_words(p, C.HMM_UTF8, unsafe.Pointer(unsafe.StringData(text)), uint64s(offsets), size(words),
			uint64s(firstWords), size(sentences), ints(numbers), floats(confidences), s.workspace, &s.err)
	})
	if err != nil {
		return nil, err
	}
	flat := make([]Tag, len(words))
	for i, number := range numbers {
		flat[i] = t.tag(number, confidences, i)
	}
	tags := make([][]Tag, len(sentences))
	for i := range tags {
		tags[i] = slices.Clip(flat[firstWords[i]:firstWords[i+1]])
	}
	return tags, nil
}
