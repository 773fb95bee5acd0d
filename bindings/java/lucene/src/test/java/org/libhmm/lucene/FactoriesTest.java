package org.libhmm.lucene;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.tests.analysis.BaseTokenStreamTestCase;
import org.libhmm.Corpus;
import org.libhmm.Model;
import org.libhmm.TrainOptions;

public class FactoriesTest extends BaseTokenStreamTestCase {
  private Path folder;

  @Override
  public void setUp() throws Exception {
    super.setUp();
    folder = createTempDir();
  }

  private CustomAnalyzer.Builder tokenizer(String... arguments) throws IOException {
    return CustomAnalyzer.builder(folder).withTokenizer("hmm", arguments);
  }

  private static void check(CustomAnalyzer.Builder builder, String text, String terms)
      throws IOException {
    try (Analyzer analyzer = builder.build()) {
      assertAnalyzesTo(analyzer, text, terms.split(" "));
    }
  }

  private static void refused(String part, ThrowingRunnable call) {
    String message = expectThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message, message.contains(part));
  }

  public void testSwitchesAndDictionary() throws IOException {
    check(tokenizer("simplify", "true", "omitCharacters", "true"), "中國", "中国");
    Files.writeString(folder.resolve("words.txt"), "蓝港云盘\n");
    check(tokenizer("mode", "words", "userDictionary", "words.txt"), "打开蓝港云盘", "打开 蓝港云盘");
    Files.writeString(folder.resolve("words.txt"), "打开蓝港云盘\n");
    check(tokenizer("mode", "words", "userDictionary", "words.txt"), "打开蓝港云盘", "打开蓝港云盘");
  }

  public void testOwnModels() throws IOException {
    try (Corpus corpus = Corpus.create();
        Model cutter =
            corpus
                .addText("中/a 国人/b\n".repeat(30), Corpus.Format.TAGGED)
                .trainSegmenter(new TrainOptions());
        Model tagger = corpus.trainTagger(new TrainOptions())) {
      Files.write(folder.resolve("cut.hmm"), cutter.toBytes(Model.Format.BINARY));
      Files.write(folder.resolve("tag.hmm"), tagger.toBytes(Model.Format.BINARY));
    }
    CustomAnalyzer.Builder builder =
        tokenizer("mode", "words", "model", "cut.hmm", "taggerModel", "tag.hmm");
    check(builder.addTokenFilter("hmmPartOfSpeech", "drop", "a"), "中国人", "国人");
  }

  public void testKeepsPartsOfSpeech() throws IOException {
    CustomAnalyzer.Builder builder = tokenizer("mode", "words", "tags", "true");
    check(builder.addTokenFilter("hmmPartOfSpeech", "keep", "NOUN, VERB"), "他在图书馆读书。", "图书馆 读书");
  }

  public void testMistakesAreNamed() throws IOException {
    refused("mode", () -> tokenizer("mode", "search"));
    refused("tags", () -> tokenizer("tags", "yes"));
    refused("userDict", () -> tokenizer("userDict", "words.txt"));
    Files.writeString(folder.resolve("gbk.txt"), "蓝港云盘\n", Charset.forName("GBK"));
    refused("gbk.txt", () -> tokenizer("userDictionary", "gbk.txt"));
    refused("UTF-8", () -> tokenizer("userDictionary", "gbk.txt"));
    refused("keep or drop", () -> tokenizer().addTokenFilter("hmmPartOfSpeech"));
    refused(
        "tags", () -> check(tokenizer().addTokenFilter("hmmPartOfSpeech", "drop", "X"), "", ""));
    CustomAnalyzer.Builder tagging = tokenizer("tags", "true");
    refused("NOUN", () -> check(tagging.addTokenFilter("hmmPartOfSpeech", "drop", "n"), "", ""));
  }

  public void testEqualFilesShareOneSegmenter() {
    assertSame(
        SharedSources.segmenter(null, new byte[] {'a'}),
        SharedSources.segmenter(null, new byte[] {'a'}));
  }
}
