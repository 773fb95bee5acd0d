package org.libhmm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The questions that a general {@link Model} answers.
 *
 * <p>Where no path can produce a sequence, the methods that only score give -infinity, and the
 * others throw {@link HmmException.Status#IMPOSSIBLE} with the first impossible step. In a batch
 * such a sequence gets -infinity, states of -1 and posteriors of 0, and the others are complete.
 * Ties go to the lowest state.
 */
public abstract class Inference extends Handle {
  /** The tables of the textbook algorithms. */
  public enum Table {
    /** The best path to a state at a step, with the observations up to it. */
    VITERBI,
    /** P(observations up to a step, state at that step). */
    FORWARD,
    /** P(observations after a step, and the stop if any | state at that step). */
    BACKWARD
  }

  private Shape shape;

  Inference(long model) {
    super(model, Native::modelFree);
  }

  /** Returns the family and the sizes. */
  public final Shape shape() {
    Shape known = shape;
    if (known == null) {
      known = call(Shape::of);
      shape = known;
    }
    return known;
  }

  /** Finds the most likely path through symbols. */
  public final StatePath viterbi(int... symbols) {
    return viterbi(Observations.of(symbols));
  }

  /** Finds the most likely path. */
  public final StatePath viterbi(Observations seen) {
    int[] path = new int[seen.steps(shape())];
    long cells = cells(path.length);
    double score = call(model -> Native.viterbi(model, seen.type, seen.values, cells, path));
    return new StatePath(path, score);
  }

  /** Finds each sequence's most likely path. */
  public final List<StatePath> viterbi(Batch batch) {
    long[] offsets = batch.offsets(shape());
    int[] paths = new int[(int) offsets[batch.size()]];
    double[] scores = new double[batch.size()];
    Observations seen = batch.data;
    long cells = cells(paths.length);
    run(model -> Native.viterbiBatch(model, seen.type, seen.values, offsets, cells, paths, scores));
    List<StatePath> all = new ArrayList<>(scores.length);
    for (int i = 0; i < scores.length; i++) {
      int[] path = Arrays.copyOfRange(paths, (int) offsets[i], (int) offsets[i + 1]);
      all.add(new StatePath(path, scores[i]));
    }
    return all;
  }

  /** Returns log P(symbols). */
  public final double forward(int... symbols) {
    return forward(Observations.of(symbols));
  }

  /** Returns log P(observations). */
  public final double forward(Observations seen) {
    int steps = seen.steps(shape());
    return call(model -> Native.forward(model, seen.type, seen.values, steps));
  }

  /** Returns log P(observations) for each sequence. */
  public final double[] forward(Batch batch) {
    long[] offsets = batch.offsets(shape());
    double[] scores = new double[batch.size()];
    run(model -> Native.forwardBatch(model, batch.data.type, batch.data.values, offsets, scores));
    return scores;
  }

  /** Runs forward-backward. */
  public final Posteriors posteriors(Observations seen) {
    int steps = seen.steps(shape());
    double[] values = rows(steps);
    double score = call(model -> Native.posteriors(model, seen.type, seen.values, steps, values));
    return new Posteriors(values, shape().states(), score);
  }

  /** Runs forward-backward on each sequence. */
  public final List<Posteriors> posteriors(Batch batch) {
    long[] offsets = batch.offsets(shape());
    double[] values = rows(offsets[batch.size()]);
    double[] scores = new double[batch.size()];
    Observations seen = batch.data;
    run(model -> Native.posteriorsBatch(model, seen.type, seen.values, offsets, values, scores));
    List<Posteriors> all = new ArrayList<>(scores.length);
    for (int i = 0; i < scores.length; i++) {
      int start = (int) cells(offsets[i]);
      double[] own = Arrays.copyOfRange(values, start, (int) cells(offsets[i + 1]));
      all.add(new Posteriors(own, shape().states(), scores[i]));
    }
    return all;
  }

  /** Returns P(state i at t, state j at t + 1 | observations): (steps - 1) x N x N values. */
  public final double[] pairPosteriors(Observations seen) {
    int steps = seen.steps(shape());
    double[] values = rows(cells(Math.max(steps - 1, 0)));
    run(model -> Native.pairPosteriors(model, seen.type, seen.values, steps, values));
    return values;
  }

  /** Finds, of the possible paths, the one with the most states right on average. */
  public final int[] posteriorDecode(Observations seen) {
    int[] path = new int[seen.steps(shape())];
    run(model -> Native.posteriorDecode(model, seen.type, seen.values, cells(path.length), path));
    return path;
  }

  /** Finds up to {@code wanted} paths, best first. */
  public final List<StatePath> bestPaths(Observations seen, int wanted) {
    int steps = seen.steps(shape());
    int[] paths = paths(Checks.atLeast(0, wanted, "wanted"), steps);
    double[] scores = new double[wanted];
    int found =
        call(model -> Native.bestPaths(model, seen.type, seen.values, steps, paths, scores));
    List<StatePath> all = new ArrayList<>(found);
    for (int i = 0; i < found; i++) {
      all.add(new StatePath(Arrays.copyOfRange(paths, i * steps, (i + 1) * steps), scores[i]));
    }
    return all;
  }

  /** Returns log P(path), whatever is observed. */
  public final double pathLogProbability(int... path) {
    Objects.requireNonNull(path);
    return call(model -> Native.pathLogProbability(model, 0, null, path));
  }

  /** Returns log P(path, observations). */
  public final double pathLogProbability(int[] path, Observations seen) {
    int steps = seen.steps(shape());
    if (path.length != steps) {
      throw new IllegalArgumentException(
          "the path has " + path.length + " states for " + steps + " steps");
    }
    return call(model -> Native.pathLogProbability(model, seen.type, seen.values, path));
  }

  /** Returns a whole table, as steps x N logarithms. */
  public final double[] table(Table kind, Observations seen) {
    int steps = seen.steps(shape());
    double[] values = rows(steps);
    run(model -> Native.table(model, kind.ordinal(), seen.type, seen.values, steps, values));
    return values;
  }

  /** Draws a sequence, which is shorter than asked if the model stops. A seed repeats its draw. */
  public final Sample sample(int steps, long seed) {
    Shape.Family family = shape().family();
    int features = shape().features();
    int[] states = new int[Checks.atLeast(0, steps, "steps")];
    int length = Checks.arrayLength((long) steps * features);
    boolean whole = family == Shape.Family.CATEGORICAL || family == Shape.Family.POISSON;
    int[] ints = whole ? new int[length] : null;
    double[] doubles = whole || family == Shape.Family.EXTERNAL_SCORES ? null : new double[length];
    int drawn = call(model -> Native.sample(model, seed, features, states, ints, doubles));
    Observations seen = null;
    if (ints != null) {
      seen = Observations.of(Arrays.copyOf(ints, drawn * features));
    } else if (doubles != null) {
      seen = Observations.of(Arrays.copyOf(doubles, drawn * features));
    }
    return new Sample(Arrays.copyOf(states, drawn), seen);
  }

  /** Draws {@code count} paths from P(path | observations). */
  public final int[][] samplePaths(Observations seen, int count, long seed) {
    int steps = seen.steps(shape());
    int[] paths = paths(Checks.atLeast(0, count, "count"), steps);
    run(model -> Native.samplePaths(model, seen.type, seen.values, steps, seed, count, paths));
    int[][] all = new int[count][];
    for (int i = 0; i < count; i++) {
      all[i] = Arrays.copyOfRange(paths, i * steps, (i + 1) * steps);
    }
    return all;
  }

  /** Returns the long-run share of time in each state. A chain that stops starts again. */
  public final double[] stationary() {
    double[] distribution = rows(1);
    run(model -> Native.stationary(model, distribution));
    return distribution;
  }

  private long cells(long steps) {
    return steps * shape().states();
  }

  private double[] rows(long count) {
    return new double[Checks.arrayLength(cells(count))];
  }

  private static int[] paths(int count, int steps) {
    return new int[Checks.arrayLength((long) count * steps)];
  }
}
