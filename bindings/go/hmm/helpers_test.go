package hmm_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/libhmm.git/bindings/go/hmm"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func must2[T, U any](first T, second U, err error) (T, U) {
	check(err)
	return first, second
}

func errorOf[T any](_ T, err error) error          { return err }
func errorOf2[T, U any](_ T, _ U, err error) error { return err }

func wantError(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %q; want %q with %q", err, kind, words)
	}
}

func wantEqual[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %.12v; want %.12v", got[:min(len(got), 20)], want[:min(len(want), 20)])
	}
}

func wantNear(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	near := func(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-6*max(1, math.Abs(b)) }
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v; want %v", got, want)
	}
}

func list[T any](values ...T) []T { return values }

// boxes is the worked example in Li Hang's Statistical Learning Methods.
func boxes() hmm.Parameters {
	return hmm.Parameters{
		Shape:       hmm.Shape{States: 3, Symbols: 2, Features: 1, Components: 1},
		Start:       list(.2, .4, .4),
		Transitions: list(.5, .2, .3, .3, .5, .2, .2, .3, .5),
		Emissions:   list(.5, .5, .4, .6, .7, .3),
		SymbolNames: list("red", "white"),
	}
}

var redWhiteRed = hmm.Values(list[int32](0, 1, 0))
