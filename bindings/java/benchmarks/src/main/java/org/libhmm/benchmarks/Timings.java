package org.libhmm.benchmarks;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cn.smart.HMMChineseTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.store.Directory;
import org.libhmm.Mode;
import org.libhmm.Model;
import org.libhmm.Segmenter;
import org.libhmm.StatePath;
import org.libhmm.TextOptions;
import org.libhmm.Tokens;
import org.libhmm.lucene.HmmTokenizer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The timed operations. */
public class Timings {
  @State(Scope.Thread)
  public static class Core {
    final Segmenter segmenter = Segmenter.create();
    final Tokens tokens = new Tokens();
    final Model weather = Model.load(Path.of(System.getProperty("weather")));
    final int[] days = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4};
  }

  @State(Scope.Thread)
  public static class Tokenizing {
    @Param({"WORDS", "INDEX", "QUERY", "smartcn"})
    public String name;

    Tokenizer tokenizer;

    @Setup
    public void open() {
      tokenizer =
          name.equals("smartcn")
              ? new HMMChineseTokenizer()
              : new HmmTokenizer(Segmenter.create(), TextOptions.of(Mode.valueOf(name)));
    }
  }

  @State(Scope.Thread)
  public static class Indexing {
    @Param({"WORDS", "INDEX", "smartcn", "cjk"})
    public String name;

    final List<String> passages = Cmrc.passages();
    Analyzer analyzer;

    @Setup
    public void open() {
      analyzer = Cmrc.analyzer(name);
    }
  }

  @Benchmark
  public int segment(Core core, Workload workload) {
    int count = 0;
    for (String text : workload.texts) {
      count += core.segmenter.tokenize(text, TextOptions.WORDS, core.tokens).size();
    }
    return count;
  }

  @Benchmark
  public StatePath viterbi(Core core) {
    return core.weather.viterbi(core.days);
  }

  @Benchmark
  public int tokenize(Tokenizing state, Workload workload) throws IOException {
    Tokenizer tokenizer = state.tokenizer;
    CharTermAttribute term = tokenizer.getAttribute(CharTermAttribute.class);
    int chars = 0;
    for (String text : workload.texts) {
      tokenizer.setReader(new StringReader(text));
      tokenizer.reset();
      while (tokenizer.incrementToken()) {
        chars += term.length();
      }
      tokenizer.end();
      tokenizer.close();
    }
    return chars;
  }

  @Benchmark
  public Directory index(Indexing state) throws IOException {
    return Cmrc.index(state.analyzer, state.passages);
  }
}
