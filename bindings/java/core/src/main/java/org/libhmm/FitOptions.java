package org.libhmm;

import java.io.Serializable;

/** Settings for learning a general model. Each method changes this object and returns it. */
public final class FitOptions implements Serializable {
  private static final long serialVersionUID = 1;

  /** How the states' shares of the data are estimated. */
  public enum Method {
    BAUM_WELCH,
    /** From the best path alone. */
    VITERBI
  }

  // The native library reads these, and takes 0 for its default.
  private long seed;
  private double tolerance;
  private double varianceFloor;
  private double startPrior;
  private double transitionPrior;
  private double emissionPrior;
  private int method;
  private int maxIterations;
  private int starts;
  private int threads;
  private int frozen;

  transient ProgressListener listener;

  /** Makes the default settings. */
  public FitOptions() {}

  /** Seeds the starting points. The same data, options and seed give the same model. */
  public FitOptions seed(long value) {
    seed = value;
    return this;
  }

  /** Stops once an iteration gains less than this for each observation; never, if negative. */
  public FitOptions tolerance(double value) {
    tolerance = notDefault(value);
    return this;
  }

  /** Sets the least variance, as a share of each feature's variance in the data. */
  public FitOptions varianceFloor(double value) {
    varianceFloor = notDefault(value);
    return this;
  }

  /** Adds a pseudo-count to each allowed start. */
  public FitOptions startPrior(double value) {
    startPrior = value;
    return this;
  }

  /** Adds a pseudo-count to each allowed transition and stop. */
  public FitOptions transitionPrior(double value) {
    transitionPrior = value;
    return this;
  }

  /** Adds a pseudo-count to each allowed symbol, or pseudo-observations to each state. */
  public FitOptions emissionPrior(double value) {
    emissionPrior = value;
    return this;
  }

  /** Chooses the method; the default is Baum-Welch. */
  public FitOptions method(Method value) {
    method = value.ordinal();
    return this;
  }

  /** Limits the iterations from each starting point. */
  public FitOptions maxIterations(int value) {
    maxIterations = Checks.atLeast(1, value, "maxIterations");
    return this;
  }

  /** Sets the number of starting points: by default several, or one if the emissions are set. */
  public FitOptions starts(int value) {
    starts = Checks.atLeast(1, value, "starts");
    return this;
  }

  /** Sets the number of threads, by default 1. The result has the same bits for any number. */
  public FitOptions threads(int value) {
    threads = Checks.atLeast(1, value, "threads");
    return this;
  }

  /** Keeps these arrays as they were set. */
  public FitOptions freeze(Parameter... parameters) {
    for (Parameter parameter : parameters) {
      frozen |= 1 << parameter.ordinal();
    }
    return this;
  }

  /** Sets the listener, which is not serialized. */
  public FitOptions onProgress(ProgressListener value) {
    listener = value;
    return this;
  }

  private static double notDefault(double value) {
    return value == 0 ? Double.MIN_NORMAL : value;
  }
}
