package org.libhmm.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.util.ResourceLoader;

/**
 * Opens the files in the plugin's folder, and no others: a message may quote a line of a file to
 * whoever creates an index.
 */
final class PluginFiles implements ResourceLoader {
  private final Path folder;
  private final String dictionary;
  private final List<String> words;

  /** The words follow the lines of the dictionary, which is "" if there is no such file. */
  PluginFiles(Path folder, String dictionary, List<String> words) {
    this.folder = folder.toAbsolutePath().normalize();
    this.dictionary = dictionary;
    this.words = words;
  }

  @Override
  public InputStream openResource(String name) throws IOException {
    if (!name.equals(dictionary)) {
      return open(name);
    }
    String lines = (name.isEmpty() ? "" : "\n") + String.join("\n", words);
    InputStream listed = new ByteArrayInputStream(lines.getBytes(UTF_8));
    return name.isEmpty() ? listed : new SequenceInputStream(open(name), listed);
  }

  private InputStream open(String name) throws IOException {
    Path file = folder.resolve(name).normalize();
    if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          "[" + name + "] is not a file in this node's config/" + folder.getFileName());
    }
    return Files.newInputStream(file);
  }

  @Override
  public <T> Class<? extends T> findClass(String name, Class<T> type) {
    throw new UnsupportedOperationException("the tokenizer loads no classes");
  }
}
