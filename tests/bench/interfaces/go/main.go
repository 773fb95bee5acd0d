// The runner of Go, bleve and gojieba; ../runners.py describes the protocol.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/libhmm.git/bindings/go/hmm"
	"example.com/libhmm.git/bindings/go/hmmbleve"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/yanyiwu/gojieba"
)

// A job returns a figure that each interface must agree on.
type job func() float64

var (
	modes = map[string]hmm.Mode{"words": hmm.Words, "units": hmm.Units, "index": hmm.Index, "query": hmm.Query}
	jieba = sync.OnceValue(func() *gojieba.Jieba { return gojieba.NewJieba() })
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[A, B any](_ A, value B, err error) B { return must(value, err) }

func read[T any](path string) []T {
	file := must(os.ReadFile(path))
	values := make([]T, len(file)/binary.Size(*new(T)))
	must(binary.Decode(file, binary.NativeEndian, values))
	return values
}

// eachText makes a job that adds up the tokens of each line of a file.
func eachText[Text string | []byte](path string, count func(Text) int) job {
	var texts []Text
	for _, line := range bytes.Fields(must(os.ReadFile(path))) {
		texts = append(texts, Text(line))
	}
	return func() float64 {
		total := 0
		for _, text := range texts {
			total += count(text)
		}
		return float64(total)
	}
}

func loadSegmenter(words string) *hmm.Segmenter {
	if words == "" {
		return must(hmm.NewSegmenter(nil, nil))
	}
	dictionary := must(hmm.LoadDictionary(words))
	defer dictionary.Close()
	return must(hmm.NewSegmenter(nil, dictionary))
}

func textJob(operation, input string, segmenter *hmm.Segmenter) job {
	var words []string
	var tokens []hmm.Token
	var tagged []hmm.TaggedToken
	switch operation {
	case "strings":
		return eachText(input, func(text string) int { return len(must(segmenter.Cut(text))) })
	case "cut":
		return eachText(input, func(text string) int {
			words = must(segmenter.AppendCut(words[:0], text))
			return len(words)
		})
	case "tag":
		tagger := must(hmm.NewTagger(nil, segmenter))
		return eachText(input, func(text string) int {
			tagged = must(tagger.AppendTags(tagged[:0], text, hmm.TagOptions{}))
			return len(tagged)
		})
	}
	options := hmm.Options{Mode: modes[operation], Pairs: true}
	return eachText(input, func(text string) int {
		tokens = must(segmenter.AppendTokens(tokens[:0], text, options))
		return len(tokens)
	})
}

func seriesJob(operation, input string, model *hmm.Model) job {
	if model.Shape().Family <= hmm.Poisson {
		return jobsOn(read[int32](input+".values"), read[int32](input+".states"), model)[operation]
	}
	return jobsOn(read[float64](input+".values"), read[int32](input+".states"), model)[operation]
}

func jobsOn[T hmm.Value](values []T, states []int32, m *hmm.Model) map[string]job {
	const paths, batchItem = 4, 10
	d := hmm.Values(values)
	batch := hmm.Batch{Data: d, Lengths: slices.Repeat([]int{batchItem}, len(states)/batchItem)}
	start, options := must(m.Parameters()), hmm.FitOptions{Tolerance: -1, MaxIterations: 5}
	var path []int32
	var rows []float64
	var score float64
	var err error
	return map[string]job{
		"viterbi": func() float64 {
			path, score, err = m.AppendViterbi(path[:0], d)
			return must(score, err)
		},
		"posteriors": func() float64 {
			rows, score, err = m.AppendPosteriors(rows[:0], d)
			return must(score, err)
		},
		"forward":          func() float64 { return must(m.Forward(d)) },
		"viterbi-batch":    func() float64 { return second(m.ViterbiBatch(batch))[0] },
		"forward-batch":    func() float64 { return must(m.ForwardBatch(batch))[0] },
		"posteriors-batch": func() float64 { return second(m.PosteriorsBatch(batch))[0] },
		"pair-posteriors":  func() float64 { return must(m.PairPosteriors(d))[0] },
		"posterior-decode": func() float64 { return float64(must(m.PosteriorDecode(d))[0]) },
		"best-paths":       func() float64 { return second(m.BestPaths(d, paths))[0] },
		"sample-paths":     func() float64 { return float64(must(m.SamplePaths(d, 1, paths))[0][0]) },
		"path-probability": func() float64 { return must(m.PathLogProbability(states, d)) },
		"table":            func() float64 { return must(m.Table(hmm.ForwardTable, d))[0] },
		"sample": func() float64 {
			drawn, _, err := hmm.Sample[T](m, 1, len(states))
			return float64(must(drawn, err)[0])
		},
		"stream": func() float64 {
			stream := must(m.NewStream(hmm.StreamOptions{Decoding: hmm.ExactDecoding}))
			defer stream.Close()
			for step := range slices.Chunk(values, m.Shape().Features) {
				must(0, stream.Push(hmm.Values(step)))
			}
			must(0, stream.Finish())
			path = must(stream.AppendDecided(path[:0]))
			return float64(len(path))
		},
		"fit": func() float64 {
			learned, _, err := hmm.Fit(context.Background(), start, hmm.Batch{Data: d}, options)
			return must(0.0, must(learned, err).Close())
		},
		"count": func() float64 {
			learned := must(hmm.Count(context.Background(), start, hmm.Batch{Data: d, Labels: states}, options))
			return must(0.0, learned.Close())
		},
	}
}

func train(operation, input string) float64 {
	corpus := must(hmm.NewCorpus())
	defer corpus.Close()
	must(0, corpus.AddFile(input, hmm.SourceOptions{}))
	learn := corpus.TrainSegmenter
	if operation == "train-tagger" {
		learn = corpus.TrainTagger
	}
	return must(0.0, must(learn(context.Background(), hmm.TrainOptions{Iterations: 2})).Close())
}

func bindingJob(operation, input, model string) job {
	switch operation {
	case "cut", "strings", "tag", "words", "units", "index", "query":
		return textJob(operation, input, loadSegmenter(model))
	case "load-model":
		return func() float64 { return must(0.0, must(hmm.LoadModel(input)).Close()) }
	case "load-dictionary":
		return func() float64 { return must(0.0, loadSegmenter(input).Close()) }
	case "stationary":
		chain := must(hmm.LoadModel(input))
		return func() float64 { return must(chain.Stationary())[0] }
	case "train-segmenter", "train-tagger":
		return func() float64 { return train(operation, input) }
	}
	return seriesJob(operation, input, must(hmm.LoadModel(model)))
}

func bleveJob(mode, input, words string) job {
	config := hmmbleve.Config{Pairs: true}
	if words != "" {
		config.Dictionary = string(must(os.ReadFile(words)))
	}
	index := mapping.NewIndexMapping()
	must(hmmbleve.Define(index, "hmm", config))
	analyzer := index.AnalyzerNamed("hmm_" + mode)
	return eachText(input, func(text []byte) int { return len(analyzer.Analyze(text)) })
}

func prepare(through, operation, input, model string) job {
	_, isMode := modes[operation]
	switch {
	case through == "Go":
		return bindingJob(operation, input, model)
	case through == "bleve" && isMode:
		return bleveJob(operation, input, model)
	case through == "gojieba" && operation == "strings":
		return eachText(input, func(text string) int { return len(jieba().Cut(text, true)) })
	}
	return nil
}

func main() {
	var run job
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if fields := strings.Split(lines.Text(), "\t"); len(fields) > 1 {
			run = prepare(fields[0], fields[1], fields[2], fields[3])
			fmt.Println(run != nil)
			continue
		}
		figure, start := 0.0, time.Now()
		for range must(strconv.Atoi(lines.Text())) {
			figure = run()
		}
		fmt.Println(time.Since(start).Seconds(), figure)
	}
}
