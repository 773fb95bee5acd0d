package org.libhmm;

/** Hears how long work is going, on the thread that started it. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports progress. An exception thrown here cancels the work and reaches its caller.
   *
   * @param fraction of the most work that the call may do, from 0 to 1
   * @param objective the latest log-likelihood, or accuracy on the training data; else NaN
   * @param iteration from 1
   */
  void onProgress(double fraction, double objective, int iteration);
}
