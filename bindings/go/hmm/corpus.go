package hmm

// #include <hmm/hmm.h>
import "C"

import (
	"context"
	"io"
	"unsafe"
)

// A Corpus gathers sentences and word lists, from which segmenters and taggers are trained.
type Corpus struct {
	mutable[*C.hmm_corpus]
}

// SourceFormat tells how the UTF-8 text of a source is laid out.
type SourceFormat int32

const (
	Sentences     SourceFormat = C.HMM_SOURCE_SENTENCES      // one of the next three, told from the content
	Spaced        SourceFormat = C.HMM_SOURCE_SPACED         // a sentence a line, with blanks between words
	Tagged        SourceFormat = C.HMM_SOURCE_TAGGED         // the same, as word/tag
	CoNLLU        SourceFormat = C.HMM_SOURCE_CONLLU         // Universal Dependencies' format
	Unlabelled    SourceFormat = C.HMM_SOURCE_UNLABELLED     // for a segmenter, raw text; for a tagger, spaced words
	WordList      SourceFormat = C.HMM_SOURCE_WORD_LIST      // `word [frequency] [tag]`
	TagDictionary SourceFormat = C.HMM_SOURCE_TAG_DICTIONARY // `word tag...`
	CharacterMap  SourceFormat = C.HMM_SOURCE_CHARACTER_MAP  // `traditional simplified`
)

// SourceOptions describe one source of a corpus.
type SourceOptions struct {
	Format    SourceFormat
	XPOS      bool // CoNLL-U: read the XPOS column, not UPOS
	Auxiliary bool // follows another convention: learn from it, but not its cuts
}

func (o SourceOptions) toC() *C.hmm_source_options {
	c := &C.hmm_source_options{size: C.sizeof_hmm_source_options, format: C.hmm_source_format(o.Format)}
	if o.XPOS {
		c.flags |= C.HMM_SOURCE_XPOS
	}
	if o.Auxiliary {
		c.flags |= C.HMM_SOURCE_AUXILIARY
	}
	return c
}

// NewCorpus returns an empty corpus.
func NewCorpus() (*Corpus, error) {
	var made *C.hmm_corpus
	if err := call(func(s *scratch) C.hmm_status { return C.hmm_corpus_create(&made, &s.err) }); err != nil {
		return nil, err
	}
	corpus := new(Corpus)
	corpus.own(made, func(p *C.hmm_corpus) { C.hmm_corpus_free(p) })
	return corpus, nil
}

// AddFile adds a file. A malformed line is reported by number, and then nothing has been added.
func (c *Corpus) AddFile(path string, options SourceOptions) error {
	cPath, err := terminated(path)
	if err != nil {
		return err
	}
	return c.change(func(p *C.hmm_corpus, s *scratch) C.hmm_status {
		return C.hmm_corpus_add_file(p, cPath, options.toC(), &s.err)
	})
}

// Add is [Corpus.AddFile] for all that r holds. The name stands for it in messages.
func (c *Corpus) Add(name string, r io.Reader, options SourceOptions) error {
	cName, err := terminated(name)
	if err != nil {
		return err
	}
	text, err := readText(r)
	if err != nil {
		return err
	}
	return c.change(func(p *C.hmm_corpus, s *scratch) C.hmm_status {
		return C.hmm_corpus_add_memory(p, cName, chars(text), C.size_t(len(text)), options.toC(), &s.err)
	})
}

// TrainMethod is a way to learn a segmenter or a tagger.
type TrainMethod int32

const (
	ByContext TrainMethod = C.HMM_TRAIN_CONTEXT // scores from the context, learned discriminatively
	ByCounts  TrainMethod = C.HMM_TRAIN_COUNTS  // the generative HMM
)

// TrainOptions configure the training of a segmenter or a tagger. A zero field means its default.
type TrainOptions struct {
	Method     TrainMethod
	Base       *Model // a context model to continue from
	Iterations int    // passes over the corpus
	Seed       uint64
	Progress   func(Progress) // runs on the calling goroutine, and must not use the corpus
}

