package org.libhmm.lucene;

import java.util.List;
import org.apache.lucene.util.AttributeImpl;
import org.apache.lucene.util.AttributeReflector;

/** The implementation that Lucene finds by name. */
public final class PartOfSpeechAttributeImpl extends AttributeImpl
    implements PartOfSpeechAttribute {
  private String tag;
  private List<String> knownTags = List.of();

  /** Makes an attribute with no tag. */
  public PartOfSpeechAttributeImpl() {}

  @Override
  public String getTag() {
    return tag;
  }

  @Override
  public void setTag(String value) {
    tag = value;
  }

  @Override
  public List<String> getKnownTags() {
    return knownTags;
  }

  @Override
  public void setKnownTags(List<String> tags) {
    knownTags = tags;
  }

  @Override
  public void clear() {
    tag = null;
  }

  @Override
  public void reflectWith(AttributeReflector reflector) {
    reflector.reflect(PartOfSpeechAttribute.class, "partOfSpeech", tag);
  }

  @Override
  public void copyTo(AttributeImpl target) {
    ((PartOfSpeechAttribute) target).setTag(tag);
  }
}
