module example.com/libhmm.git/tests/bench/interfaces/go

go 1.25.0

require (
	example.com/libhmm.git/bindings/go/hmm v0.1.0
	example.com/libhmm.git/bindings/go/hmmbleve v0.1.0
	github.com/blevesearch/bleve/v2 v2.6.3
	github.com/yanyiwu/gojieba v1.4.6
)

require (
	github.com/RoaringBitmap/roaring/v2 v2.14.5 // indirect
	github.com/bits-and-blooms/bitset v1.24.2 // indirect
	github.com/blevesearch/bleve_index_api v1.4.1 // indirect
	github.com/blevesearch/geo v0.2.8 // indirect
	github.com/blevesearch/go-faiss v1.1.5 // indirect
	github.com/blevesearch/go-porterstemmer v1.0.3 // indirect
	github.com/blevesearch/scorch_segment_api/v2 v2.4.11 // indirect
	github.com/blevesearch/segment v0.9.1 // indirect
	github.com/blevesearch/snowballstem v0.9.0 // indirect
	github.com/blevesearch/upsidedown_store_api v1.0.2 // indirect
	github.com/json-iterator/go v0.0.0-20171115153421-f7279a603ede // indirect
	github.com/mschoch/smat v0.2.0 // indirect
	go.etcd.io/bbolt v1.4.0 // indirect
	golang.org/x/sys v0.45.0 // indirect
)

replace example.com/libhmm.git/bindings/go/hmm => ../../../../bindings/go/hmm

replace example.com/libhmm.git/bindings/go/hmmbleve => ../../../../bindings/go/hmmbleve
