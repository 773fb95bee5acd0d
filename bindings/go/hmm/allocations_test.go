//go:build !race && !goexperiment.cgocheck2

// Those checks allocate, or empty pools at random.

package hmm_test

import (
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
)

func TestAppendFormsDoNotAllocate(t *testing.T) {
	segmenter, tagger, m := must(hmm.NewSegmenter(nil, nil)), must(hmm.NewTagger(nil, nil)), must(hmm.NewModel(boxes()))
	const text = "我们研究生命的起源，型号KX350。"
	words, tokens, tagged := make([]string, 99), make([]hmm.Token, 99), make([]hmm.TaggedToken, 99)
	path, rows := make([]int32, 3), make([]float64, 9)
	for name, call := range map[string]func(){
		"AppendCut":        func() { must(segmenter.AppendCut(words[:0], text)) },
		"AppendTokens":     func() { must(segmenter.AppendTokens(tokens[:0], text, hmm.Options{Mode: hmm.Index})) },
		"AppendTags":       func() { must(tagger.AppendTags(tagged[:0], text, hmm.TagOptions{Confidence: true})) },
		"AppendViterbi":    func() { must2(m.AppendViterbi(path[:0], redWhiteRed)) },
		"AppendPosteriors": func() { must2(m.AppendPosteriors(rows[:0], redWhiteRed)) },
		"Forward":          func() { must(m.Forward(redWhiteRed)) },
	} {
		if count := testing.AllocsPerRun(100, call); count != 0 {
			t.Errorf("%s allocates %v times", name, count)
		}
	}
}
