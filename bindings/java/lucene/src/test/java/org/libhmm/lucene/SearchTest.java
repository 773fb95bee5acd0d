package org.libhmm.lucene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.util.FilesystemResourceLoader;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;
import org.libhmm.Mode;
import org.libhmm.Segmenter;
import org.libhmm.TextOptions;
import org.libhmm.Tokens;

public class SearchTest extends LuceneTestCase {
  private static final String FIELD = "text";

  private final Analyzer indexing = new HmmAnalyzer(Mode.INDEX);
  private final Analyzer querying = new HmmAnalyzer(Mode.QUERY);
  private final Analyzer units = new HmmAnalyzer(Mode.UNITS);
  private IndexSearcher searcher;

  @Override
  public void tearDown() throws Exception {
    IOUtils.close(searcher.getIndexReader(), indexing, querying, units);
    super.tearDown();
  }

  private void index(String... texts) throws IOException {
    FieldType type = new FieldType(TextField.TYPE_STORED);
    type.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS_AND_OFFSETS);
    ByteBuffersDirectory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(indexing))) {
      for (String text : texts) {
        writer.addDocument(List.of(new Field(FIELD, text, type)));
      }
    }
    searcher = new IndexSearcher(DirectoryReader.open(directory));
  }

  private List<Integer> hits(Query query) throws IOException {
    return Arrays.stream(searcher.search(query, 100).scoreDocs)
        .map(hit -> hit.doc)
        .collect(Collectors.toList());
  }

  private static Query phrase(Analyzer analyzer, String text) {
    return new QueryBuilder(analyzer).createPhraseQuery(FIELD, text);
  }

  public void testEveryStretchOfUnitsFindsItsDocument() throws IOException {
    Random random = random();
    String[] texts =
        Stream.generate(() -> Texts.random(random, 60)).limit(20).toArray(String[]::new);
    index(texts);
    try (Segmenter segmenter = Segmenter.create()) {
      for (int round = 0; round < 500; round++) {
        int document = random.nextInt(texts.length);
        Tokens all = segmenter.tokenize(texts[document], TextOptions.of(Mode.UNITS));
        int first = random.nextInt(all.size());
        int last = Math.min(first + random.nextInt(12), all.size() - 1);
        String stretch = texts[document].substring(all.start(first), all.end(last));
        for (Analyzer analyzer : List.of(querying, units, indexing)) {
          assertTrue(stretch, hits(phrase(analyzer, stretch)).contains(document));
        }
      }
    }
  }

  public void testHighlightsAreExact() throws IOException {
    index("😀 café\n\n请查看本月销售数据的汇总");
    UnifiedHighlighter highlighter = UnifiedHighlighter.builder(searcher, indexing).build();
    for (String wanted : List.of("销售", "月销", "本月销售数", "汇", "café")) {
      Query query = phrase(querying, wanted);
      TopDocs found = searcher.search(query, 1);
      String marked = highlighter.highlight(FIELD, query, found, 9)[0];
      assertTrue(marked, marked.contains("<b>" + wanted + "</b>"));
      assertEquals(marked, marked.indexOf("<b>"), marked.lastIndexOf("<b>"));
    }
  }

  public void testOneAnalyzerForBothDoesNotMultiplyClauses() throws Exception {
    String overlapping = "中华人民共和国研究生命起源".repeat(70);
    index(overlapping, "南京市长江大桥", "长城和江南的大小桥梁");
    QueryParser parser = new QueryParser(FIELD, indexing);
    assertEquals(List.of(0), hits(parser.parse('"' + overlapping + '"')));
    assertEquals(0, (int) hits(parser.parse(overlapping)).get(0));
    assertEquals(List.of(1, 2), hits(parser.parse("长江大桥")));
  }

  public void testAnUnknownNameOutranksItsScatteredCharacters() throws Exception {
    index("魏国的后裔在魏和赵之间，后裔有中介", "清朝的大臣里有一位魏裔介，他写过很多书，也做过很多年的官");
    for (Analyzer analyzer : List.of(querying, indexing)) {
      assertEquals(1, (int) hits(new QueryParser(FIELD, analyzer).parse("魏裔介")).get(0));
    }
  }

  public void testEditingTheDictionaryLosesNoOldDocument() throws Exception {
    index("请在蓝港云盘里查看", "港口的云");
    Path folder = createTempDir();
    Files.writeString(folder.resolve("words.txt"), "蓝港云盘\n");
    String old = factory(folder, Map.of()).fingerprint();
    String words = "userDictionary";
    for (Map<String, String> args :
        List.of(
            Map.of(words, "words.txt"),
            Map.of(words, "words.txt", "mode", "query"),
            Map.of(words, "words.txt", "mode", "query", "indexedWith", old))) {
      try (Analyzer edited = factory(folder, args).analyzer()) {
        assertEquals(List.of(0), hits(phrase(edited, "蓝港云盘")));
        assertEquals(0, (int) hits(new QueryParser(FIELD, edited).parse("蓝港云盘")).get(0));
      }
    }
    String now = factory(folder, Map.of(words, "words.txt")).fingerprint();
    Map<String, String> vouched = Map.of(words, "words.txt", "mode", "query", "indexedWith", now);
    try (Analyzer byWords = factory(folder, vouched).analyzer()) {
      assertEquals("text:蓝港云盘", phrase(byWords, "蓝港云盘").toString());
    }
  }

  private static HmmTokenizerFactory factory(Path folder, Map<String, String> args)
      throws IOException {
    HmmTokenizerFactory factory = new HmmTokenizerFactory(new HashMap<>(args));
    factory.inform(new FilesystemResourceLoader(folder, SearchTest.class.getClassLoader()));
    return factory;
  }

  public void testSynonymsOverUnits() throws Exception {
    index("这台笔记本电脑很轻", "计算机科学", "电话和大脑");
    Path folder = createTempDir();
    Files.writeString(folder.resolve("synonyms.txt"), "电脑, 计算机\n");
    try (Analyzer synonyms =
        CustomAnalyzer.builder(folder)
            .withTokenizer("hmm", "mode", "units")
            .addTokenFilter(
                "synonymGraph",
                "synonyms",
                "synonyms.txt",
                "tokenizerFactory",
                HmmTokenizerFactory.class.getName(),
                "tokenizerFactory.mode",
                "units")
            .build()) {
      QueryBuilder builder = new QueryBuilder(synonyms);
      builder.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
      assertEquals(List.of(1, 0), hits(builder.createBooleanQuery(FIELD, "电脑")));
      assertEquals(List.of(0), hits(builder.createPhraseQuery(FIELD, "笔记本计算机")));
    }
  }
}
