package org.libhmm;

/** A sequence drawn from a model. */
public final class Sample {
  private final int[] states;
  private final Observations observations;

  Sample(int[] states, Observations observations) {
    this.states = states;
    this.observations = observations;
  }

  /** Returns the state at each step. */
  public int[] states() {
    return states;
  }

  /** Returns what the states emitted: integers or doubles, and null from a bare chain. */
  public Observations observations() {
    return observations;
  }
}
