package hmm

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestCloseFreesOnceAndNeverUnderACall(t *testing.T) {
	for range 300 {
		var freed atomic.Int32
		h := new(handle[*atomic.Int32])
		h.own(&freed, func(count *atomic.Int32) { count.Add(1) })
		var group sync.WaitGroup
		for worker := range 4 {
			group.Add(1)
			go func() {
				defer group.Done()
				for calls := 0; ; calls++ {
					err := h.use(func(count *atomic.Int32) error {
						if calls == 5+worker {
							h.Close()
						}
						runtime.Gosched()
						if count.Load() != 0 {
							t.Error("freed under a call")
						}
						return nil
					})
					if errors.Is(err, ErrClosed) {
						return
					}
				}
			}()
		}
		group.Wait()
		h.Close()
		if freed.Load() != 1 {
			t.Fatalf("freed %d times", freed.Load())
		}
	}
}

func TestTheCollectorFreesWhatIsNeverClosed(t *testing.T) {
	freed := make(chan bool)
	new(handle[chan bool]).own(freed, func(c chan bool) { close(c) })
	runtime.GC()
	select {
	case <-freed:
	case <-time.After(time.Minute):
		t.Error("never freed")
	}
}

func TestGoroutinesShareASegmenterWhileItCloses(t *testing.T) {
	segmenter, err := NewSegmenter(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			defer segmenter.Close()
			for range 5000 {
				tokens, err := segmenter.AppendTokens(nil, "北京ＡＢＣ", Options{})
				if errors.Is(err, ErrClosed) {
					return
				}
				if err != nil || len(tokens) != 2 || tokens[1].Term != "abc" {
					t.Errorf("got %v, %v", tokens, err)
					return
				}
			}
		}()
	}
	group.Wait()
	if _, err := NewTagger(nil, segmenter); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}
