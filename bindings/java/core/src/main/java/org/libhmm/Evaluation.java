package org.libhmm;

/** Counts of words, from comparing a segmenter or a tagger with a corpus. */
public final class Evaluation {
  private final long[] counts;
  private final long[] confusions;
  private final int tags;

  Evaluation(long[] counts, long[] confusions, int tags) {
    this.counts = counts;
    this.confusions = confusions;
    this.tags = tags;
  }

  /** Returns the number of words in the corpus. */
  public long gold() {
    return counts[0];
  }

  /** Returns the number of words that were found. */
  public long predicted() {
    return counts[1];
  }

  /** Returns the number of words that are right. */
  public long correct() {
    return counts[2];
  }

  /** Returns the number of the corpus's words that the model never saw in training. */
  public long unknown() {
    return counts[3];
  }

  /** Returns the number of unknown words that are right. */
  public long unknownCorrect() {
    return counts[4];
  }

  /** Returns correct / predicted. */
  public double precision() {
    return (double) correct() / predicted();
  }

  /** Returns correct / gold, which is also a tagger's accuracy. */
  public double recall() {
    return (double) correct() / gold();
  }

  /** Returns the harmonic mean of precision and recall. */
  public double f1() {
    return 2.0 * correct() / (gold() + predicted());
  }

  /** Returns how often a tagger gave one tag for another, by index in {@link Tagger#tagNames}. */
  public long confusions(int goldTag, int predictedTag) {
    return confusions[Checks.index(goldTag, tags) * tags + Checks.index(predictedTag, tags)];
  }
}
