package hmm_test

import (
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"example.com/libhmm.git/bindings/go/hmm"
)

var allModes = list(hmm.Words, hmm.Units, hmm.Index, hmm.Query)

func randomText(seed uint64, pieces int) string {
	choices := list("我们", "研究", "生命", "北京大学", "的", "頭髮", "𠮷", "，", "。", " ", "\r\n",
		"ＫＸ３５０", "Straße", "8.7", "👨‍👩‍👧", "ﷺ", "\xff", "\xe4\xb8", "\x00")
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range pieces {
		text.WriteString(choices[random.IntN(len(choices))])
	}
	return text.String()
}

func collect(tokens iter.Seq2[hmm.Token, error]) (all []hmm.Token) {
	for token, err := range tokens {
		all = append(all, must(token, err))
	}
	return all
}

func termsOf(tokens []hmm.Token) (terms []string) {
	for _, token := range tokens {
		terms = append(terms, token.Term)
	}
	return terms
}

func TestTokensAreSubstringsWithTerms(t *testing.T) {
	segmenter := must(hmm.NewSegmenter(nil, nil))
	text := strings.Clone("北京 ＫＸ3😀。\xff")
	tokens := must(segmenter.AppendTokens(nil, text, hmm.Options{}))
	wantEqual(t, tokens,
		hmm.Token{Text: "北京", Term: "北京", Start: 0, End: 6, Position: 0, Span: 2, Kind: hmm.Word},
		hmm.Token{Text: " ", Term: " ", Start: 6, End: 7, Position: 2, Kind: hmm.Blank},
		hmm.Token{Text: "ＫＸ3", Term: "kx3", Start: 7, End: 14, Position: 2, Span: 1, Kind: hmm.Letters},
		hmm.Token{Text: "😀", Term: "😀", Start: 14, End: 18, Position: 3, Span: 1, Kind: hmm.Emoji},
		hmm.Token{Text: "。", Term: "。", Start: 18, End: 21, Position: 4, Kind: hmm.Punctuation},
		hmm.Token{Text: "\xff", Term: "\xff", Start: 21, End: 22, Position: 4, Kind: hmm.Invalid})
	wantEqual(t, list(unsafe.StringData(tokens[2].Text)), unsafe.StringData(text[7:]))
	wantEqual(t, must(segmenter.AppendCut(list("kept"), text)), "kept", "北京", "ＫＸ3", "😀", "。", "\xff")
	wantEqual(t, must(segmenter.Cut("")))
}

func TestOptionsReachTheLibrary(t *testing.T) {
	segmenter := must(hmm.NewSegmenter(nil, nil))
	fingerprints := map[uint64]bool{}
	for options, want := range map[hmm.Options][]string{
		{Simplify: true}:                        {"电脑"},
		{Mode: hmm.Units}:                       {"腦", "電"},
		{Mode: hmm.Index}:                       {"腦", "電", "電腦"},
		{Mode: hmm.Index, OmitCharacters: true}: {"電腦"},
	} {
		wantEqual(t, slices.Sorted(slices.Values(termsOf(collect(segmenter.Tokens("電腦", options))))), want...)
		fingerprints[must(segmenter.Fingerprint(options))] = true
	}
	wantEqual(t, list(len(fingerprints)), 4)
	for _, pairs := range list(false, true) {
		terms := termsOf(collect(segmenter.Tokens("我们喜欢", hmm.Options{Mode: hmm.Index, Pairs: pairs})))
		wantEqual(t, list(slices.Contains(terms, "们喜")), pairs)
	}
	wantError(t, errorOf(segmenter.AppendTokens(nil, "", hmm.Options{Mode: 9})), hmm.ErrArgument, "mode")
}

// TokensOfEach gives the library each text whole; the others go through it in windows.
func TestEveryFormGivesTheSameTokens(t *testing.T) {
	segmenter := must(hmm.NewSegmenter(nil, nil))
	texts := list("", randomText(1, 5), randomText(2, 30_000), strings.Repeat("研究", 12_000), strings.Repeat("a,", 32768))
	for _, mode := range allModes {
		options := hmm.Options{Mode: mode, Simplify: true}
		for i, want := range must(segmenter.TokensOfEach(texts, options)) {
			wantEqual(t, must(segmenter.AppendTokens(nil, texts[i], options)), want...)
			wantEqual(t, collect(segmenter.Tokens(texts[i], options)), want...)
			wantEqual(t, collect(segmenter.Scan(iotest.OneByteReader(strings.NewReader(texts[i])), options)), want...)
		}
	}
}

