package hmmbleve_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
	"example.com/libhmm.git/bindings/go/hmmbleve"
	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search/query"
)

var documentsFile = flag.String("documents", "", "a file with a document on each line, for the phrase promise")

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// newIndex writes an index to disk in batches, merges them and closes it. A text's id is its number.
func newIndex(t *testing.T, m mapping.IndexMapping, texts ...string) (path string) {
	path = filepath.Join(t.TempDir(), "index")
	index := must(bleve.New(path, m))
	batch := index.NewBatch()
	for i, text := range texts {
		check(batch.Index(strconv.Itoa(i), map[string]string{"body": text}))
		if i%40 == 0 || i == len(texts)-1 {
			check(index.Batch(batch))
			batch.Reset()
		}
	}
	check(must(index.Advanced()).(*scorch.Scorch).ForceMerge(t.Context(), nil))
	check(index.Close())
	return path
}

func open(t *testing.T, path string) bleve.Index {
	index := must(bleve.Open(path))
	t.Cleanup(func() { check(index.Close()) })
	return index
}

func indexOf(t *testing.T, config hmmbleve.Config, texts ...string) bleve.Index {
	return open(t, newIndex(t, must(hmmbleve.NewIndexMapping(config, "body")), texts...))
}

func phrase(field, text string) query.Query {
	return &query.MatchPhraseQuery{FieldVal: field, MatchPhrase: text}
}

func hits(index bleve.Index, q query.Query) (ids []string) {
	for _, hit := range must(index.Search(bleve.NewSearchRequest(q))).Hits {
		ids = append(ids, hit.ID)
	}
	return ids
}

func wantHits(t *testing.T, index bleve.Index, q query.Query, want ...string) {
	t.Helper()
	if got := hits(index, q); !slices.Equal(got, want) {
		t.Errorf("%+v found %v; want %v", q, got, want)
	}
}

