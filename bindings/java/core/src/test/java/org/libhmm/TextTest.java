package org.libhmm;

import static java.util.Arrays.asList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.libhmm.Fixtures.assertFails;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.libhmm.HmmException.Status;

public class TextTest {
  private static final TextOptions UNITS = TextOptions.of(Mode.UNITS);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final Segmenter segmenter = Segmenter.create();

  @After
  public void close() {
    segmenter.close();
  }

  private static List<String> describe(Tokens tokens) {
    List<String> all = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      all.add(
          tokens.term(i)
              + " "
              + tokens.start(i)
              + "-"
              + tokens.end(i)
              + " @"
              + tokens.position(i)
              + "+"
              + tokens.span(i)
              + " "
              + tokens.kind(i));
    }
    all.add(tokens.consumed() + " " + tokens.positions());
    return all;
  }

  @Test
  public void offsetsCountCharsAndTermsAreFolded() {
    assertEquals(
        asList(
            "😀 0-2 @0+1 EMOJI",
            "中国 2-4 @1+2 WORD",
            ", 4-5 @3+0 PUNCTUATION",
            "kx3 5-8 @3+1 LETTERS",
            "  8-9 @4+0 BLANK",
            "12 9-11 @4+1 NUMBER",
            "\ud800 11-12 @5+0 INVALID",
            "12 5"),
        describe(segmenter.tokenize("😀中国，ＫＸ3 12\ud800")));
    assertEquals(asList("😀", "中国", "，", "ＫＸ3"), segmenter.words("😀中国， ＫＸ3"));
    assertEquals("国", segmenter.tokenize("國", UNITS.simplify(true)).term(0));
    assertEquals("AB", segmenter.tokenize("AB", UNITS.terms(false)).term(0));
    TextOptions small = TextOptions.of(Mode.INDEX).omitCharacters(true);
    assertEquals(asList("中国"), segmenter.tokenize("中国", small).words());
  }

  @Test
  public void batchesAndReusedTokensEqualSingleCalls() {
    // The third has more tokens, and the fourth longer terms, than the first buffers hold.
    List<String> texts = asList("Ａ我们在北京。", "", repeat("中华人民共和国", 30000), repeat("㍿ﷺ", 9000), "Ｂ");
    Tokens reused = new Tokens();
    for (Mode mode : Mode.values()) {
      TextOptions options = TextOptions.of(mode);
      List<Tokens> batch = segmenter.tokenizeAll(texts, options);
      for (int i = 0; i < texts.size(); i++) {
        List<String> expected = describe(segmenter.tokenize(texts.get(i), options));
        assertEquals(expected, describe(segmenter.tokenize(texts.get(i), options, reused)));
        assertEquals(expected, describe(batch.get(i)));
        segmenter.tokenize("ZZZ", options, batch.get(i));
      }
    }
  }

  private static String repeat(String text, int times) {
    return String.join("", Collections.nCopies(times, text));
  }

  @Test
  public void readsPartOfAnArrayAndNoMore() {
    char[] text = "甲乙中国丙".toCharArray();
    Tokens tokens = segmenter.tokenize(text, 2, 2, UNITS, new Tokens());
    assertEquals(asList("中", "国"), tokens.words());
    assertThrows(IndexOutOfBoundsException.class, () -> tokens.start(2));
    assertThrows(
        IndexOutOfBoundsException.class, () -> segmenter.tokenize(text, 2, 4, UNITS, tokens));
    assertThrows(NullPointerException.class, () -> segmenter.tokenize(text, 0, 1, UNITS, null));
    assertTrue(segmenter.tokenize("你好。世界", UNITS.continues(true)).consumed() < 5);
  }

  @Test
  public void aDictionaryAddsWordsAndChangesTheFingerprint() throws IOException {
    Path file = folder.newFile().toPath();
    Files.write(file, "\ufeff蓝港云盘\r\n".getBytes(StandardCharsets.UTF_8));
    try (Dictionary words = Dictionary.load(file);
        Segmenter own = Segmenter.create(words)) {
      assertFalse(segmenter.words("打开蓝港云盘").contains("蓝港云盘"));
      assertTrue(own.words("打开蓝港云盘").contains("蓝港云盘"));
      assertNotEquals(segmenter.fingerprint(TextOptions.WORDS), own.fingerprint(TextOptions.WORDS));
    }
    assertFails(Status.DATA, "2", () -> Dictionary.load(new byte[] {'a', '\n', (byte) 0xD6, '\n'}));
  }

  @Test
  public void tagsRawAndSplitText() {
    List<String> words = asList("他", "在", "图书馆", "读书", "。");
    List<String> tags = asList("PRON", "ADP", "NOUN", "VERB", "PUNCT");
    try (Tagger tagger = Tagger.create()) {
      Tokens tokens = tagger.tokenize("他在图书馆读书。 ", TextOptions.WORDS.confidences(true));
      assertEquals(words, tokens.words());
      assertEquals(tags, tagger.tagWords(words));
      Tagger.Tagging split = tagger.tagSentences(asList(asList("好"), asList(), words), true).get(2);
      for (int i = 0; i < words.size(); i++) {
        assertEquals(tags.get(i), tokens.tag(i));
        assertEquals(split.confidence(i), tokens.confidence(i), 1e-4);
      }
      assertTrue(tokens.confidence(0) > .5);
      assertNull(tokens.tag(5));
      assertThrows(IllegalStateException.class, () -> tagger.tokenize("他").confidence(0));
    }
  }

  @Test
  public void trainsAndEvaluatesTextModels() {
    List<Integer> passes = new ArrayList<>();
    TrainOptions options = new TrainOptions().iterations(4).onProgress((f, o, i) -> passes.add(i));
    try (Corpus corpus = Corpus.create();
        Model cutter = add(corpus).trainSegmenter(options);
        Model labeller = corpus.trainTagger(new TrainOptions().method(TrainOptions.Method.COUNTS));
        Segmenter own = Segmenter.create(cutter, null);
        Tagger tagger = Tagger.create(labeller, own)) {
      assertEquals(4, (int) Collections.max(passes));
      assertEquals("counts", labeller.info().method());
      assertEquals(asList("甲乙", "丙"), own.words("甲乙丙"));
      assertEquals(1, own.evaluate(corpus).f1(), 0);
      Evaluation tagging = tagger.evaluate(corpus);
      int noun = tagger.tagNames().indexOf("n");
      assertEquals(100, tagging.correct());
      assertEquals(60, tagging.confusions(noun, noun));
      assertFails(Status.DATA, "2", () -> corpus.addText("甲/n\n乙\n", Corpus.Format.TAGGED));
    }
  }

  private static Corpus add(Corpus corpus) {
    return corpus.addText(repeat("甲乙/n 丙/v\n丁/n 丙/v 甲乙/n\n", 20), Corpus.Format.SENTENCES);
  }
}
