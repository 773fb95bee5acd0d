// Package hmmbleve lets bleve search Chinese text, cut by libhmm.
//
// A program that opens an index with these analyzers must import this package, if only as `_`.
package hmmbleve

import (
	"strconv"

	"example.com/libhmm.git/bindings/go/hmm"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/mapping"
)

// Config is stored in the index, with its mapping.
type Config struct {
	Dictionary string // the text of a user dictionary, not its path
	ModelPath  string // a segmenter model's file; "" is the built-in model
	Simplify   bool   // traditional and simplified characters find each other
	Pairs      bool   // index adjacent Han characters too: unknown names rank better, in a larger index
}

func (c Config) options(mode hmm.Mode) hmm.Options {
	return hmm.Options{Mode: mode, Simplify: c.Simplify, Pairs: c.Pairs}
}

// Analyzers holds the names of an analyzer, and of a tokenizer, for each mode.
type Analyzers struct {
	Index string // for documents only: each unit, and the words that start there
	Query string // for queries on a field that Index analysed
	Units string // for documents and queries; also for queries on a field that Index analysed
	Words string // for documents and queries: the smallest index, but parts of words are not found
}

// Define adds analyzers to the mapping, under names that start with `name`.
func Define(m *mapping.IndexMappingImpl, name string, config Config) (Analyzers, error) {
	segmenter, err := newSegmenter(config)
	if err != nil {
		return Analyzers{}, err
	}
	defer segmenter.Close()
	fingerprint, err := fingerprintOf(segmenter, config)
	if err != nil {
		return Analyzers{}, err
	}

	// The dictionary is stored and loaded once, by the tokenizer on which the others are based.
	names := Analyzers{Index: name + "_index", Query: name + "_query", Units: name + "_units", Words: name + "_words"}
	err = define(m, names.Words, map[string]any{
		"dictionary":  config.Dictionary,
		"model":       config.ModelPath,
		"simplify":    config.Simplify,
		"pairs":       config.Pairs,
		"fingerprint": fingerprint,
	})
	for _, mode := range []string{"index", "query", "units"} {
		if err == nil {
			err = define(m, name+"_"+mode, map[string]any{"base": names.Words, "mode": mode})
		}
	}
	return names, err
}

func define(m *mapping.IndexMappingImpl, name string, settings map[string]any) error {
	settings["type"] = tokenizerType
	if err := m.AddCustomTokenizer(name, settings); err != nil {
		return err
	}
	return m.AddCustomAnalyzer(name, map[string]any{"type": custom.Name, "tokenizer": name})
}

// TextField returns the mappings of a stored text field whose documents go through Index and whose
// queries go through Query. Add them together, in this order, with AddFieldMappingsAt.
func (a Analyzers) TextField() []*mapping.FieldMapping {
	// bleve has no setting for a query analyzer, but it takes the one of a field's first mapping.
	// That one indexes nothing; without IncludeInAll it would keep the field out of _all.
	forQueries := &mapping.FieldMapping{Type: "text", Analyzer: a.Query, IncludeInAll: true}
	forDocuments := mapping.NewTextFieldMapping()
	forDocuments.Analyzer = a.Index
	forDocuments.DocValues = false // sorting or faceting by characters is of no use
	return []*mapping.FieldMapping{forQueries, forDocuments}
}

// NewIndexMapping returns a mapping with a [Analyzers.TextField] for each of the named fields.
// Other text, and queries that name no field, go through Units. Its analyzers start with "hmm".
func NewIndexMapping(config Config, textFields ...string) (*mapping.IndexMappingImpl, error) {
	m := mapping.NewIndexMapping()
	analyzers, err := Define(m, "hmm", config)
	if err != nil {
		return nil, err
	}
	m.DefaultAnalyzer = analyzers.Units
	for _, field := range textFields {
		m.DefaultMapping.AddFieldMappingsAt(field, analyzers.TextField()...)
	}
	return m, nil
}

func newSegmenter(config Config) (*hmm.Segmenter, error) {
	var model *hmm.Model
	if config.ModelPath != "" {
		var err error
		if model, err = hmm.LoadModel(config.ModelPath); err != nil {
			return nil, err
		}
		defer model.Close()
	}
	var dictionary *hmm.Dictionary
	if config.Dictionary != "" {
		var err error
		if dictionary, err = hmm.ParseDictionary(config.Dictionary); err != nil {
			return nil, err
		}
		defer dictionary.Close()
	}
	return hmm.NewSegmenter(model, dictionary)
}

// fingerprintOf gives text, as JSON's numbers would lose some of the 64 bits.
func fingerprintOf(segmenter *hmm.Segmenter, config Config) (string, error) {
	fingerprint, err := segmenter.Fingerprint(config.options(hmm.Index))
	return strconv.FormatUint(fingerprint, 16), err
}
