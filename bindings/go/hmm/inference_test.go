package hmm_test

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
)

const boxesLikelihood, boxesBest = 0.130218, 0.0147

// eachPath lists P(path, red white red) for the 27 paths of the boxes.
func eachPath(visit func(path []int32, probability float64)) {
	p := boxes()
	for i := range int32(27) {
		a, b, c := i/9, i/3%3, i%3
		visit(list(a, b, c), p.Start[a]*p.Emissions[2*a]*p.Transitions[3*a+b]*
			p.Emissions[2*b+1]*p.Transitions[3*b+c]*p.Emissions[2*c])
	}
}

func TestInferenceAgreesWithEnumeration(t *testing.T) {
	m := must(hmm.NewModel(boxes()))
	states, pairs, logs := make([]float64, 9), make([]float64, 18), []float64(nil)
	eachPath(func(path []int32, probability float64) {
		for step, state := range path {
			states[3*step+int(state)] += probability / boxesLikelihood
		}
		pairs[3*path[0]+path[1]] += probability / boxesLikelihood
		pairs[9+3*path[1]+path[2]] += probability / boxesLikelihood
		logs = append(logs, math.Log(probability))
		wantNear(t, list(must(m.PathLogProbability(path, redWhiteRed))), math.Log(probability))
	})

	path, best := must2(m.Viterbi(redWhiteRed))
	wantEqual(t, path, 2, 2, 2)
	posteriors, total := must2(m.Posteriors(redWhiteRed))
	wantNear(t, posteriors, states...)
	wantNear(t, list(best, total, must(m.Forward(redWhiteRed))),
		math.Log(boxesBest), math.Log(boxesLikelihood), math.Log(boxesLikelihood))
	wantNear(t, must(m.PairPosteriors(redWhiteRed)), pairs...)
	wantEqual(t, must(m.PosteriorDecode(redWhiteRed)), 2, 1, 2)
	wantNear(t, list(must(m.PathLogProbability(path, hmm.Data{}))), math.Log(.4*.5*.5))
	wantNear(t, must(m.Table(hmm.ForwardTable, redWhiteRed))[:3], math.Log(.1), math.Log(.16), math.Log(.28))
	wantNear(t, must(m.Table(hmm.BackwardTable, redWhiteRed))[6:], 0, 0, 0)
	wantNear(t, must(m.Stationary()), 1./3, 1./3, 1./3)

	paths, ranked := must2(m.BestPaths(redWhiteRed, 100))
	slices.Sort(logs)
	slices.Reverse(logs)
	wantNear(t, ranked, logs...)
	for i, path := range paths {
		wantNear(t, list(must(m.PathLogProbability(path, redWhiteRed))), logs[i])
	}
}

func TestEachKindOfData(t *testing.T) {
	m := must(hmm.NewModel(hmm.Parameters{
		Shape:       hmm.Shape{Family: hmm.Gaussian, States: 2, Features: 3},
		Transitions: list(.5, .5, .5, .5),
		Means:       list(0., 0, 0, 9, 9, 9),
		Covariances: list(1., 1, 1, 1, 1, 1),
	}))
	// cgo would panic if it looked beyond the array.
	frames := &struct {
		values [6]float32
		next   *int
	}{[6]float32{9, 9, 9, 0, 0, 0}, new(int)}
	for _, data := range list(hmm.Values(frames.values[:]), hmm.Values(list(9, math.NaN(), 9, 0, 0, 0)),
		hmm.Scores(list[float32](-5, 0, 0, -5)), hmm.Scores(list(-5., 0, 0, -5))) {
		path, _ := must2(m.Viterbi(data))
		wantEqual(t, path, 1, 0)
	}
	wantError(t, errorOf(m.Forward(hmm.Values(list(1., 2)))), hmm.ErrData, "whole steps of 3")

	states, values := must2(hmm.Sample[float32](m, 1, 50))
	decoded, _ := must2(m.Viterbi(hmm.Values(values)))
	wantEqual(t, decoded, states...)
	drawn := must(m.SamplePaths(hmm.Values(values), 1, 2))
	wantEqual(t, slices.Concat(drawn...), slices.Concat(states, states)...)
}

func TestSamplesStopWhenTheModelDoes(t *testing.T) {
	m := must(hmm.NewModel(hmm.Parameters{
		Shape: hmm.Shape{Family: hmm.ExternalScores, States: 2},
		Start: list(1., 0), Transitions: list(0., 1, 0, 0), End: list(0., 1),
	}))
	states, values := must2(hmm.Sample[int32](m, 1, 50))
	wantEqual(t, states, 0, 1)
	wantEqual(t, values)
}

func TestEmptySequences(t *testing.T) {
	m := must(hmm.NewModel(boxes()))
	path, logProbability := must2(m.Viterbi(hmm.Data{}))
	wantEqual(t, path)
	wantNear(t, list(logProbability, must(m.Forward(hmm.Values([]int32{})))), 0, 0)
	wantNear(t, must(m.PairPosteriors(hmm.Data{})))
	wantNear(t, must(m.ForwardBatch(hmm.Batch{Lengths: []int{}})))
}

