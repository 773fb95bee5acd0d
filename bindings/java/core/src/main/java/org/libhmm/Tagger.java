package org.libhmm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Tags parts of speech. Its tokens are its segmenter's, with a {@link Tokens#tag}. In the search
 * modes a token has the tag of the word on the best path that holds its first unit.
 */
public final class Tagger extends TokenSource {
  /** The tags of a sentence's words. */
  public static final class Tagging {
    private final List<String> tags;
    private final float[] confidences;

    private Tagging(List<String> tags, float[] confidences) {
      this.tags = tags;
      this.confidences = confidences;
    }

    /** Returns each word's tag. */
    public List<String> tags() {
      return tags;
    }

    /** Returns the probability of a word's tag, if confidences were asked for. */
    public float confidence(int word) {
      if (confidences == null) {
        throw new IllegalStateException("confidences were not asked for");
      }
      return confidences[word];
    }
  }

  private final List<String> tagNames;

  private Tagger(long address) {
    super(address, Native::taggerFree);
    tagNames = Utf8.decode(tag -> Native.tagName(address, tag));
  }

  /** Uses the Chinese models inside the library, with Universal Dependencies tags. */
  public static Tagger create() {
    return create(null, null);
  }

  /** Uses a model and a segmenter, with its dictionary's tags. Null is the built-in one. */
  public static Tagger create(Model model, Segmenter segmenter) {
    return new Tagger(
        optional(model, own -> optional(segmenter, cutter -> Native.taggerCreate(own, cutter))));
  }

  /** Returns all the tags that this tagger knows. */
  public List<String> tagNames() {
    return tagNames;
  }

  /** Tags one sentence whose words are already split. */
  public List<String> tagWords(List<String> words) {
    return tagSentences(Collections.singletonList(words), false).get(0).tags();
  }

  /** Tags sentences whose words are already split, in one native call. */
  public List<Tagging> tagSentences(List<? extends List<String>> sentences, boolean confidences) {
    List<String> words = new ArrayList<>();
    long[] firsts = new long[sentences.size() + 1];
    int count = 0;
    for (List<String> sentence : sentences) {
      words.addAll(sentence);
      firsts[++count] = words.size();
    }
    long[] starts = new long[words.size() + 1];
    char[] text = join(words.toArray(new String[0]), starts);
    int[] tags = new int[words.size()];
    float[] shares = confidences ? new float[tags.length] : null;
    run(own -> Native.tagWords(own, text, starts, firsts, tags, shares));
    List<Tagging> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      all.add(tagging(tags, shares, (int) firsts[i], (int) firsts[i + 1]));
    }
    return all;
  }

  /** Tags a corpus's words, and compares the tags with its own. */
  public Evaluation evaluate(Corpus gold) {
    long[] confusions = new long[tagNames.size() * tagNames.size()];
    long[] counts =
        call(own -> gold.call(corpus -> Native.evaluateTagger(own, corpus, confusions)));
    return new Evaluation(counts, confusions, tagNames.size());
  }

  @Override
  List<String> tags() {
    return tagNames;
  }

  private Tagging tagging(int[] tags, float[] shares, int from, int to) {
    List<String> names = new ArrayList<>(to - from);
    for (int word = from; word < to; word++) {
      names.add(tags[word] < 0 ? null : tagNames.get(tags[word]));
    }
    return new Tagging(names, shares == null ? null : Arrays.copyOfRange(shares, from, to));
  }
}
