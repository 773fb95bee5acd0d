package hmm_test

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"example.com/libhmm.git/bindings/go/hmm"
)

//go:embed testdata/words.txt
var userWords string

func ExampleParseDictionary() {
	dictionary, err := hmm.ParseDictionary(userWords) // a go:embed string that holds 蓝港云盘
	if err != nil {
		log.Fatal(err)
	}
	defer dictionary.Close()
	segmenter, err := hmm.NewSegmenter(nil, dictionary)
	if err != nil {
		log.Fatal(err)
	}
	defer segmenter.Close()

	for token, err := range segmenter.Scan(strings.NewReader("蓝港云盘支持ＰＤＦ"), hmm.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(token.Text, token.Term, token.Start, token.End)
	}
	// Output:
	// 蓝港云盘 蓝港云盘 0 12
	// 支持 支持 12 18
	// ＰＤＦ pdf 18 27
}

func ExampleTagger() {
	tagger, err := hmm.NewTagger(nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer tagger.Close()
	tokens, err := tagger.Tag("我们喜欢北京")
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range tokens {
		fmt.Print(token.Text, "/", token.Tag.Name, " ")
	}
	// Output: 我们/PRON 喜欢/VERB 北京/PROPN
}

func ExampleModel_Viterbi() {
	model, err := hmm.NewModel(hmm.Parameters{
		Shape:       hmm.Shape{States: 2, Symbols: 2},
		Transitions: []float64{0.8, 0.2, 0.2, 0.8},
		Emissions:   []float64{0.9, 0.1, 0.1, 0.9},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	path, logProbability, err := model.Viterbi(hmm.Values([]int32{0, 0, 1, 1}))
	fmt.Printf("%v %.3f %v\n", path, logProbability, err)

	_, _, err = model.Viterbi(hmm.Values([]int32{0, 7}))
	fmt.Println(errors.Is(err, hmm.ErrData))
	// Output:
	// [0 0 1 1] -3.170 <nil>
	// true
}

func ExampleFit() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	start := hmm.Parameters{
		Shape: hmm.Shape{Family: hmm.Gaussian, States: 2},
		Means: []float64{0, 10},
	}
	batch := hmm.Batch{
		Data:    hmm.Values([]float64{0.8, 1.2, 9.1, 8.9, 1.1, 0.9, 9.2, 8.8}),
		Lengths: []int{4, 4},
	}
	model, report, err := hmm.Fit(ctx, start, batch, hmm.FitOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	learned, err := model.Parameters()
	fmt.Printf("%.1f %v %v\n", learned.Means, report.Converged, err)
	// Output: [1.0 9.0] true <nil>
}
