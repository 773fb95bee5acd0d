package org.libhmm.lucene;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.tests.analysis.BaseTokenStreamTestCase;
import org.apache.lucene.tests.analysis.MockReaderWrapper;
import org.libhmm.Mode;
import org.libhmm.Segmenter;
import org.libhmm.Tagger;
import org.libhmm.TextOptions;
import org.libhmm.Tokens;

public class HmmTokenizerTest extends BaseTokenStreamTestCase {
  private static void check(Mode mode, String terms, int[] starts, int[] ends, int... increments)
      throws IOException {
    try (Analyzer analyzer = new HmmAnalyzer(mode)) {
      assertAnalyzesTo(analyzer, "中国， ＫＸ3。", terms.split(" "), starts, ends, increments);
    }
  }

  public void testEachMode() throws IOException {
    check(Mode.WORDS, "中国 kx3", new int[] {0, 4}, new int[] {2, 7}, 1, 1);
    check(Mode.QUERY, "中国 kx3", new int[] {0, 4}, new int[] {2, 7}, 1, 2);
    check(Mode.UNITS, "中 国 kx3", new int[] {0, 1, 4}, new int[] {1, 2, 7}, 1, 1, 1);
    check(Mode.INDEX, "中 中国 国 kx3", new int[] {0, 0, 1, 4}, new int[] {1, 2, 2, 7}, 1, 0, 1, 1);
  }

  public void testRandomData() throws IOException {
    try (Tagger tagger = Tagger.create()) {
      for (Mode mode : Mode.values()) {
        try (Analyzer plain = new HmmAnalyzer(mode);
            Analyzer tagged = new HmmAnalyzer(tagger, TextOptions.of(mode).simplify(true))) {
          checkRandomData(random(), plain, 300);
          checkRandomData(random(), plain, 4, 12000);
          checkRandomData(random(), tagged, 100);
          checkAnalysisConsistency(random(), plain, true, Texts.random(random(), 2000));
        }
      }
    }
  }

  public void testAStreamGivesTheTokensOfOneCall() throws IOException {
    String unbroken = "南京市长江大桥".repeat(12000) + "a".repeat(70000);
    String text = Texts.random(random(), 5000) + unbroken + Texts.random(random(), 5000);
    try (Segmenter segmenter = Segmenter.create()) {
      for (Mode mode : Mode.values()) {
        Tokens tokens = segmenter.tokenize(text, TextOptions.of(mode).pairs(true));
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
          if (tokens.kind(i).isSearchable()) {
            int position = mode == Mode.WORDS ? expected.size() : tokens.position(i);
            expected.add(tokens.term(i) + " " + tokens.start(i) + " " + position);
          }
        }
        assertEquals(
            expected, stream(mode, new MockReaderWrapper(random(), new StringReader(text))));
      }
    }
  }

  private static List<String> stream(Mode mode, Reader reader) throws IOException {
    List<String> all = new ArrayList<>();
    try (Analyzer analyzer = new HmmAnalyzer(mode);
        TokenStream stream = analyzer.tokenStream("", reader)) {
      stream.reset();
      for (int position = -1; stream.incrementToken(); ) {
        position += stream.getAttribute(PositionIncrementAttribute.class).getPositionIncrement();
        int start = stream.getAttribute(OffsetAttribute.class).startOffset();
        all.add(stream.getAttribute(CharTermAttribute.class) + " " + start + " " + position);
      }
      stream.end();
    }
    return all;
  }

  public void testAnEndlessReaderGivesTokens() throws IOException {
    Reader endless =
        new StringReader("") {
          @Override
          public int read(char[] buffer, int start, int length) {
            buffer[start] = '好';
            return 1;
          }
        };
    try (Analyzer analyzer = new HmmAnalyzer(Mode.UNITS);
        TokenStream stream = analyzer.tokenStream("", endless)) {
      stream.reset();
      for (int i = 0; i < 200_000; i++) {
        assertTrue(stream.incrementToken());
      }
      assertEquals(200_000, stream.getAttribute(OffsetAttribute.class).endOffset());
    }
  }

  public void testOffsetsPassThroughCharFilters() throws IOException {
    try (Analyzer analyzer =
        CustomAnalyzer.builder()
            .addCharFilter("htmlStrip")
            .withTokenizer("hmm", "mode", "words")
            .build()) {
      String[] terms = {"中国", "人民"};
      assertAnalyzesTo(analyzer, "<p>中国&amp;人民。</p>", terms, new int[] {3, 10}, new int[] {5, 12});
    }
  }

  public void testPrefixesAreFoldedLikeTerms() {
    try (Analyzer analyzer = new HmmAnalyzer()) {
      assertEquals("kx3 中", analyzer.normalize("", "ＫX3 中").utf8ToString());
    }
  }
}
