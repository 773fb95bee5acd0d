package org.libhmm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.libhmm.Fixtures.assertFails;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.After;
import org.junit.Test;
import org.libhmm.HmmException.Status;

public class InferenceTest {
  private static final double CLOSE = 1e-12;
  private static final int[] SYMBOLS = {0, 1, 0};
  private static final Observations SEEN = Observations.of(SYMBOLS);
  private static final double LIKELIHOOD = 0.130218;

  private final Model boxes = Fixtures.boxes();

  @After
  public void close() {
    boxes.close();
  }

  private static double joint(int... path) {
    double product = Fixtures.START[path[0]];
    for (int step = 0; step < path.length; step++) {
      product *= step == 0 ? 1 : Fixtures.TRANSITIONS[path[step - 1]][path[step]];
      product *= Fixtures.EMISSIONS[path[step]][SYMBOLS[step]];
    }
    return product;
  }

  @Test
  public void givesThePublishedResults() {
    assertArrayEquals(new int[] {2, 2, 2}, boxes.viterbi(SYMBOLS).states());
    assertEquals(Math.log(0.0147), boxes.viterbi(SEEN).logProbability(), CLOSE);
    assertEquals(Math.log(LIKELIHOOD), boxes.forward(SYMBOLS), CLOSE);
    assertEquals(Math.log(0.0147), boxes.table(Inference.Table.VITERBI, SEEN)[8], CLOSE);
    assertEquals(Math.log(.4 * .5 * .5), boxes.pathLogProbability(2, 2, 2), CLOSE);
    assertArrayEquals(new double[] {1. / 3, 1. / 3, 1. / 3}, boxes.stationary(), 1e-9);
  }

  @Test
  public void agreesWithASumOverAllPaths() {
    List<StatePath> all = boxes.bestPaths(SEEN, 100);
    assertEquals(27, all.size());
    double[] states = new double[9];
    double[] pairs = new double[18];
    for (StatePath found : all) {
      int[] path = found.states();
      assertEquals(Math.log(joint(path)), found.logProbability(), CLOSE);
      assertEquals(Math.log(joint(path)), boxes.pathLogProbability(path, SEEN), CLOSE);
      for (int step = 0; step < 3; step++) {
        states[step * 3 + path[step]] += joint(path) / LIKELIHOOD;
      }
      pairs[path[0] * 3 + path[1]] += joint(path) / LIKELIHOOD;
      pairs[9 + path[1] * 3 + path[2]] += joint(path) / LIKELIHOOD;
    }
    assertArrayEquals(states, boxes.posteriors(SEEN).values(), CLOSE);
    assertEquals(states[5], boxes.posteriors(SEEN).get(1, 2), CLOSE);
    assertArrayEquals(pairs, boxes.pairPosteriors(SEEN), CLOSE);
    assertArrayEquals(new int[] {2, 1, 2}, boxes.posteriorDecode(SEEN));
    int[][] drawn = boxes.samplePaths(SEEN, 20000, 1);
    assertEquals(states[5], Arrays.stream(drawn).filter(path -> path[1] == 2).count() / 2e4, .02);
  }

  @Test
  public void aBatchEqualsItsSequences() {
    int[][] sequences = {SYMBOLS, {}, boxes.sample(5000, 1).observations().ints(), {1, -1}};
    Batch batch = Batch.of(sequences);
    for (int i = 0; i < sequences.length; i++) {
      Observations one = Observations.of(sequences[i]);
      assertArrayEquals(boxes.viterbi(one).states(), boxes.viterbi(batch).get(i).states());
      assertEquals(boxes.forward(one), boxes.forward(batch)[i], 1e-8);
      assertArrayEquals(
          boxes.posteriors(one).values(), boxes.posteriors(batch).get(i).values(), 1e-9);
    }
    assertEquals(0, boxes.viterbi(Batch.of(new int[0][])).size());
  }

