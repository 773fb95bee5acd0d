package org.libhmm;

import java.util.Arrays;

/** The family and the sizes of a general model. */
public final class Shape {
  /** What a state emits. */
  public enum Family {
    CATEGORICAL,
    POISSON,
    GAUSSIAN,
    GAUSSIAN_MIXTURE,
    /** Nothing: the caller supplies {@link Observations#scores}. */
    EXTERNAL_SCORES
  }

  /** The form of a Gaussian's covariance. */
  public enum Covariance {
    DIAGONAL,
    FULL,
    SPHERICAL,
    /** One full matrix: for all states, or for each state's components. */
    TIED
  }

  private final Family family;
  private final Covariance covariance;
  private final int states;
  private final int symbols;
  private final int features;
  private final int components;

  private Shape(
      Family family, Covariance covariance, int states, int symbols, int features, int components) {
    this.family = family;
    this.covariance = covariance;
    this.states = Checks.atLeast(1, states, "states");
    this.symbols = Checks.atLeast(0, symbols, "symbols");
    this.features = Checks.atLeast(1, features, "features");
    this.components = Checks.atLeast(1, components, "components");
  }

  static Shape of(long model) {
    int[] is = Native.modelShape(model);
    return new Shape(
        Family.values()[is[0]], Covariance.values()[is[1]], is[2], is[3], is[4], is[5]);
  }

  /** Each observation is one of {@code symbols} symbols. */
  public static Shape categorical(int states, int symbols) {
    return new Shape(Family.CATEGORICAL, Covariance.DIAGONAL, states, symbols, 1, 1);
  }

  /** Each observation is {@code features} counts. */
  public static Shape poisson(int states, int features) {
    return new Shape(Family.POISSON, Covariance.DIAGONAL, states, 0, features, 1);
  }

  /** Each observation is {@code features} real values. */
  public static Shape gaussian(int states, int features, Covariance covariance) {
    return new Shape(Family.GAUSSIAN, covariance, states, 0, features, 1);
  }

  /** Each state emits from a mixture of {@code components} Gaussians. */
  public static Shape mixture(int states, int features, int components, Covariance covariance) {
    return new Shape(Family.GAUSSIAN_MIXTURE, covariance, states, 0, features, components);
  }

  /** A bare chain, for scores from elsewhere. */
  public static Shape externalScores(int states) {
    return new Shape(Family.EXTERNAL_SCORES, Covariance.DIAGONAL, states, 0, 1, 1);
  }

  /** Returns what the states emit. */
  public Family family() {
    return family;
  }

  /** Returns the form of the covariance, which only Gaussians and their mixtures use. */
  public Covariance covariance() {
    return covariance;
  }

  /** Returns N, the number of states. */
  public int states() {
    return states;
  }

  /** Returns M, the number of symbols; 0 unless the model is categorical. */
  public int symbols() {
    return symbols;
  }

  /** Returns D, the number of values in one observation. */
  public int features() {
    return features;
  }

  /** Returns K, the number of components; 1 unless the model is a mixture. */
  public int components() {
    return components;
  }

  private Object[] parts() {
    return new Object[] {family, covariance, states, symbols, features, components};
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape && Arrays.equals(parts(), ((Shape) other).parts());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(parts());
  }

  @Override
  public String toString() {
    return "Shape" + Arrays.toString(parts());
  }
}
