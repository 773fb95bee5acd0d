package org.libhmm;

/**
 * Which tokens a text gives. A unit is the smallest thing that can be searched for: one Han
 * character, one run of letters and digits, or one emoji.
 */
public enum Mode {
  /** The best path, which covers the text exactly once, blanks and punctuation too. */
  WORDS,
  /** Each unit. */
  UNITS,
  /** Each unit, and the words that start there. */
  INDEX,
  /** Words where {@link #INDEX} is sure to hold them, and otherwise units. */
  QUERY
}
