package hmm

// #include <hmm/hmm.h>
import "C"

import "io"

// A Dictionary holds user words. Its text is UTF-8, with `word [frequency] [tag]` on each line.
type Dictionary struct {
	handle[*C.hmm_dictionary]
}

func makeDictionary(create func(**C.hmm_dictionary, *scratch) C.hmm_status) (*Dictionary, error) {
	var made *C.hmm_dictionary
	if err := call(func(s *scratch) C.hmm_status { return create(&made, s) }); err != nil {
		return nil, err
	}
	dictionary := new(Dictionary)
	dictionary.own(made, func(p *C.hmm_dictionary) { C.hmm_dictionary_free(p) })
	return dictionary, nil
}

func (d *Dictionary) optional() *handle[*C.hmm_dictionary] {
	if d == nil {
		return nil
	}
	return &d.handle
}

// LoadDictionary reads user words from a file.
func LoadDictionary(path string) (*Dictionary, error) {
	cPath, err := terminated(path)
	if err != nil {
		return nil, err
	}
	return makeDictionary(func(made **C.hmm_dictionary, s *scratch) C.hmm_status {
		return C.hmm_dictionary_load(cPath, made, &s.err)
	})
}

// ParseDictionary reads user words from memory, such as a go:embed variable.
func ParseDictionary(text string) (*Dictionary, error) {
	return makeDictionary(func(made **C.hmm_dictionary, s *scratch) C.hmm_status {
		return C.hmm_dictionary_load_memory(chars(text), C.size_t(len(text)), made, &s.err)
	})
}

// ReadDictionary reads user words up to the end of r.
func ReadDictionary(r io.Reader) (*Dictionary, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	return ParseDictionary(text)
}
