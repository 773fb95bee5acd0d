package org.libhmm;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * A model in the making: a shape, with any of its arrays and names. Set them all and {@link #build}
 * it, or let {@link #fit} or {@link #count} learn the rest. It holds no native memory and stays
 * usable afterwards. Threads may share one that none of them changes.
 */
public final class ModelBuilder {
  private final Shape shape;
  private final Map<Parameter, double[]> arrays = new EnumMap<>(Parameter.class);
  private final Map<Model.Named, String[]> names = new EnumMap<>(Model.Named.class);

  ModelBuilder(Shape shape) {
    this.shape = Objects.requireNonNull(shape);
  }

  /** Sets an array from a copy of the values. Null unsets it. */
  public ModelBuilder set(Parameter parameter, double... values) {
    if (values == null) {
      arrays.remove(parameter);
    } else {
      Checks.atLeast(1, values.length, "the number of values in " + parameter);
      arrays.put(parameter, values.clone());
    }
    return this;
  }

  /** Sets an array from a copy of its rows. */
  public ModelBuilder set(Parameter parameter, double[][] rows) {
    return set(parameter, Observations.flatten(rows));
  }

  /** Names the states. */
  public ModelBuilder stateNames(String... values) {
    return names(Model.Named.STATES, values);
  }

  /** Names the symbols. One named {@code <unk>} stands for every name that the model lacks. */
  public ModelBuilder symbolNames(String... values) {
    return names(Model.Named.SYMBOLS, values);
  }

  /** Names the features. */
  public ModelBuilder featureNames(String... values) {
    return names(Model.Named.FEATURES, values);
  }

  ModelBuilder names(Model.Named named, String[] values) {
    names.put(named, values.clone());
    return this;
  }

  /** Makes the model. A row that is off 1 by rounding is normalised; one really off is refused. */
  public Model build() {
    return new Model(withBuilder(Native::builderFinish));
  }

  /** Learns a model with the default options. */
  public Fit fit(Batch batch) {
    return fit(batch, new FitOptions());
  }

  /**
   * Learns a model from sequences, and from their labels where they have any. Arrays that are set
   * are the starting point, and their zeros stay. Interrupting the thread cancels the work.
   */
  public Fit fit(Batch batch, FitOptions options) {
    FitReport report = new FitReport();
    return new Fit(learn(batch, options, report), report);
  }

  /** Estimates a model by counting, from sequences whose every state is labelled. */
  public Model count(Batch batch) {
    return count(batch, new FitOptions());
  }

  /** Estimates a model by counting, smoothed by the options' priors. */
  public Model count(Batch batch, FitOptions options) {
    return learn(batch, options, null);
  }

  private Model learn(Batch batch, FitOptions options, FitReport report) {
    long[] offsets = batch.offsets(shape);
    int[] labels = batch.labels(offsets);
    Monitor monitor = new Monitor(options.listener);
    Observations seen = batch.data;
    return new Model(
        withBuilder(
            builder ->
                Native.fit(
                    builder, seen.type, seen.values, offsets, labels, options, monitor, report)));
  }

  private long withBuilder(Handle.Call<Long> call) {
    long builder =
        Native.builderCreate(
            shape.family().ordinal(),
            shape.covariance().ordinal(),
            shape.states(),
            shape.symbols(),
            shape.features(),
            shape.components());
    try {
      for (Map.Entry<Model.Named, String[]> entry : names.entrySet()) {
        long[] offsets = new long[entry.getValue().length + 1];
        byte[] joined = Utf8.join(entry.getValue(), offsets);
        Native.builderSetNames(builder, entry.getKey().ordinal(), joined, offsets);
      }
      for (Map.Entry<Parameter, double[]> entry : arrays.entrySet()) {
        Native.builderSet(builder, entry.getKey().ordinal(), entry.getValue());
      }
      return call.on(builder);
    } finally {
      Native.builderFree(builder);
    }
  }
}