func documents(random *rand.Rand) []string {
	if *documentsFile != "" {
		return strings.Split(strings.TrimSpace(string(must(os.ReadFile(*documentsFile)))), "\n")
	}
	pieces := strings.Split("我们|研究|研究生|生命|起源|北京大学|生|南京市|长江大桥|市长|中华人民共和国|的|和|结婚|尚未|"+
		"蓝港云盘|C++|頭髮|𠮷|，|。| |ＫＸ３５０|8.7|Straße|👨‍👩‍👧", "|")
	texts := make([]string, 100)
	for i := range texts {
		for range 60 {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return texts
}

func TestAnyStretchOfUnitsFindsItsDocumentAsAPhrase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	texts := documents(random)
	index := indexOf(t, hmmbleve.Config{Dictionary: "蓝港云盘\nC++\n"}, texts...)
	cutter := index.Mapping().AnalyzerNamed("hmm_units")
	const stretches = 10_000
	found := 0
	for range stretches {
		id := random.IntN(len(texts))
		units := cutter.Analyze([]byte(texts[id]))
		first := random.IntN(len(units))
		last := min(first+random.IntN(12), len(units)-1)
		stretch := texts[id][units[first].Start:units[last].End]
		inDocument := bleve.NewDocIDQuery([]string{strconv.Itoa(id)})
		if len(hits(index, bleve.NewConjunctionQuery(phrase("body", stretch), inDocument))) == 1 {
			found++
		} else {
			t.Errorf("%q does not find document %d", stretch, id)
		}
	}
	t.Logf("%d of %d stretches found their document", found, stretches)
}

func TestPhrasesKeepTheirOrderInEveryField(t *testing.T) {
	for _, textFields := range [][]string{{"body"}, nil} {
		m := must(hmmbleve.NewIndexMapping(hmmbleve.Config{}, textFields...))
		index := open(t, newIndex(t, m, "北京大学生", "大学北京", "北京的大学"))
		for _, field := range []string{"body", ""} {
			wantHits(t, index, phrase(field, "京大学"), "0")
			wantHits(t, index, phrase(field, "北京，大学"), "0")
			wantHits(t, index, phrase(field, "京北"))
		}
	}
}

func TestQueriesOnATextFieldAreWords(t *testing.T) {
	index := indexOf(t, hmmbleve.Config{Dictionary: "蓝港云盘"}, "云盘在蓝色的港口", "文件在蓝港云盘")
	wantHits(t, index, &query.MatchQuery{FieldVal: "body", Match: "蓝港云盘"}, "1")
	wantHits(t, index, bleve.NewQueryStringQuery("body:蓝港云盘"), "1")
}

func TestPairsAreIndexedOnRequest(t *testing.T) {
	index := indexOf(t, hmmbleve.Config{Pairs: true}, "我们喜欢北京")
	wantHits(t, index, &query.TermQuery{FieldVal: "body", Term: "们喜"}, "0")
	wantHits(t, index, phrase("body", "们喜欢北"), "0")
}

func TestHighlightsCoverTheOriginalText(t *testing.T) {
	index := indexOf(t, hmmbleve.Config{Simplify: true, Dictionary: "电脑"}, "新電腦是ＫＸ３５０<型>")
	request := bleve.NewSearchRequest(phrase("body", "电脑是kx350"))
	request.Highlight = bleve.NewHighlight()
	got := must(index.Search(request)).Hits[0].Fragments["body"][0]
	if got = strings.ReplaceAll(got, "</mark><mark>", ""); got != "新<mark>電腦是ＫＸ３５０</mark>&lt;型&gt;" {
		t.Errorf("got %s", got)
	}
}

func TestWordsFindOnlyWholeWords(t *testing.T) {
	m := bleve.NewIndexMapping()
	m.DefaultAnalyzer = must(hmmbleve.Define(m, "zh", hmmbleve.Config{Dictionary: "蓝港云盘"})).Words
	index := open(t, newIndex(t, m, "蓝港云盘，支持文件"))
	wantHits(t, index, phrase("body", "蓝港云盘支持"), "0")
	wantHits(t, index, phrase("body", "港"))
}

func saveModel(t *testing.T, path, sentence string) {
	corpus := must(hmm.NewCorpus())
	check(corpus.Add("corpus", strings.NewReader(strings.Repeat(sentence, 20)), hmm.SourceOptions{}))
	check(must(corpus.TrainSegmenter(t.Context(), hmm.TrainOptions{})).Save(path, hmm.Binary))
}

func TestAnIndexOutlivesItsModel(t *testing.T) {
	config := hmmbleve.Config{ModelPath: filepath.Join(t.TempDir(), "model.hmm")}
	saveModel(t, config.ModelPath, "我 研究 生命 了\n")
	path := newIndex(t, must(hmmbleve.NewIndexMapping(config, "body")), "我研究生命了")
	saveModel(t, config.ModelPath, "我 研 究生 命 了\n")
	index := open(t, path)
	wantHits(t, index, phrase("body", "我研究生命了"), "0")
	if tokens := index.Mapping().AnalyzerNamed("hmm_query").Analyze([]byte("我研究生命了")); len(tokens) != 6 {
		t.Errorf("got %v; want units", tokens)
	}
}

func TestFiltersMayWriteOverTerms(t *testing.T) {
	input := []byte("北京abc")
	tokens := must(hmmbleve.NewIndexMapping(hmmbleve.Config{})).AnalyzerNamed("hmm_units").Analyze(input)
	tokens[0].Term = append(tokens[0].Term, "xyz"...)
	copy(tokens[2].Term, "xyz")
	if string(input) != "北京abc" || string(tokens[1].Term) != "京" || tokens[1].Position != 2 || tokens[1].Type != analysis.Ideographic {
		t.Errorf("got %v from %s", tokens, input)
	}
}

func TestABadConfigIsAnError(t *testing.T) {
	if _, err := hmmbleve.NewIndexMapping(hmmbleve.Config{Dictionary: "好\n\xff"}); !errors.Is(err, hmm.ErrData) {
		t.Errorf("got %v", err)
	}
	if _, err := hmmbleve.NewIndexMapping(hmmbleve.Config{ModelPath: "absent.hmm"}); !errors.Is(err, hmm.ErrIO) {
		t.Errorf("got %v", err)
	}
}
