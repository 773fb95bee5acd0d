package org.libhmm;

/**
 * The arrays of a model, as plain probabilities. A zero forbids its step or symbol, in training
 * too. N, M, D and K are the {@link Shape}'s sizes.
 */
public enum Parameter {
  /** N values; uniform if not set. */
  START,
  /** N x N, from the row's state to the column's. */
  TRANSITIONS,
  /** N stop probabilities, optional: each sums to 1 with its row of transitions. */
  END,
  /** N x M, for a categorical model. */
  EMISSIONS,
  /** N x D, for a Poisson model. */
  RATES,
  /** N x K x D. */
  MEANS,
  /** Diagonal N x K x D; full N x K x D x D; spherical N x K; tied D x D, or N x D x D if mixed. */
  COVARIANCES,
  /** N x K, for a mixture. */
  WEIGHTS,
  /** For training: N values, 0 (forbidden) or 1. */
  ALLOWED_START,
  /** For training: N x N values, 0 or 1. */
  ALLOWED_TRANSITIONS,
  /** For training: N values, 0 or 1. Setting it asks for stop probabilities. */
  ALLOWED_END
}
