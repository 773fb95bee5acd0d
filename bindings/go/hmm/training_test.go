package hmm_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
)

func sampleOfBoxes() hmm.Batch {
	_, symbols := must2(hmm.Sample[int32](must(hmm.NewModel(boxes())), 1, 1000))
	return hmm.Batch{Data: hmm.Values(symbols), Lengths: list(600, 400)}
}

func TestCountingFollowsLabelsAndPriors(t *testing.T) {
	batch := hmm.Batch{Data: hmm.Values(list[int32](0, 0, 1, 1)), Labels: list[int32](0, 0, 0, 1)}
	start := hmm.Parameters{Shape: hmm.Shape{States: 2, Symbols: 2}, AllowedTransitions: list(1., 1, 0, 1)}
	options := hmm.FitOptions{StartPrior: 1, TransitionPrior: 2, EmissionPrior: 3}
	p := must(must(hmm.Count(t.Context(), start, batch, options)).Parameters())
	wantNear(t, slices.Concat(p.Start, p.Transitions, p.Emissions), 2./3, 1./3, 4./7, 3./7, 0, 1, 5./9, 4./9, 3./7, 4./7)

	batch.Labels = batch.Labels[:3]
	wantError(t, errorOf(hmm.Count(t.Context(), start, batch, options)), hmm.ErrArgument, "3 states for 4 steps")
}

func TestFitReportsAndKeepsWhatIsFrozen(t *testing.T) {
	var latest hmm.Progress
	m, report := must2(hmm.Fit(t.Context(), boxes(), sampleOfBoxes(), hmm.FitOptions{
		MaxIterations: 4, Tolerance: -1, Threads: 2, Frozen: hmm.FreezeEmissions,
		Progress: func(p hmm.Progress) { latest = p },
	}))
	wantNear(t, must(m.Parameters()).Emissions, boxes().Emissions...)
	each := must(m.ForwardBatch(sampleOfBoxes()))
	wantNear(t, list(report.LogLikelihood, report.AIC), each[0]+each[1], 2*8-2*(each[0]+each[1]))
	if report.Converged || len(report.History) != 5 || !slices.IsSorted(report.History) || latest.Iteration != 4 {
		t.Errorf("report %+v after progress %+v", report, latest)
	}
}

func TestStatisticsInPartsMakeOneIteration(t *testing.T) {
	m := must(hmm.NewModel(boxes()))
	a, b := must(m.NewStatistics()), must(m.NewStatistics())
	check(a.Add(t.Context(), hmm.Batch{Data: redWhiteRed}, hmm.FitOptions{}))
	check(b.Add(t.Context(), hmm.Batch{Data: hmm.Values(list[int32](1, 1))}, hmm.FitOptions{}))
	check(a.Merge(must(m.ParseStatistics(must(b.Bytes())))))
	wantError(t, a.Merge(a), hmm.ErrArgument, "themselves")

	whole := hmm.Batch{Data: hmm.Values(list[int32](0, 1, 0, 1, 1)), Lengths: list(3, 2)}
	want, report := must2(hmm.Fit(t.Context(), boxes(), whole, hmm.FitOptions{MaxIterations: 1}))
	wantNear(t, must(must(a.Update(hmm.FitOptions{})).Parameters()).Emissions, must(want.Parameters()).Emissions...)
	logLikelihood, steps := must2(a.Totals())
	wantNear(t, list(logLikelihood, float64(steps)), report.History[0], 5)

	var group sync.WaitGroup
	for _, pair := range list(list(a, b), list(b, a)) {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 20 {
				check(pair[0].Merge(pair[1]))
			}
		}()
	}
	group.Wait()
}

func corpusOf(text string) *hmm.Corpus {
	corpus := must(hmm.NewCorpus())
	check(corpus.Add("sample", strings.NewReader(strings.Repeat(text, 20)), hmm.SourceOptions{}))
	return corpus
}