func TestBatchesSurviveAnImpossibleSequence(t *testing.T) {
	m := must(hmm.NewModel(hmm.Parameters{
		Shape: hmm.Shape{States: 2, Symbols: 2}, Transitions: list(1., 0, 0, 1), Emissions: list(1., 0, 0, 1),
	}))
	batch := hmm.Batch{Data: hmm.Values(list[int32](1, 1, 0, 1, 0)), Lengths: list(2, 2, 0, 1)}
	want := list(-math.Ln2, math.Inf(-1), 0, -math.Ln2)
	wantNear(t, must(m.ForwardBatch(batch)), want...)

	paths, logs, err := m.ViterbiBatch(batch)
	wantError(t, err, hmm.ErrImpossible, "sequence 1")
	wantEqual(t, paths, 1, 1, -1, -1, 0)
	wantNear(t, logs, want...)

	posteriors, logs, err := m.PosteriorsBatch(batch)
	wantError(t, err, hmm.ErrImpossible, "sequence 1")
	wantNear(t, posteriors, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0)
	wantNear(t, logs, want...)
}

func TestAStreamGivesViterbisPath(t *testing.T) {
	m := must(hmm.NewModel(boxes()))
	_, symbols := must2(hmm.Sample[int32](m, 1, 500))
	stream := must(m.NewStream(hmm.StreamOptions{Decoding: hmm.ExactDecoding}))
	check(stream.Push(hmm.Values(symbols[100:])))
	check(stream.Reset())
	var path []int32
	for piece := range slices.Chunk(symbols, 70) {
		check(stream.Push(hmm.Values(piece)))
		path = must(stream.AppendDecided(path))
	}
	wantError(t, stream.Push(hmm.Values(list[int32](7))), hmm.ErrData, "7")
	posteriors, total := must2(m.Posteriors(hmm.Values(symbols)))
	filtered, soFar := must2(stream.Predict(0))
	wantNear(t, append(filtered, soFar), append(posteriors[3*499:], total)...)

	check(stream.Finish())
	want, _ := must2(m.Viterbi(hmm.Values(symbols)))
	wantEqual(t, must(stream.AppendDecided(path)), want...)
}

func TestModelsSurviveSaving(t *testing.T) {
	m := must(must(hmm.NewModel(boxes())).WithName("箱子", "CC0"))
	path := filepath.Join(t.TempDir(), "模型")
	for _, format := range list(hmm.Binary, hmm.JSON) {
		check(m.Save(path, format))
		for _, loaded := range list(must(hmm.LoadModel(path)), must(hmm.ReadModel(bytes.NewReader(must(m.Bytes(format)))))) {
			got, want := must(loaded.Parameters()), boxes()
			wantEqual(t, list(got.Shape), want.Shape)
			wantNear(t, slices.Concat(got.Start, got.Transitions, got.End, got.Emissions, got.Means),
				slices.Concat(want.Start, want.Transitions, want.Emissions)...)
			wantEqual(t, slices.Concat(got.StateNames, got.SymbolNames), "red", "white")
			wantEqual(t, must(loaded.Encode("white", "red")), 1, 0)
			info := must(loaded.Info())
			wantEqual(t, list(info.Name, info.Notice), "箱子", "CC0")
		}
	}
}

func TestErrorsHaveAKindAndACause(t *testing.T) {
	m := must(hmm.NewModel(boxes()))
	skewed := boxes()
	skewed.Transitions[0] = .9
	wantError(t, errorOf(hmm.NewModel(skewed)), hmm.ErrModel, "1.4")
	wantError(t, errorOf(hmm.NewModel(hmm.Parameters{Shape: hmm.Shape{States: -1}})), hmm.ErrArgument, "negative")
	wantError(t, errorOf(hmm.LoadModel("absent.hmm")), hmm.ErrIO, "absent.hmm")
	wantError(t, errorOf(hmm.LoadModel("go.mod\x00.hmm")), hmm.ErrArgument, "NUL")
	wantError(t, errorOf(hmm.ParseModel(must(m.Bytes(hmm.Binary))[:60])), hmm.ErrFormat, "")
	wantError(t, errorOf(m.Encode("blue")), hmm.ErrData, "blue")
	wantError(t, errorOf(m.PathLogProbability(list[int32](0), redWhiteRed)), hmm.ErrArgument, "1 states for 3 steps")
	wantError(t, errorOf(m.ForwardBatch(hmm.Batch{Data: redWhiteRed, Lengths: list(2, 2)})), hmm.ErrArgument, "4 steps")
	wantError(t, errorOf(m.ForwardBatch(hmm.Batch{Data: redWhiteRed, Lengths: list(4, -1)})), hmm.ErrArgument, "negative")
	wantError(t, errorOf(m.SamplePaths(hmm.Values(make([]int32, 1<<12)), 1, 1<<20)), hmm.ErrLimit, "values")
	wantError(t, errorOf(m.SamplePaths(hmm.Data{}, 1, math.MaxInt32)), hmm.ErrLimit, "paths")
	wantError(t, errorOf2(m.BestPaths(redWhiteRed, math.MaxInt32)), hmm.ErrLimit, "paths")

	kept, _, err := m.AppendViterbi(list[int32](5), hmm.Values(list[int32](0, 2)))
	wantError(t, err, hmm.ErrData, "step 1")
	wantEqual(t, kept, 5)
}
