package org.libhmm.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cn.smart.HMMChineseTokenizer;
import org.libhmm.Corpus;
import org.libhmm.Dictionary;
import org.libhmm.Mode;
import org.libhmm.Model;
import org.libhmm.Segmenter;
import org.libhmm.Tagger;
import org.libhmm.TextOptions;
import org.libhmm.TokenSource;
import org.libhmm.Tokens;
import org.libhmm.TrainOptions;
import org.libhmm.lucene.HmmAnalyzer;

/** The runner of Java, Lucene and smartcn; tests/bench/interfaces/runners.py has the protocol. */
public final class Runner {
  /** Returns a figure that each interface must agree on. */
  interface Job {
    double run() throws IOException;
  }

  private interface Counter {
    int tokensOf(String text) throws IOException;
  }

  private static final List<String> ANALYSES = List.of("words", "units", "index", "query", "tag");

  private Runner() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Job job = null;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      String[] fields = line.split("\t", -1);
      if (fields.length > 1) {
        job = prepare(fields[0], fields[1], Path.of(fields[2]), fields[3]);
        System.out.println(job != null);
        continue;
      }
      double figure = 0;
      long start = System.nanoTime();
      for (int left = Integer.parseInt(line); left > 0; left--) {
        figure = job.run();
      }
      System.out.println((System.nanoTime() - start) / 1e9 + " " + figure);
    }
  }

  private static Job prepare(String through, String operation, Path input, String model)
      throws IOException {
    if (through.equals("smartcn")) {
      return operation.equals("words") && model.isEmpty() ? analyzing(input, smartcn()) : null;
    }
    if (through.equals("Lucene")) {
      return ANALYSES.contains(operation)
          ? analyzing(input, new HmmAnalyzer(source(operation, model), options(operation)))
          : null;
    }
    return switch (operation) {
      case "cut", "words", "units", "index", "query", "tag" -> {
        TokenSource source = source(operation, model);
        TextOptions options = options(operation);
        Tokens tokens = new Tokens();
        yield eachText(input, text -> source.tokenize(text, options, tokens).size());
      }
      case "strings" -> {
        Segmenter segmenter = segmenter(model);
        yield eachText(input, text -> segmenter.words(text).size());
      }
      case "load-model" -> () -> SeriesJobs.discard(Model.load(input));
      case "load-dictionary" -> () -> SeriesJobs.discard(segmenter(input.toString()));
      case "stationary" -> {
        Model chain = Model.load(input);
        yield () -> chain.stationary()[0];
      }
      case "train-segmenter", "train-tagger" -> () -> train(operation, input);
      default -> new SeriesJobs(input, Model.load(Path.of(model))).named(operation);
    };
  }

  private static Segmenter segmenter(String words) {
    try (Dictionary dictionary = words.isEmpty() ? null : Dictionary.load(Path.of(words))) {
      return Segmenter.create(dictionary);
    }
  }

  private static TokenSource source(String operation, String words) {
    return operation.equals("tag") ? Tagger.create(null, segmenter(words)) : segmenter(words);
  }

  private static TextOptions options(String operation) {
    return switch (operation) {
      case "cut" -> TextOptions.WORDS.terms(false);
      case "tag" -> TextOptions.WORDS;
      default -> TextOptions.of(Mode.valueOf(operation.toUpperCase(Locale.ROOT))).pairs(true);
    };
  }

  /** The tokenizer alone, without the stemmer and stop words of SmartChineseAnalyzer. */
  private static Analyzer smartcn() {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new HMMChineseTokenizer());
      }
    };
  }

  private static Job analyzing(Path input, Analyzer analyzer) throws IOException {
    return eachText(
        input,
        text -> {
          int count = 0;
          try (TokenStream stream = analyzer.tokenStream("text", text)) {
            stream.reset();
            while (stream.incrementToken()) {
              count++;
            }
            stream.end();
          }
          return count;
        });
  }

  private static Job eachText(Path input, Counter counter) throws IOException {
    List<String> texts = Files.readAllLines(input);
    return () -> {
      int total = 0;
      for (String text : texts) {
        total += counter.tokensOf(text);
      }
      return total;
    };
  }

  private static double train(String operation, Path input) {
    TrainOptions options = new TrainOptions().iterations(2);
    try (Corpus corpus = Corpus.create().add(input)) {
      boolean tagger = operation.equals("train-tagger");
      return SeriesJobs.discard(
          tagger ? corpus.trainTagger(options) : corpus.trainSegmenter(options));
    }
  }
}
