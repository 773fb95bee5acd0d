package org.libhmm.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;
import org.libhmm.Mode;
import org.libhmm.Segmenter;
import org.libhmm.TextOptions;
import org.libhmm.Tokens;

/** Prints each set-up's ranking quality, phrase recall and index size. */
public final class Retrieval {
  private static final int STRETCHES = 10_000;
  private static final int LONGEST_STRETCH = 12;
  private static final String[][] SETUPS = {
    {"INDEX", "QUERY"},
    {"INDEX", "INDEX"},
    {"INDEX", "UNITS"},
    {"WORDS", "WORDS"},
    {"smartcn", "smartcn"},
    {"cjk", "cjk"}
  };

  private record Question(String text, int passage) {}

  private Retrieval() {}

  public static void main(String[] arguments) throws IOException {
    List<String> passages = Cmrc.passages();
    List<Question> questions = questions();
    List<Question> stretches = stretches(passages);
    System.out.println(
        "| Index | Query | MRR@10, even | MRR@10, odd | MRR@10, all | Phrases found | Index, kB |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (String[] setup : SETUPS) {
      try (Analyzer indexing = Cmrc.analyzer(setup[0]);
          Analyzer querying = Cmrc.analyzer(setup[1]);
          Directory directory = Cmrc.index(indexing, passages);
          DirectoryReader reader = DirectoryReader.open(directory)) {
        IndexSearcher searcher = new IndexSearcher(reader);
        QueryBuilder builder = new QueryBuilder(querying);
        double[] ranks = new double[questions.size()];
        for (int i = 0; i < ranks.length; i++) {
          Query query = builder.createBooleanQuery(Cmrc.FIELD, questions.get(i).text());
          ranks[i] = reciprocalRank(searcher, query, 10, questions.get(i));
        }
        int found = 0;
        for (Question stretch : stretches) {
          Query query = builder.createPhraseQuery(Cmrc.FIELD, stretch.text());
          found += reciprocalRank(searcher, query, passages.size(), stretch) > 0 ? 1 : 0;
        }
        System.out.printf(
            "| %s | %s | %.4f | %.4f | %.4f | %d | %d |%n",
            setup[0],
            setup[1],
            mean(ranks, 0, 2),
            mean(ranks, 1, 2),
            mean(ranks, 0, 1),
            found,
            size(directory) / 1000);
      }
    }
  }

  private static List<Question> questions() {
    List<String> passageIds = Cmrc.column("passages.tsv", 0);
    Map<String, String> answers = pairs("qrels.tsv", 2);
    Map<String, String> texts = pairs("queries.tsv", 1);
    return Cmrc.column("queries.tsv", 0).stream()
        .map(id -> new Question(texts.get(id), passageIds.indexOf(answers.get(id))))
        .toList();
  }

  private static Map<String, String> pairs(String file, int column) {
    List<String> keys = Cmrc.column(file, 0);
    List<String> values = Cmrc.column(file, column);
    Map<String, String> pairs = new HashMap<>();
    IntStream.range(0, keys.size()).forEach(i -> pairs.put(keys.get(i), values.get(i)));
    return pairs;
  }

  private static List<Question> stretches(List<String> passages) {
    Random random = new Random(1);
    List<Question> all = new ArrayList<>();
    try (Segmenter segmenter = Segmenter.create()) {
      while (all.size() < STRETCHES) {
        int passage = random.nextInt(passages.size());
        String text = passages.get(passage);
        Tokens units = segmenter.tokenize(text, TextOptions.of(Mode.UNITS));
        int first = random.nextInt(units.size());
        int last = Math.min(first + random.nextInt(LONGEST_STRETCH), units.size() - 1);
        all.add(new Question(text.substring(units.start(first), units.end(last)), passage));
      }
    }
    return all;
  }

  private static double reciprocalRank(
      IndexSearcher searcher, Query query, int depth, Question question) throws IOException {
    ScoreDoc[] hits = query == null ? new ScoreDoc[0] : searcher.search(query, depth).scoreDocs;
    int rank = Arrays.stream(hits).map(hit -> hit.doc).toList().indexOf(question.passage());
    return rank < 0 ? 0 : 1.0 / (rank + 1);
  }

  private static double mean(double[] values, int first, int stride) {
    return IntStream.iterate(first, i -> i < values.length, i -> i + stride)
        .mapToDouble(i -> values[i])
        .average()
        .orElseThrow();
  }

  private static long size(Directory directory) throws IOException {
    long bytes = 0;
    for (String file : directory.listAll()) {
      bytes += directory.fileLength(file);
    }
    return bytes;
  }
}
