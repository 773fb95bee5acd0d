package org.libhmm;

import java.util.Objects;

/** How text becomes tokens. Immutable: each method returns changed options. */
public final class TextOptions {
  /** The best path, with terms. */
  public static final TextOptions WORDS = of(Mode.WORDS);

  private static final int SIMPLIFY = 1;
  private static final int OMIT_CHARACTERS = 2;
  private static final int CONTINUES = 4;
  private static final int PAIRS = 8;
  private static final int CONFIDENCES = 1 << 29;
  private static final int NO_TERMS = 1 << 30;

  private final Mode mode;
  final int flags;

  private TextOptions(Mode mode, int flags) {
    this.mode = Objects.requireNonNull(mode);
    this.flags = flags;
  }

  /** Returns a mode's default options. */
  public static TextOptions of(Mode mode) {
    return new TextOptions(mode, 0);
  }

  /** Returns the mode. */
  public Mode mode() {
    return mode;
  }

  /** Folds traditional characters to simplified in terms. */
  public TextOptions simplify(boolean on) {
    return with(SIMPLIFY, on);
  }

  /** Leaves the characters inside words out of {@link Mode#INDEX}, and some phrases unfindable. */
  public TextOptions omitCharacters(boolean on) {
    return with(OMIT_CHARACTERS, on);
  }

  /**
   * Adds each two adjacent Han characters to {@link Mode#INDEX}, and makes {@link Mode#QUERY} give
   * such pairs for a word that the index may lack. Unknown names then rank better. Set it on both.
   */
  public TextOptions pairs(boolean on) {
    return with(PAIRS, on);
  }

  /**
   * Says that more text follows. The call stops at the last safe break; pass what it has not {@link
   * Tokens#consumed} again, with the next chunk after it. Less than {@link TokenSource#WINDOW} is
   * ever left, and the tokens are those of one call on the whole text.
   */
  public TextOptions continues(boolean on) {
    return with(CONTINUES, on);
  }

  /** Makes a {@link Tagger} find each tag's probability. */
  public TextOptions confidences(boolean on) {
    return with(CONFIDENCES, on);
  }

  /** Folds terms, which is the default. When off, a term is the token's text. */
  public TextOptions terms(boolean on) {
    return with(NO_TERMS, !on);
  }

  /** Changes the mode and keeps the rest. */
  public TextOptions mode(Mode other) {
    return new TextOptions(other, flags);
  }

  boolean wantsConfidences() {
    return (flags & CONFIDENCES) != 0;
  }

  private TextOptions with(int flag, boolean on) {
    return new TextOptions(mode, on ? flags | flag : flags & ~flag);
  }
}
