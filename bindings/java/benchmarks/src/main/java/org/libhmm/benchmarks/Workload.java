package org.libhmm.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The texts of one pass: every passage, or the first ten characters of every long question. */
@State(Scope.Benchmark)
public class Workload {
  private static final int QUERY_LENGTH = 10;

  @Param({"paragraphs", "queries"})
  public String kind;

  List<String> texts;

  @Setup
  public void read() {
    texts = texts(kind);
  }

  static List<String> texts(String kind) {
    if (kind.equals("paragraphs")) {
      return Cmrc.passages();
    }
    return Cmrc.column("queries.tsv", 1).stream()
        .filter(text -> text.length() >= QUERY_LENGTH)
        .map(text -> text.substring(0, QUERY_LENGTH))
        .toList();
  }
}
