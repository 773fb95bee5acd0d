package org.libhmm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.libhmm.Fixtures.assertFails;

import java.util.ArrayList;
import java.util.List;
import org.junit.After;
import org.junit.Test;
import org.libhmm.HmmException.Status;

public class TrainingTest {
  private final Model truth = Fixtures.gaussian();
  private final Observations first = truth.sample(2000, 1).observations();
  private final Observations second = truth.sample(1000, 2).observations();
  private final Batch both = Batch.of(first, second);
  private final ModelBuilder blank = Model.builder(truth.shape());

  @After
  public void close() {
    truth.close();
  }

  @Test
  public void aFitFindsTheModelAndReports() {
    List<Double> fractions = new ArrayList<>();
    FitOptions options =
        new FitOptions().threads(2).onProgress((done, at, i) -> fractions.add(done));
    try (Fit fit = blank.fit(both, options)) {
      FitReport report = fit.report();
      assertTrue(report.converged());
      assertTrue(report.logLikelihood() > truth.forward(first) + truth.forward(second));
      assertEquals(
          fit.model().forward(first) + fit.model().forward(second), report.logLikelihood(), 1e-6);
      assertEquals(11, report.freeParameters());
      assertEquals(22 - 2 * report.logLikelihood(), report.aic(), 1e-6);
      assertEquals(11 * Math.log(3000) - 2 * report.logLikelihood(), report.bic(), 1e-6);
      assertEquals(0, report.starvedStates().length);
      assertTrue(fractions.get(fractions.size() - 1) > 0);
    }
  }

  @Test
  public void optionsReachTheLibrary() {
    FitOptions options = new FitOptions().maxIterations(3).tolerance(-1).freeze(Parameter.MEANS);
    try (Fit fit = truth.toBuilder().fit(both, options);
        Fit wide = blank.fit(both, new FitOptions().varianceFloor(.5))) {
      assertFalse(fit.report().converged());
      assertEquals(4, fit.report().history().length);
      assertArrayEquals(truth.get(Parameter.MEANS), fit.model().get(Parameter.MEANS), 0);
      assertTrue(wide.model().get(Parameter.COVARIANCES)[0] > 5);
    }
  }

  @Test
  public void countingUsesLabelsAndPriors() {
    ModelBuilder builder = Model.builder(Shape.categorical(2, 2));
    Batch batch = Batch.of(new int[] {0, 0, 1, 1});
    FitOptions priors = new FitOptions().startPrior(1).transitionPrior(2).emissionPrior(3);
    try (Model model = builder.count(batch.withLabels(new int[] {0, 0, 0, 1}), priors)) {
      assertEquals(2. / 3, model.get(Parameter.START)[0], 1e-12);
      assertEquals(4. / 7, model.get(Parameter.TRANSITIONS)[0], 1e-12);
      assertEquals(5. / 9, model.get(Parameter.EMISSIONS)[0], 1e-12);
    }
    assertThrows(IllegalArgumentException.class, () -> builder.count(batch.withLabels(new int[3])));
    assertThrows(HmmException.class, () -> builder.count(batch));
  }

  @Test
  public void statisticsInPartsMakeOneIteration() {
    FitOptions options = new FitOptions().maxIterations(1);
    try (Statistics one = Statistics.create(truth);
        Statistics other = Statistics.create(truth)) {
      one.add(Batch.of(first), options);
      other.add(Batch.of(second), options);
      try (Statistics sent = Statistics.load(truth, other.toBytes())) {
        one.merge(sent);
      }
      try (Model next = one.update(options);
          Fit fit = truth.toBuilder().fit(both, options)) {
        assertEquals(3000, one.steps());
        assertEquals(fit.report().history()[0], one.logLikelihood(), 1e-6);
        assertArrayEquals(fit.model().get(Parameter.MEANS), next.get(Parameter.MEANS), 1e-9);
      }
    }
  }

  @Test
  public void anInterruptCancels() {
    FitOptions options =
        new FitOptions().onProgress((f, o, i) -> Thread.currentThread().interrupt());
    assertFails(Status.CANCELLED, "", () -> blank.fit(both, options));
    assertTrue(Thread.interrupted());
  }

  @Test
  public void aListenersExceptionReachesTheCaller() {
    RuntimeException stop = new RuntimeException();
    FitOptions options =
        new FitOptions()
            .onProgress(
                (fraction, objective, iteration) -> {
                  throw stop;
                });
    assertSame(stop, assertThrows(RuntimeException.class, () -> blank.fit(both, options)));
  }

  @Test
  public void aListenerCannotChangeWhatIsInUse() {
    try (Statistics statistics = Statistics.create(truth)) {
      FitOptions options =
          new FitOptions().onProgress((f, o, i) -> statistics.add(both, new FitOptions()));
      assertThrows(IllegalStateException.class, () -> statistics.add(both, options));
      assertEquals(0, statistics.steps());
    }
  }
}
