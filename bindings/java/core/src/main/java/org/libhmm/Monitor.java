package org.libhmm;

/** What the native library calls during long work. */
final class Monitor {
  private final ProgressListener listener;

  Monitor(ProgressListener listener) {
    this.listener = listener;
  }

  /** Returns whether to go on. */
  boolean report(double fraction, double objective, int iteration) {
    if (listener != null) {
      listener.onProgress(fraction, objective, iteration);
    }
    return !Thread.currentThread().isInterrupted();
  }
}
