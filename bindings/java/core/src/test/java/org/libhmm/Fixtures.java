package org.libhmm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.function.ThrowingRunnable;

final class Fixtures {
  static final double[] START = {.2, .4, .4};
  static final double[][] TRANSITIONS = {{.5, .2, .3}, {.3, .5, .2}, {.2, .3, .5}};
  static final double[][] EMISSIONS = {{.5, .5}, {.4, .6}, {.7, .3}};

  private Fixtures() {}

  /** Li Hang's three boxes of red and white balls. */
  static Model boxes() {
    return Model.categorical(START, TRANSITIONS, EMISSIONS);
  }

  static Model gaussian() {
    return Model.builder(Shape.gaussian(2, 2, Shape.Covariance.DIAGONAL))
        .set(Parameter.TRANSITIONS, .9, .1, .2, .8)
        .set(Parameter.MEANS, 0, 0, 8, 8)
        .set(Parameter.COVARIANCES, 1, 1, 1, 1)
        .build();
  }

  static void assertFails(HmmException.Status status, String part, ThrowingRunnable call) {
    HmmException failure = assertThrows(HmmException.class, call);
    assertEquals(failure.getMessage(), status, failure.status());
    assertTrue(failure.getMessage(), failure.getMessage().contains(part));
  }
}