  @Test
  public void everyTypeOfDataGivesTheSamePath() {
    int[] path = {0, 1, 1};
    double[][] rows = {{0, 1}, {8, Double.NaN}, {7, 9}};
    try (Model model = Fixtures.gaussian()) {
      for (Observations seen :
          Arrays.asList(
              Observations.of(rows),
              Observations.of(new double[] {0, 1, 8, Double.NaN, 7, 9}),
              Observations.of(new float[] {0, 1, 8, Float.NaN, 7, 9}),
              Observations.scores(new double[] {0, -9, -9, 0, -9, 0}),
              Observations.scores(new float[] {0, -9, -9, 0, -9, 0}))) {
        assertArrayEquals(path, model.viterbi(seen).states());
        assertArrayEquals(path, model.viterbi(Batch.of(seen, seen)).get(1).states());
      }
      Sample sample = model.sample(500, 7);
      assertArrayEquals(sample.states(), model.viterbi(sample.observations()).states());
    }
  }

  @Test
  public void dataOfTheWrongSizeIsRefused() {
    Observations odd = Observations.of(new double[3]);
    Observations wide = Observations.of(new double[1][4]);
    try (Model model = Fixtures.gaussian()) {
      assertThrows(IllegalArgumentException.class, () -> model.viterbi(odd));
      assertThrows(IllegalArgumentException.class, () -> model.viterbi(wide));
      assertThrows(IllegalArgumentException.class, () -> model.forward(Batch.of(odd, odd)));
      assertThrows(IllegalArgumentException.class, () -> model.forward(Batch.of(wide)));
    }
    assertThrows(IllegalArgumentException.class, () -> Batch.of(odd, SEEN));
    assertThrows(IllegalArgumentException.class, () -> boxes.pathLogProbability(new int[9], SEEN));
    assertThrows(IllegalArgumentException.class, () -> boxes.bestPaths(SEEN, -1));
    assertFails(Status.LIMIT, "", () -> boxes.bestPaths(SEEN, Integer.MAX_VALUE));
    assertFails(Status.DATA, "7", () -> boxes.viterbi(0, 7));
  }

  @Test
  public void anImpossibleSequenceSparesItsBatch() {
    double[][] identity = {{1, 0}, {0, 1}};
    try (Model model = Model.categorical(null, identity, identity)) {
      assertEquals(Double.NEGATIVE_INFINITY, model.forward(0, 1), 0);
      assertFails(Status.IMPOSSIBLE, "step", () -> model.viterbi(0, 1));
      List<StatePath> paths = model.viterbi(Batch.of(new int[] {0, 1}, new int[] {1, 1}));
      assertEquals("[[-1, -1] -Infinity, [1, 1] " + Math.log(.5) + "]", paths.toString());
    }
  }

  @Test
  public void aSampleEndsWhereTheModelStops() {
    ModelBuilder builder = Model.builder(Shape.poisson(1, 2)).set(Parameter.RATES, 3, 4);
    try (Model model = builder.set(Parameter.TRANSITIONS, .5).set(Parameter.END, .5).build()) {
      Sample sample = model.sample(1000, 3);
      assertTrue(sample.states().length < 100);
      assertEquals(2 * sample.states().length, sample.observations().ints().length);
    }
  }

  @Test
  public void aStreamEqualsOneCall() {
    int[] symbols = boxes.sample(3000, 2).observations().ints();
    try (OnlineInference exact = OnlineInference.exact(boxes);
        OnlineInference late = OnlineInference.fixedLag(boxes, 2);
        OnlineInference filter = OnlineInference.filtering(boxes)) {
      exact.push(Observations.of(Arrays.copyOf(symbols, 1000)));
      IntStream early = Arrays.stream(exact.read());
      exact.push(Observations.of(Arrays.copyOfRange(symbols, 1000, 3000)));
      exact.finish();
      int[] states = IntStream.concat(early, Arrays.stream(exact.read())).toArray();
      assertEquals(
          boxes.viterbi(symbols).logProbability(),
          boxes.pathLogProbability(states, Observations.of(symbols)),
          1e-8);
      late.push(Observations.of(symbols));
      assertTrue(late.read().length >= 2998);
      late.push(Observations.of(symbols));
      late.reset();
      assertEquals(0, late.read().length);
      filter.push(Observations.of(symbols));
      filter.reset();
      filter.push(SEEN);
      assertEquals(Math.log(LIKELIHOOD), filter.logLikelihood(), CLOSE);
      assertEquals(boxes.posteriors(SEEN).get(2, 1), filter.predict(0)[1], CLOSE);
      assertArrayEquals(boxes.stationary(), filter.predict(500), 1e-9);
    }
  }
}
