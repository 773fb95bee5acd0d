package org.libhmm;

import java.util.List;
import java.util.Objects;

/** Turns any text into {@link Tokens}, in one native call: a segmenter or a tagger. */
public abstract class TokenSource extends Handle {
  /** With {@link TextOptions#continues}, a buffer of this many chars always advances. */
  public static final int WINDOW = 32768;

  TokenSource(long address, Pointer.Deleter deleter) {
    super(address, deleter);
  }

  /** Returns the best path, which covers the text exactly once. */
  public final Tokens tokenize(String text) {
    return tokenize(text, TextOptions.WORDS);
  }

  /** Returns a text's tokens. */
  public final Tokens tokenize(String text, TextOptions options) {
    return tokenize(text, options, new Tokens());
  }

  /** Fills {@code tokens} and returns it. Once it has grown to fit, nothing is allocated. */
  public final Tokens tokenize(String text, TextOptions options, Tokens tokens) {
    return tokenize(tokens.hold(text), 0, text.length(), options, tokens);
  }

  /**
   * Fills {@code tokens} from part of an array, and returns it. Offsets count from {@code start}.
   * The tokens read their text from the array, so change it only when done with them.
   */
  public final Tokens tokenize(
      char[] text, int start, int length, TextOptions options, Tokens tokens) {
    if (start < 0 || length < 0 || length > text.length - start) {
      throw new IndexOutOfBoundsException(
          length + " chars from " + start + " in an array of " + text.length);
    }
    Objects.requireNonNull(tokens);
    long address = acquire();
    try {
      tokens.fill(address, tags(), text, start, length, options);
    } finally {
      release();
    }
    return tokens;
  }

  /** Returns null for a segmenter. */
  abstract List<String> tags();

  /** Lays texts end to end, and fills in their {@code texts.length + 1} offsets. */
  static char[] join(String[] texts, long[] offsets) {
    for (int i = 0; i < texts.length; i++) {
      offsets[i + 1] = offsets[i] + texts[i].length();
    }
    char[] all = new char[Checks.arrayLength(offsets[texts.length])];
    for (int i = 0; i < texts.length; i++) {
      texts[i].getChars(0, texts[i].length(), all, (int) offsets[i]);
    }
    return all;
  }
}
