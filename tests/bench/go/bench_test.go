package bench

import (
	"flag"
	"os"
	"strings"
	"sync"
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
	"github.com/yanyiwu/gojieba"
)

var (
	paragraphsFile = flag.String("paragraphs", "", "a file with a paragraph on each line")
	queriesFile    = flag.String("queries", "", "a file with a question on each line")
	rounds         = flag.Int("rounds", 1, "how often to time each contestant")
	jieba          = sync.OnceValue(func() *gojieba.Jieba { return gojieba.NewJieba() })
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func lines(path string) []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
}

func BenchmarkParagraphs(b *testing.B) { compare(b, lines(*paragraphsFile)) }

func BenchmarkQueries(b *testing.B) {
	var queries []string
	for _, line := range lines(*queriesFile) {
		if characters := []rune(line); len(characters) >= 10 {
			queries = append(queries, string(characters[:10]))
		}
	}
	compare(b, queries)
}

// compare times a call for each text. One operation is a pass over them all.
func compare(b *testing.B, texts []string) {
	run := func(name string, pass func() error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(strings.Join(texts, ""))))
			b.ReportAllocs()
			must(0, pass()) // warms the caches
			for b.Loop() {
				must(0, pass())
			}
			b.ReportMetric(float64(len(texts)), "calls/op")
		})
	}
	each := func(call func(string)) func() error {
		return func() error {
			for _, text := range texts {
				call(text)
			}
			return nil
		}
	}
	segmenter := must(hmm.NewSegmenter(nil, nil))
	var words []string
	var tokens []hmm.Token
	// Many short rounds, so that a slow spell of the machine falls on every contestant.
	for range *rounds {
		run("gojieba.Cut", each(func(text string) { words = jieba().Cut(text, true) }))
		run("Cut", each(func(text string) { words = must(segmenter.Cut(text)) }))
		run("cgo", must(loopInC(texts, 1, false)))
		run("C", must(loopInC(texts, len(texts), false)))
		run("AppendCut", each(func(text string) { words = must(segmenter.AppendCut(words[:0], text)) }))
		run("C,terms", must(loopInC(texts, len(texts), true)))
		run("AppendTokens", each(func(text string) { tokens = must(segmenter.AppendTokens(tokens[:0], text, hmm.Options{})) }))
	}
}
