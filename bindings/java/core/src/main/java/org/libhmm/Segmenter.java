package org.libhmm;

import java.util.ArrayList;
import java.util.List;

/** Cuts Chinese text into words. It is immutable and cheap: to reload words, make another. */
public final class Segmenter extends TokenSource {
  private static final TextOptions WITHOUT_TERMS = TextOptions.WORDS.terms(false);

  private Segmenter(long address) {
    super(address, Native::segmenterFree);
  }

  /** Uses the model inside the library. */
  public static Segmenter create() {
    return create(null, null);
  }

  /** Uses the model inside the library, with user words. */
  public static Segmenter create(Dictionary dictionary) {
    return create(null, dictionary);
  }

  /** Uses a model, or the one inside the library if null, and a dictionary unless null. */
  public static Segmenter create(Model model, Dictionary dictionary) {
    return new Segmenter(
        optional(model, own -> optional(dictionary, words -> Native.segmenterCreate(own, words))));
  }

  /** Returns the words and punctuation marks of a text, as they stand in it. */
  public List<String> words(String text) {
    return tokenize(text, WITHOUT_TERMS).words();
  }

  /** Returns the tokens of each text, from one native call. */
  public List<Tokens> tokenizeAll(List<String> texts, TextOptions options) {
    String[] each = texts.toArray(new String[0]);
    long[] starts = new long[each.length + 1];
    char[] text = join(each, starts);
    Tokens all = new Tokens();
    int mode = options.mode().ordinal();
    long[] firsts = call(own -> Native.segmentBatch(own, text, starts, mode, options.flags, all));
    List<Tokens> parts = new ArrayList<>(each.length);
    for (int i = 0; i < each.length; i++) {
      int start = (int) starts[i];
      parts.add(all.part((int) firsts[i], (int) firsts[i + 1], text, start, each[i].length()));
    }
    return parts;
  }

  /** Returns a number to store with an index: it changes whenever these options' tokens could. */
  public long fingerprint(TextOptions options) {
    return call(own -> Native.segmenterFingerprint(own, options.mode().ordinal(), options.flags));
  }

  /** Compares this segmenter's words with a corpus's. */
  public Evaluation evaluate(Corpus gold) {
    long[] counts = call(own -> gold.call(corpus -> Native.evaluateSegmenter(own, corpus)));
    return new Evaluation(counts, new long[0], 0);
  }

  @Override
  List<String> tags() {
    return null;
  }
}
