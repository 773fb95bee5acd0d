package org.libhmm.lucene;

import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.TokenFilterFactory;
import org.apache.lucene.analysis.TokenStream;

/** Makes {@link PartOfSpeechFilter}s from {@code keep} or {@code drop}: tags between commas. */
public final class PartOfSpeechFilterFactory extends TokenFilterFactory {
  /** The name by which Lucene and Solr find this factory. */
  public static final String NAME = "hmmPartOfSpeech";

  private final Set<String> keep;
  private final Set<String> drop;

  /** Exists only because Java's service loader requires it. */
  public PartOfSpeechFilterFactory() {
    throw defaultCtorException();
  }

  /** Takes the arguments out of the map. */
  public PartOfSpeechFilterFactory(Map<String, String> args) {
    super(args);
    keep = getSet(args, "keep");
    drop = getSet(args, "drop");
    if (!args.isEmpty()) {
      throw new IllegalArgumentException("Unknown parameters: " + args);
    }
    if ((keep == null) == (drop == null)) {
      throw new IllegalArgumentException("the part-of-speech filter takes either keep or drop");
    }
  }

  @Override
  public TokenStream create(TokenStream input) {
    return keep != null
        ? PartOfSpeechFilter.keeping(input, keep)
        : PartOfSpeechFilter.dropping(input, drop);
  }
}
