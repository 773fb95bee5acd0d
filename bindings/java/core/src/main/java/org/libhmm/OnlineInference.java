package org.libhmm;

/** Filters, forecasts and decodes one sequence that arrives piece by piece. */
public final class OnlineInference extends MutableHandle {
  private static final int NONE = 0;
  private static final int EXACT = 1;
  private static final int FIXED_LAG = 2;

  private final Shape shape;

  private OnlineInference(Shape shape, long address) {
    super(address, Native::streamFree);
    this.shape = shape;
  }

  private static OnlineInference create(Model model, int decoding, int lag) {
    return new OnlineInference(
        model.shape(), model.call(own -> Native.streamCreate(own, decoding, lag)));
  }

  /** Decides no states, and so runs in constant memory. */
  public static OnlineInference filtering(Model model) {
    return create(model, NONE, 0);
  }

  /** Decides a state once all paths agree on it, which gives Viterbi's path. */
  public static OnlineInference exact(Model model) {
    return create(model, EXACT, 0);
  }

  /** Decides a state at most {@code lag} steps late. The path stays possible. */
  public static OnlineInference fixedLag(Model model, int lag) {
    return create(model, FIXED_LAG, Checks.atLeast(0, lag, "lag"));
  }

  /** Adds steps. If they are bad or impossible, nothing changes. */
  public void push(Observations seen) {
    int steps = seen.steps(shape);
    run(stream -> Native.streamPush(stream, seen.type, seen.values, steps));
  }

  /** Returns P(state {@code ahead} steps after the latest | observations so far); 0 filters. */
  public double[] predict(int ahead) {
    Checks.atLeast(0, ahead, "ahead");
    double[] distribution = new double[shape.states()];
    run(stream -> Native.streamPredict(stream, ahead, distribution));
    return distribution;
  }

  /** Returns log P(observations so far). */
  public double logLikelihood() {
    return call(stream -> Native.streamPredict(stream, 0, null));
  }

  /** Takes the states that have been decided since the last read, oldest first. */
  public int[] read() {
    return call(Native::streamRead);
  }

  /** Ends the sequence, which decides the rest of its states. The next push starts a new one. */
  public void finish() {
    run(Native::streamFinish);
  }

  /** Drops the sequence and all unread states. */
  public void reset() {
    run(Native::streamReset);
  }
}
