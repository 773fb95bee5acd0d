package org.libhmm.lucene;

import java.util.List;
import org.apache.lucene.util.Attribute;

/** A token's part of speech, from an {@link HmmTokenizer} that has a tagger. */
public interface PartOfSpeechAttribute extends Attribute {
  /** Returns the tag, such as "NOUN", or null for a token that a later filter made. */
  String getTag();

  /** Sets the tag. */
  void setTag(String tag);

  /** Returns all the tags that the stream can give. Clearing the attribute leaves them. */
  List<String> getKnownTags();

  /** Sets all the tags that the stream can give. */
  void setKnownTags(List<String> tags);
}
