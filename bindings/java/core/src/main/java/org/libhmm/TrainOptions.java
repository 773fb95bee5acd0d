package org.libhmm;

/** Settings for training a segmenter or a tagger. Each method changes this object. */
public final class TrainOptions {
  /** The kinds of text model. */
  public enum Method {
    /** Scores from the context, learned discriminatively. */
    CONTEXT,
    /** The generative HMM. A tagger learns unlabelled text by Baum-Welch. */
    COUNTS
  }

  private Method method = Method.CONTEXT;
  private int iterations;
  private long seed;
  private Model base;
  private ProgressListener listener;

  /** Makes the default settings. */
  public TrainOptions() {}

  /** Chooses the kind of model; the default is {@link Method#CONTEXT}. */
  public TrainOptions method(Method value) {
    method = value;
    return this;
  }

  /** Sets the number of passes over the corpus. */
  public TrainOptions iterations(int value) {
    iterations = Checks.atLeast(1, value, "iterations");
    return this;
  }

  /** Sets the seed. The same corpus, options and seed give the same model. */
  public TrainOptions seed(long value) {
    seed = value;
    return this;
  }

  /** Continues from a context model, which must stay open until training ends. */
  public TrainOptions from(Model value) {
    base = value;
    return this;
  }

  /** Sets the listener. */
  public TrainOptions onProgress(ProgressListener value) {
    listener = value;
    return this;
  }

  Model train(boolean tagger, long corpus) {
    Monitor monitor = new Monitor(listener);
    int kind = method.ordinal();
    return new Model(
        Handle.optional(
            base, from -> Native.train(tagger, corpus, from, kind, iterations, seed, monitor)));
  }
}
