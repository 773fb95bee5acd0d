package hmmbleve_test

import (
	"fmt"
	"log"

	"example.com/libhmm.git/bindings/go/hmmbleve"
	"github.com/blevesearch/bleve/v2"
)

func Example() {
	mapping, err := hmmbleve.NewIndexMapping(hmmbleve.Config{Dictionary: "蓝港云盘"}, "body")
	if err != nil {
		log.Fatal(err)
	}
	index, err := bleve.NewMemOnly(mapping)
	if err != nil {
		log.Fatal(err)
	}
	defer index.Close()
	if err := index.Index("1", map[string]string{"body": "文件放在蓝港云盘里。"}); err != nil {
		log.Fatal(err)
	}

	query := bleve.NewMatchPhraseQuery("蓝港云盘")
	query.SetField("body")
	request := bleve.NewSearchRequest(query)
	request.Highlight = bleve.NewHighlight()
	result, err := index.Search(request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Hits[0].Fragments["body"][0])
	// Output: 文件放在<mark>蓝港云盘</mark>里。
}
