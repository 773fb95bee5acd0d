package org.libhmm;

import java.util.Objects;

/**
 * Expected counts under one model: a training iteration in parts, for data that is larger than
 * memory or spread over machines. Add all the data, merge, update, and repeat with the new model.
 */
public final class Statistics extends MutableHandle {
  private final Shape shape;

  private Statistics(Shape shape, long address) {
    super(address, Native::statisticsFree);
    this.shape = shape;
  }

  /** Starts with no data. */
  public static Statistics create(Model model) {
    return new Statistics(model.shape(), model.call(Native::statisticsCreate));
  }

  /** Loads the result of {@link #toBytes}, given the model that it was gathered under. */
  public static Statistics load(Model model, byte[] bytes) {
    Objects.requireNonNull(bytes);
    return new Statistics(model.shape(), model.call(own -> Native.statisticsLoad(own, bytes)));
  }

  /** Adds data, by the options' method, threads and listener. A failure adds nothing. */
  public void add(Batch batch, FitOptions options) {
    long[] offsets = batch.offsets(shape);
    int[] labels = batch.labels(offsets);
    Monitor monitor = new Monitor(options.listener);
    Observations seen = batch.data;
    run(it -> Native.statisticsAdd(it, seen.type, seen.values, offsets, labels, options, monitor));
  }

  /** Adds other statistics, which must come from the same model. */
  public void merge(Statistics other) {
    // Locking in order of address lets two threads merge a pair both ways.
    boolean thisFirst = address() < other.address();
    Statistics outer = thisFirst ? this : other;
    Statistics inner = thisFirst ? other : this;
    outer.run(held -> inner.run(alsoHeld -> Native.statisticsMerge(address(), other.address())));
  }

  /** Returns the log-likelihood of all that was added. */
  public double logLikelihood() {
    return call(Native::statisticsLogLikelihood);
  }

  /** Returns the number of steps that were added. */
  public long steps() {
    return call(Native::statisticsSteps);
  }

  /** Returns the next model, by the options' priors, floor and frozen arrays. */
  public Model update(FitOptions options) {
    Objects.requireNonNull(options);
    return call(own -> new Model(Native.statisticsUpdate(own, options)));
  }

  /** Returns a form that any platform can {@link #load}. */
  public byte[] toBytes() {
    return call(Native::statisticsSave);
  }
}
