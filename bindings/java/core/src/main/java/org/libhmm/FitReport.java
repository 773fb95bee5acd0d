package org.libhmm;

/** How a fit went. */
public final class FitReport {
  private static final int CONVERGED = 0;

  // The native library sets these.
  private double[] history;
  private int[] starvedStates;
  private double logLikelihood;
  private double aic;
  private double bic;
  private long freeParameters;
  private int stopReason;

  FitReport() {}

  /** Returns the best start's objective at first and after each iteration. It never falls. */
  public double[] history() {
    return history.clone();
  }

  /** Returns the states that had too little data, and kept their parameters. */
  public int[] starvedStates() {
    return starvedStates.clone();
  }

  /** Returns the log-likelihood of the data under the learned model. */
  public double logLikelihood() {
    return logLikelihood;
  }

  /** Returns Akaike's information criterion. */
  public double aic() {
    return aic;
  }

  /** Returns the Bayesian information criterion. */
  public double bic() {
    return bic;
  }

  /** Returns the number of parameters that the criteria count. */
  public long freeParameters() {
    return freeParameters;
  }

  /** Returns false if the limit on iterations ended the fit. */
  public boolean converged() {
    return stopReason == CONVERGED;
  }
}