func (c *Corpus) train(ctx context.Context, options TrainOptions,
	f func(*C.hmm_corpus, *C.hmm_model, *C.hmm_train_options, **C.hmm_model, *scratch) C.hmm_status) (*Model, error) {
	if err := checkCounts(options.Iterations); err != nil {
		return nil, err
	}
	return makeModel(func(made **C.hmm_model) error {
		return watch(ctx, options.Progress, func(progress C.hmm_progress_fn, argument unsafe.Pointer) error {
			o := &C.hmm_train_options{
				size:             C.sizeof_hmm_train_options,
				progress:         progress,
				progress_context: argument,
				seed:             C.uint64_t(options.Seed),
				method:           C.hmm_train_method(options.Method),
				iterations:       C.uint32_t(options.Iterations),
			}
			return options.Base.optional().use(func(base *C.hmm_model) error {
				return c.read(func(p *C.hmm_corpus, s *scratch) C.hmm_status { return f(p, base, o, made, s) })
			})
		})
	})
}

// TrainSegmenter learns a model for [NewSegmenter].
func (c *Corpus) TrainSegmenter(ctx context.Context, options TrainOptions) (*Model, error) {
	return c.train(ctx, options,
		func(p *C.hmm_corpus, base *C.hmm_model, o *C.hmm_train_options, made **C.hmm_model, s *scratch) C.hmm_status {
			return C.hmm_train_segmenter(p, base, o, made, &s.err)
		})
}

// TrainTagger learns a model for [NewTagger].
func (c *Corpus) TrainTagger(ctx context.Context, options TrainOptions) (*Model, error) {
	return c.train(ctx, options,
		func(p *C.hmm_corpus, base *C.hmm_model, o *C.hmm_train_options, made **C.hmm_model, s *scratch) C.hmm_status {
			return C.hmm_train_tagger(p, base, o, made, &s.err)
		})
}

// An Evaluation counts words. Precision is Correct / Predicted; recall, and a tagger's accuracy, is
// Correct / Gold. An unknown word is one that the model never saw in training.
type Evaluation struct {
	Gold, Predicted, Correct, Unknown, UnknownCorrect uint64
}

func (c *Corpus) evaluate(f func(*C.hmm_corpus, *C.hmm_evaluation, *scratch) C.hmm_status) (Evaluation, error) {
	e := C.hmm_evaluation{size: C.sizeof_hmm_evaluation}
	err := c.read(func(p *C.hmm_corpus, s *scratch) C.hmm_status { return f(p, &e, s) })
	return Evaluation{uint64(e.gold), uint64(e.predicted), uint64(e.correct),
		uint64(e.unknown), uint64(e.unknown_correct)}, err
}

// Evaluate cuts the sentences of the corpus, and compares the words with its own.
func (sg *Segmenter) Evaluate(gold *Corpus) (evaluation Evaluation, err error) {
	err = sg.use(func(p *C.hmm_segmenter) error {
		evaluation, err = gold.evaluate(func(corpus *C.hmm_corpus, e *C.hmm_evaluation, s *scratch) C.hmm_status {
			return C.hmm_evaluate_segmenter(p, corpus, e, &s.err)
		})
		return err
	})
	return evaluation, err
}

// Evaluate tags the words of the corpus. The confusions have a row for each gold tag and a column
// for each predicted one, in the order of [Tagger.Tags].
func (t *Tagger) Evaluate(gold *Corpus) (evaluation Evaluation, confusions []uint64, err error) {
	confusions = make([]uint64, len(t.tags)*len(t.tags))
	confusions, err = orNil(confusions, t.use(func(p *C.hmm_tagger) error {
		evaluation, err = gold.evaluate(func(corpus *C.hmm_corpus, e *C.hmm_evaluation, s *scratch) C.hmm_status {
			return C.hmm_evaluate_tagger(p, corpus, e, uint64s(confusions), &s.err)
		})
		return err
	}))
	return evaluation, confusions, err
}
