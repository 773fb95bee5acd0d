module example.com/libhmm.git/tests/bench/go

go 1.24

require (
	example.com/libhmm.git/bindings/go/hmm v0.1.0
	github.com/yanyiwu/gojieba v1.4.6
)

replace example.com/libhmm.git/bindings/go/hmm => ../../../bindings/go/hmm
