package org.libhmm.lucene;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Logger;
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
 * or units); the files {@code userDictionary}, {@code model} and {@code taggerModel}; the
 * switches {@code tags}, {@code simplify} and {@code omitCharacters}; and {@code indexedWith}, the
 * {@link #fingerprint} of the index or {@code any}. With a dictionary or a model, which may be
 * edited under an index, query mode gives units until {@code indexedWith} vouches for them.
 */
public final class HmmTokenizerFactory extends TokenizerFactory implements ResourceLoaderAware {
  /** The name by which Lucene and Solr find this factory. */
  public static final String NAME = "hmm";

  /** The value of {@code indexedWith} that turns the check off. */
  public static final String ANY_INDEX = "any";

  private final String indexedWith;
  private final String dictionaryFile;
  private final String modelFile;
  private final String taggerFile;
  private final boolean tags;
  private final boolean omitsCharacters;
  private TextOptions options;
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
    omitsCharacters = isOn(args, "omitCharacters");
    options =
        TextOptions.of(Mode.valueOf(mode.toUpperCase(Locale.ROOT)))
            .simplify(isOn(args, "simplify"))
            .omitCharacters(omitsCharacters);
    dictionaryFile = get(args, "userDictionary");
    modelFile = get(args, "model");
    taggerFile = get(args, "taggerModel");
    boolean builtin = dictionaryFile == null && modelFile == null;
    indexedWith = get(args, "indexedWith", builtin ? ANY_INDEX : "");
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
    if (!indexedWith.equals(ANY_INDEX) && !fitTo(List.of(indexedWith))) {
      Logger.getLogger(getClass().getName())
          .warning(
              "the index may lack the words of "
                  + getOriginalArgs()
                  + ". Once all documents are indexed with these files, set indexedWith=\""
                  + fingerprint()
                  + "\" to search by words");
    }
  }

  /**
   * Takes the fingerprints that an index was built under. If this factory is in query mode and has
   * another, it could ask for words that the index lacks: it then returns false, and from now on
   * gives units, unless the index omits them.
   */
  public boolean fitTo(Collection<String> fingerprints) {
    if (options.mode() != Mode.QUERY || fingerprints.contains(fingerprint())) {
      return true;
    }
    options = options.mode(omitsCharacters ? Mode.QUERY : Mode.UNITS);
    return false;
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