func TestContextsCancelTraining(t *testing.T) {
	corpus := corpusOf("研/A 究生/B 命/A\n")
	for _, train := range list(
		func(ctx context.Context, progress func(hmm.Progress)) error {
			return errorOf2(hmm.Fit(ctx, boxes(), sampleOfBoxes(), hmm.FitOptions{Progress: progress}))
		},
		func(ctx context.Context, progress func(hmm.Progress)) error {
			return errorOf(corpus.TrainSegmenter(ctx, hmm.TrainOptions{Progress: progress}))
		},
		func(ctx context.Context, progress func(hmm.Progress)) error {
			return errorOf(corpus.TrainTagger(ctx, hmm.TrainOptions{Progress: progress}))
		},
	) {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		for range 2 { // while it runs, then before it starts
			err := train(ctx, func(hmm.Progress) { calls++; cancel() })
			wantError(t, err, context.Canceled, "")
			wantError(t, err, hmm.ErrCancelled, "")
		}
		cancel()
		wantEqual(t, list(calls), 1)
	}
}

func TestAPanicInProgressReachesTheCaller(t *testing.T) {
	defer func() { wantEqual(t, list(recover()), "stop") }()
	check(errorOf2(hmm.Fit(t.Context(), boxes(), sampleOfBoxes(), hmm.FitOptions{Progress: func(hmm.Progress) { panic("stop") }})))
}

func TestTrainedTextModelsKnowTheirCorpus(t *testing.T) {
	corpus := corpusOf("研/A 究生/B 命/A\n")
	for method, name := range map[hmm.TrainMethod]string{hmm.ByContext: "context", hmm.ByCounts: "counts"} {
		model := must(corpus.TrainSegmenter(t.Context(), hmm.TrainOptions{Method: method}))
		if info := must(model.Info()); info.Method != name || info.Kind != hmm.SegmenterModel {
			t.Errorf("got %+v; want a segmenter by %s", info, name)
		}
		segmenter := must(hmm.NewSegmenter(model, nil))
		wantEqual(t, must(segmenter.Cut("研究生命")), "研", "究生", "命")
		perfect := hmm.Evaluation{Gold: 60, Predicted: 60, Correct: 60}
		wantEqual(t, list(must(segmenter.Evaluate(corpus))), perfect)

		tagger := must(hmm.NewTagger(must(corpus.TrainTagger(t.Context(), hmm.TrainOptions{Method: method})), segmenter))
		wantEqual(t, tagger.Tags(), "A", "B")
		evaluation, confusions := must2(tagger.Evaluate(corpus))
		wantEqual(t, list(evaluation), perfect)
		wantEqual(t, confusions, 40, 0, 0, 20)
	}
}

func TestAdaptingKeepsWhatTheBaseKnew(t *testing.T) {
	base := must(corpusOf("研 究生 命\n").TrainSegmenter(t.Context(), hmm.TrainOptions{}))
	model := must(corpusOf("蓝港云盘 很 好\n").TrainSegmenter(t.Context(), hmm.TrainOptions{Base: base, Iterations: 3}))
	wantEqual(t, must(must(hmm.NewSegmenter(model, nil)).Cut("研究生命 蓝港云盘")), "研", "究生", "命", "蓝港云盘")
}

func TestBuiltinModelsNameTheirSources(t *testing.T) {
	m := must(hmm.BuiltinModel(hmm.TaggerModel))
	if info := must(m.Info()); info.Kind != hmm.TaggerModel || !strings.Contains(info.Notice, "CC BY-SA") {
		t.Errorf("got %+v", info)
	}
	wantError(t, errorOf(m.Parameters()), hmm.ErrUnsupported, "")
	wantError(t, errorOf2(m.Viterbi(redWhiteRed)), hmm.ErrUnsupported, "")
	wantError(t, errorOf(m.PairPosteriors(redWhiteRed)), hmm.ErrUnsupported, "")
}

func TestABadCorpusLineIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "语料.txt")
	check(os.WriteFile(path, []byte("好/A\n坏\n"), 0o600))
	err := must(hmm.NewCorpus()).AddFile(path, hmm.SourceOptions{Format: hmm.Tagged})
	wantError(t, err, hmm.ErrData, "语料.txt")
	wantError(t, err, hmm.ErrData, "line 2")
}
