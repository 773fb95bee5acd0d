package org.libhmm;

import java.util.Arrays;

/** A state for each step, with the path's probability. */
public final class StatePath {
  private final int[] states;
  private final double logProbability;

  StatePath(int[] states, double logProbability) {
    this.states = states;
    this.logProbability = logProbability;
  }

  /** Returns the states, in an array that is the caller's to keep. */
  public int[] states() {
    return states;
  }

  /** Returns log P(path, observations). */
  public double logProbability() {
    return logProbability;
  }

  @Override
  public String toString() {
    return Arrays.toString(states) + " " + logProbability;
  }
}
