package org.libhmm.lucene;

import java.util.Collection;
import java.util.Set;
import org.apache.lucene.analysis.FilteringTokenFilter;
import org.apache.lucene.analysis.TokenStream;

/** Keeps or drops tokens by their part of speech. A token that has none stays. */
public final class PartOfSpeechFilter extends FilteringTokenFilter {
  private final PartOfSpeechAttribute partOfSpeech;
  private final Set<String> tags;
  private final boolean keep;

  private PartOfSpeechFilter(TokenStream input, Collection<String> tags, boolean keep) {
    super(input);
    if (!hasAttribute(PartOfSpeechAttribute.class)) {
      throw new IllegalArgumentException(
          "the part-of-speech filter needs libhmm's tokenizer with tags turned on");
    }
    partOfSpeech = getAttribute(PartOfSpeechAttribute.class);
    for (String tag : tags) {
      if (!partOfSpeech.getKnownTags().contains(tag)) {
        throw new IllegalArgumentException(
            "the tagger has no tag " + tag + ", only " + partOfSpeech.getKnownTags());
      }
    }
    this.tags = Set.copyOf(tags);
    this.keep = keep;
  }

  /** Keeps only the tokens that have one of these tags. */
  public static PartOfSpeechFilter keeping(TokenStream input, Collection<String> tags) {
    return new PartOfSpeechFilter(input, tags, true);
  }

  /** Drops the tokens that have one of these tags. */
  public static PartOfSpeechFilter dropping(TokenStream input, Collection<String> tags) {
    return new PartOfSpeechFilter(input, tags, false);
  }

  @Override
  protected boolean accept() {
    String tag = partOfSpeech.getTag();
    return tag == null || tags.contains(tag) == keep;
  }
}
