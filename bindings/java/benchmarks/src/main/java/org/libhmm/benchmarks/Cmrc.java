package org.libhmm.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.cn.smart.SmartChineseAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.libhmm.Mode;
import org.libhmm.lucene.HmmAnalyzer;

/** CMRC 2018, from the folder that the property {@code cmrc} names, and its Lucene index. */
final class Cmrc {
  static final String FIELD = "text";

  private Cmrc() {}

  static List<String> column(String file, int column) {
    try {
      return Files.readAllLines(Path.of(System.getProperty("cmrc"), file)).stream()
          .map(line -> line.split("\t")[column])
          .toList();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  static List<String> passages() {
    return column("passages.tsv", 1);
  }

  /** Takes "smartcn", "cjk" or a mode. */
  static Analyzer analyzer(String name) {
    return switch (name) {
      case "smartcn" -> new SmartChineseAnalyzer();
      case "cjk" -> new CJKAnalyzer();
      default -> new HmmAnalyzer(Mode.valueOf(name));
    };
  }

  /** Indexes with positions, in memory. A document's number is its place in the list. */
  static Directory index(Analyzer analyzer, List<String> passages) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config = new IndexWriterConfig(analyzer).setRAMBufferSizeMB(256);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (String passage : passages) {
        writer.addDocument(List.of(new TextField(FIELD, passage, Field.Store.NO)));
      }
    }
    return directory;
  }
}
