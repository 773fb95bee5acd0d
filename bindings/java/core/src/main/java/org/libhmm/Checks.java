package org.libhmm;

/** Checks of arguments. */
final class Checks {
  /** Virtual machines reserve a few words of the largest array. */
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Checks() {}

  static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " is " + value + ", which is less than " + least);
    }
    return value;
  }

  static int arrayLength(long length) {
    if (length > LONGEST_ARRAY) {
      throw new HmmException(
          HmmException.Status.LIMIT, length + " values are too many for a Java array");
    }
    return (int) length;
  }

  static int index(int index, int size) {
    if (index < 0 || index >= size) {
      throw new IndexOutOfBoundsException("index " + index + " of " + size);
    }
    return index;
  }
}
