package org.libhmm;

/** P(state at a step | all the observations). */
public final class Posteriors {
  private final double[] values;
  private final int states;
  private final double logLikelihood;

  Posteriors(double[] values, int states, double logLikelihood) {
    this.values = values;
    this.states = states;
    this.logLikelihood = logLikelihood;
  }

  /** Returns the probability of one state at one step. */
  public double get(int step, int state) {
    return values[Checks.index(step, steps()) * states + Checks.index(state, states)];
  }

  /** Returns the length of the sequence. */
  public int steps() {
    return values.length / states;
  }

  /** Returns all steps x N probabilities, in an array that is the caller's to keep. */
  public double[] values() {
    return values;
  }

  /** Returns log P(observations). */
  public double logLikelihood() {
    return logLikelihood;
  }
}
