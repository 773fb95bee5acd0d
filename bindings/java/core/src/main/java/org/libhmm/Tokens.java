package org.libhmm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The tokens of a text, in order of their starts, read by index so that none needs an object.
 * Offsets count chars. A {@link TokenSource} can fill one again and again, on one thread at a time.
 */
public final class Tokens {
  /** What a token is. */
  public enum Kind {
    /** Han characters, or a dictionary word of mixed kinds. */
    WORD,
    /** A run of letters, perhaps with digits. */
    LETTERS,
    NUMBER,
    EMOJI,
    PUNCTUATION,
    BLANK,
    /** A lone surrogate or NUL. */
    INVALID;

    /** Returns whether such a token holds units, and so can be searched for. */
    public boolean isSearchable() {
      return compareTo(PUNCTUATION) < 0;
    }
  }

  private static final Kind[] KINDS = Kind.values();
  private static final int[] NO_INTS = {};
  private static final char[] NO_CHARS = {};
  private static final float[] NO_FLOATS = {};

  // The layout of hmm_token, in ints. The last two hold two 16-bit fields each, low half first.
  private static final int START = 0;
  private static final int END = 1;
  private static final int POSITION = 2;
  private static final int TERM_START = 3;
  private static final int TERM_LENGTH_AND_SPAN = 4;
  private static final int TAG_AND_KIND = 5;
  private static final int INTS = 6;

  // The native library sets these.
  private int[] records = NO_INTS;
  private char[] terms = NO_CHARS;
  private float[] confidences = NO_FLOATS;

  private int consumed;
  private int positions;
  private char[] ownText = NO_CHARS;
  private char[] text;
  private int textStart;
  private int size;
  private List<String> tagNames;
  private boolean hasConfidences;
  private boolean sharesTerms;

  /** Makes an empty list to fill. */
  public Tokens() {}

  /** Empties the list, and keeps its memory. */
  public void clear() {
    size = 0;
    consumed = 0;
    positions = 0;
  }

  /** Returns the number of tokens. */
  public int size() {
    return size;
  }

  /** Returns the offset of a token's first char. */
  public int start(int token) {
    return field(token, START);
  }

  /** Returns the offset after a token's last char. */
  public int end(int token) {
    return field(token, END);
  }

  /** Returns the number of units before a token. */
  public int position(int token) {
    return field(token, POSITION);
  }

  /** Returns the number of units in a token. */
  public int span(int token) {
    return field(token, TERM_LENGTH_AND_SPAN) >>> 16;
  }

  /** Returns what a token is. */
  public Kind kind(int token) {
    return KINDS[field(token, TAG_AND_KIND) >>> 16];
  }

  /** Returns a token as it stands in the text. */
  public String text(int token) {
    return new String(text, textStart + start(token), end(token) - start(token));
  }

  /** Returns a token's NFKC case-folded form. */
  public String term(int token) {
    int length = foldedLength(token);
    return length == 0 ? text(token) : new String(terms, field(token, TERM_START), length);
  }

  /** Returns the number of chars in a token's term. */
  public int termLength(int token) {
    int length = foldedLength(token);
    return length == 0 ? end(token) - start(token) : length;
  }

  /** Copies a token's term to the start of an array that has room for {@link #termLength}. */
  public void copyTerm(int token, char[] destination) {
    int length = foldedLength(token);
    if (length == 0) {
      System.arraycopy(text, textStart + start(token), destination, 0, end(token) - start(token));
    } else {
      System.arraycopy(terms, field(token, TERM_START), destination, 0, length);
    }
  }

  /** Returns a token's part of speech: null for a blank, or if no {@link Tagger} was used. */
  public String tag(int token) {
    int tag = (short) field(token, TAG_AND_KIND);
    return tag < 0 ? null : tagNames.get(tag);
  }

  /** Returns the probability of a token's tag, given {@link TextOptions#confidences}. */
  public float confidence(int token) {
    if (!hasConfidences) {
      throw new IllegalStateException("confidences need a Tagger and TextOptions.confidences");
    }
    return confidences[Checks.index(token, size)];
  }

  /** Returns how many chars the tokens cover: all, unless {@link TextOptions#continues}. */
  public int consumed() {
    return consumed;
  }

  /** Returns the number of units in what was consumed. */
  public int positions() {
    return positions;
  }

  /** Returns the text of each token that is not blank. */
  public List<String> words() {
    List<String> words = new ArrayList<>(size);
    for (int token = 0; token < size; token++) {
      if (kind(token) != Kind.BLANK) {
        words.add(text(token));
      }
    }
    return words;
  }

  @Override
  public String toString() {
    return words().toString();
  }

  private int field(int token, int field) {
    return records[Checks.index(token, size) * INTS + field];
  }

  private int foldedLength(int token) {
    return field(token, TERM_LENGTH_AND_SPAN) & 0xFFFF;
  }

  /** Returns a string's chars in an array that is reused. */
  char[] hold(String source) {
    clear();
    if (ownText.length < source.length()) {
      ownText = new char[source.length()];
    }
    source.getChars(0, source.length(), ownText, 0);
    return ownText;
  }

  /** Takes the tokens of a segmenter, or of a tagger if there are {@code tags}. */
  void fill(
      long source, List<String> tags, char[] chars, int start, int length, TextOptions options) {
    clear();
    text = chars;
    textStart = start;
    tagNames = tags;
    hasConfidences = tags != null && options.wantsConfidences();
    if (sharesTerms) {
      terms = NO_CHARS;
      sharesTerms = false;
    }
    size =
        Native.tokenize(
            tags != null,
            source,
            chars,
            start,
            length,
            options.mode().ordinal(),
            options.flags,
            this,
            records,
            records.length,
            terms,
            terms.length);
    // One more record marks the end.
    consumed = records[size * INTS + START];
    positions = records[size * INTS + POSITION];
  }

  /** Returns one text's tokens out of a batch's. */
  Tokens part(int firstToken, int endToken, char[] source, int start, int length) {
    Tokens part = new Tokens();
    part.text = source;
    part.textStart = start;
    part.records = Arrays.copyOfRange(records, firstToken * INTS, endToken * INTS);
    part.terms = terms;
    part.sharesTerms = true;
    part.size = endToken - firstToken;
    part.consumed = length;
    for (int token = 0; token < part.size; token++) {
      part.positions = Math.max(part.positions, part.position(token) + part.span(token));
    }
    return part;
  }
}
