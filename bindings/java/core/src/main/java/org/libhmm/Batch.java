package org.libhmm;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.List;

/** Sequences of one type, laid end to end so that one native call serves them all. */
public final class Batch {
  final Observations data;

  /** Where each sequence starts among the values, and then their number. */
  private final int[] starts;

  private final int[][] labels;

  private Batch(Observations data, int[] starts, int[][] labels) {
    this.data = data;
    this.starts = starts;
    this.labels = labels;
  }

  /** Copies sequences of symbols, or of Poisson counts. */
  public static Batch of(int[]... sequences) {
    Observations[] wrapped = new Observations[sequences.length];
    for (int i = 0; i < wrapped.length; i++) {
      wrapped[i] = Observations.of(sequences[i]);
    }
    return of(wrapped);
  }

  /** Copies sequences. */
  public static Batch of(List<Observations> sequences) {
    return of(sequences.toArray(new Observations[0]));
  }

  /** Copies sequences. */
  public static Batch of(Observations... sequences) {
    Observations first = sequences.length == 0 ? Observations.of() : sequences[0];
    int[] starts = new int[sequences.length + 1];
    int width = Observations.ANY_WIDTH;
    for (int i = 0; i < sequences.length; i++) {
      Observations sequence = sequences[i];
      width = Math.max(width, sequence.width);
      starts[i + 1] = Checks.arrayLength((long) starts[i] + sequence.length);
    }
    int total = starts[sequences.length];
    Object values = Array.newInstance(first.values.getClass().getComponentType(), total);
    for (int i = 0; i < sequences.length; i++) {
      Observations sequence = sequences[i];
      boolean sameWidth = sequence.width == width || sequence.width == Observations.ANY_WIDTH;
      if (sequence.type != first.type || !sameWidth) {
        throw new IllegalArgumentException(
            "sequence " + i + " differs from the others in its type or the width of its steps");
      }
      System.arraycopy(sequence.values, 0, values, starts[i], sequence.length);
    }
    Observations data = new Observations(first.type, (Serializable) values, total, width);
    return new Batch(data, starts, null);
  }

  /**
   * Returns the same sequences with their states, for training.
   *
   * @param states for each sequence, each step's state or {@link Observations#MISSING}
   */
  public Batch withLabels(int[]... states) {
    if (states.length != size()) {
      throw new IllegalArgumentException(
          "there are labels for " + states.length + " sequences, but the batch has " + size());
    }
    return new Batch(data, starts, states.clone());
  }

  /** Returns the number of sequences. */
  public int size() {
    return starts.length - 1;
  }

  long[] offsets(Shape shape) {
    long[] offsets = new long[starts.length];
    for (int i = 0; i < size(); i++) {
      offsets[i + 1] = offsets[i] + data.steps(starts[i + 1] - starts[i], shape);
    }
    return offsets;
  }

  /** Returns a label for each step, or null if the batch has none. */
  int[] labels(long[] offsets) {
    if (labels == null) {
      return null;
    }
    int[] flat = new int[(int) offsets[size()]];
    for (int i = 0; i < size(); i++) {
      long steps = offsets[i + 1] - offsets[i];
      if (labels[i].length != steps) {
        throw new IllegalArgumentException(
            "sequence " + i + " has " + steps + " steps but " + labels[i].length + " labels");
      }
      System.arraycopy(labels[i], 0, flat, (int) offsets[i], labels[i].length);
    }
    return flat;
  }
}
