package org.libhmm;

/** A learned model with its report. Closing this closes the model. */
public final class Fit implements AutoCloseable {
  private final Model model;
  private final FitReport report;

  Fit(Model model, FitReport report) {
    this.model = model;
    this.report = report;
  }

  /** Returns the model. */
  public Model model() {
    return model;
  }

  /** Returns how the fit went. */
  public FitReport report() {
    return report;
  }

  @Override
  public void close() {
    model.close();
  }
}
