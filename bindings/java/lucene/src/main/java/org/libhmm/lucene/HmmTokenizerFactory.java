package org.libhmm.lucene;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.lucene.analysis.TokenizerFactory;
import org.apache.lucene.util.AttributeFactory;
import org.apache.lucene.util.ResourceLoader;
import org.apache.lucene.util.ResourceLoaderAware;
import org.libhmm.HmmException;
import org.libhmm.Mode;
import org.libhmm.Segmenter;
import org.libhmm.TextOptions;
import org.libhmm.TokenSource;

/**
 * Makes {@link HmmTokenizer}s. Its arguments, all optional, are {@code mode} (index, query, words
 * or units); the files {@code userDictionary}, {@code model} and {@code taggerModel}; and the
 * switches {@code tags}, {@code simplify} and {@code omitCharacters}.
 */
public final class HmmTokenizerFactory extends TokenizerFactory implements ResourceLoaderAware {
  /** The name by which Lucene and Solr find this factory. */
  public static final String NAME = "hmm";

  private final TextOptions options;
  private final String dictionaryFile;
  private final String modelFile;
  private final String taggerFile;
  private final boolean tags;
  private Segmenter segmenter;
  private TokenSource source;

  /** Exists only because Java's service loader requires it. */
  public HmmTokenizerFactory() {
    throw defaultCtorException();
  }

  /** Takes the arguments out of the map. */
  public HmmTokenizerFactory(Map<String, String> args) {
    super(args);
    List<String> modes = List.of("index", "query", "words", "units");
    String mode = get(args, "mode", modes, HmmAnalyzer.DEFAULT_MODE.name(), false);
    options =
        TextOptions.of(Mode.valueOf(mode.toUpperCase(Locale.ROOT)))
            .simplify(isOn(args, "simplify"))
            .omitCharacters(isOn(args, "omitCharacters"));
    dictionaryFile = get(args, "userDictionary");
    modelFile = get(args, "model");
    taggerFile = get(args, "taggerModel");
    tags = isOn(args, "tags") || taggerFile != null;
    if (!args.isEmpty()) {
      throw new IllegalArgumentException("Unknown parameters: " + args);
    }
  }

  /** Lucene's own {@code getBoolean} would read "yes" as false. */
  private boolean isOn(Map<String, String> args, String name) {
    return Boolean.parseBoolean(get(args, name, List.of("true", "false"), "false", false));
  }

  @Override
  public void inform(ResourceLoader loader) throws IOException {
    try {
      segmenter = SharedSources.segmenter(read(loader, modelFile), read(loader, dictionaryFile));
      source = tags ? SharedSources.tagger(read(loader, taggerFile), segmenter) : segmenter;
    } catch (HmmException cause) {
      throw new IllegalArgumentException(
          "cannot load " + getOriginalArgs() + ": " + cause.getMessage(), cause);
    }
  }

  private static byte[] read(ResourceLoader loader, String file) throws IOException {
    if (file == null) {
      return null;
    }
    try (InputStream input = loader.openResource(file)) {
      return input.readAllBytes();
    }
  }

  @Override
  public HmmTokenizer create(AttributeFactory attributes) {
    return new HmmTokenizer(attributes, informed(source), options);
  }

  /** Returns an analyzer made of this factory's tokenizer. */
  public HmmAnalyzer analyzer() {
    return new HmmAnalyzer(informed(source), options);
  }

  /** Returns the mode. */
  public Mode mode() {
    return options.mode();
  }

  /**
   * Returns a hash of all that decides which words an index holds, whatever this factory's mode.
   * {@link Mode#QUERY} finds every phrase only in an index that was built under the same one.
   */
  public String fingerprint() {
    TextOptions indexing = HmmTokenizer.effective(options).mode(Mode.INDEX).omitCharacters(false);
    return String.format(Locale.ROOT, "%016x", informed(segmenter).fingerprint(indexing));
  }

  private static <T> T informed(T loaded) {
    if (loaded == null) {
      throw new IllegalStateException("inform(ResourceLoader) must be called first");
    }
    return loaded;
  }
}