func TestTermsOutliveLaterCalls(t *testing.T) {
	segmenter := must(hmm.NewSegmenter(nil, nil))
	first := must(segmenter.AppendTokens(nil, "ＡＢＣ", hmm.Options{}))
	for range 20_000 {
		must(segmenter.AppendTokens(nil, "ＸＹＺ", hmm.Options{}))
	}
	wantEqual(t, termsOf(first), "abc")
}

func TestLoopsEndOnABreakOrAnError(t *testing.T) {
	segmenter := must(hmm.NewSegmenter(nil, nil))
	text := randomText(3, 30_000)
	for _, tokens := range list(segmenter.Tokens(text, hmm.Options{}), segmenter.Scan(strings.NewReader(text), hmm.Options{})) {
		for token := range tokens {
			wantEqual(t, list(token.Start), 0)
			break
		}
	}
	var last error
	truncated := io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrUnexpectedEOF))
	for _, last = range segmenter.Scan(truncated, hmm.Options{}) {
	}
	wantError(t, last, io.ErrUnexpectedEOF, "")
}

func TestDictionariesFromEachSource(t *testing.T) {
	const words = "\uFEFF究生命 100 n\r\n"
	path := filepath.Join(t.TempDir(), "词典.txt")
	check(os.WriteFile(path, []byte(words), 0o600))
	for _, dictionary := range list(must(hmm.LoadDictionary(path)), must(hmm.ParseDictionary(words)),
		must(hmm.ReadDictionary(strings.NewReader(words)))) {
		segmenter := must(hmm.NewSegmenter(nil, dictionary))
		check(dictionary.Close())
		wantEqual(t, must(segmenter.Cut("究生命")), "究生命")
	}
	wantError(t, errorOf(hmm.ParseDictionary("好\n\xff\n")), hmm.ErrData, "line 2")
	wantError(t, errorOf(hmm.ReadDictionary(iotest.ErrReader(io.ErrClosedPipe))), io.ErrClosedPipe, "")
}

func TestTaggingGivesTheSegmentersTokens(t *testing.T) {
	segmenter, tagger := must(hmm.NewSegmenter(nil, nil)), must(hmm.NewTagger(nil, nil))
	text := randomText(4, 20_000)
	var tokens []hmm.Token
	for _, tagged := range must(tagger.AppendTags(nil, text, hmm.TagOptions{Confidence: true})) {
		tokens = append(tokens, tagged.Token)
		if tag := tagged.Tag; tagged.Kind == hmm.Blank && tag != (hmm.Tag{}) ||
			tagged.Kind == hmm.Word && (tag.Name == "" || tag.Confidence <= 0 || tag.Confidence > 1) {
			t.Fatalf("got %+v", tagged)
		}
	}
	wantEqual(t, tokens, collect(segmenter.Tokens(text, hmm.Options{}))...)
}

func TestTaggingSplitSentences(t *testing.T) {
	tagger := must(hmm.NewTagger(nil, nil))
	tags := must(tagger.TagWords(list(list("我们", "喜欢", "北京"), nil, list("。")), hmm.TagOptions{}))
	wantEqual(t, list(len(tags[0]), len(tags[1]), len(tags[2])), 3, 0, 1)
	wantEqual(t, slices.Concat(tags...), hmm.Tag{Name: "PRON"}, hmm.Tag{Name: "VERB"}, hmm.Tag{Name: "PROPN"}, hmm.Tag{Name: "PUNCT"})
	wantEqual(t, list(len(must(tagger.TagWords(nil, hmm.TagOptions{})))), 0)
	if tag := must(tagger.TagWords(list(list("。")), hmm.TagOptions{Confidence: true}))[0][0]; tag.Confidence < .5 {
		t.Errorf("got %+v", tag)
	}
}
