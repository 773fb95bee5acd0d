package org.libhmm;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.util.Collections;
import org.junit.Test;

/** The binding repeats some of hmm.h's numbers. */
public class HeaderTest {
  private final String header;

  public HeaderTest() throws IOException {
    header = Docs.read("include/hmm/hmm.h");
  }

  private void check(String name, int value) {
    assertEquals(
        name,
        Collections.singletonList(String.valueOf(value)),
        Docs.findAll("\\b" + name + " = (\\d+)", header));
  }

  private void check(String prefix, Enum<?>[] constants, int first) {
    for (Enum<?> constant : constants) {
      check(prefix + constant, constant.ordinal() + first);
    }
  }

  @Test
  public void enumsAreInTheOrderOfTheirNumbers() {
    check("HMM_ERROR_", HmmException.Status.values(), 1);
    check("HMM_KIND_", Model.Kind.values(), 0);
    check("HMM_FORMAT_", Model.Format.values(), 0);
    check("HMM_", Shape.Family.values(), 0);
    check("HMM_COVARIANCE_", Shape.Covariance.values(), 0);
    check("HMM_", Parameter.values(), 0);
    check("HMM_TABLE_", Inference.Table.values(), 0);
    check("HMM_FIT_", FitOptions.Method.values(), 0);
    check("HMM_MODE_", Mode.values(), 0);
    check("HMM_TOKEN_", Tokens.Kind.values(), 0);
    check("HMM_SOURCE_", Corpus.Format.values(), 0);
    check("HMM_SOURCE_", Corpus.Flag.values(), 1);
    check("HMM_TRAIN_", TrainOptions.Method.values(), 0);
    check("HMM_TEXT_WINDOW", TokenSource.WINDOW);
  }

  @Test
  public void everyStatusHasAConstant() {
    assertEquals(
        HmmException.Status.values().length, Docs.findAll("(HMM_ERROR_\\w+) = ", header).size());
  }

  @Test
  public void theJarHasTheLibrarysVersion() throws IOException {
    String pom = Docs.read("bindings/java/pom.xml");
    assertEquals(Hmm.version(), Docs.findAll("<version>(.*?)<", pom).get(0));
  }
}
