module example.com/libhmm.git/bindings/go/hmm

go 1.24
