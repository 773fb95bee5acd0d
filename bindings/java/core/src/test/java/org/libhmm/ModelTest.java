package org.libhmm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.libhmm.Fixtures.assertFails;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.libhmm.HmmException.Status;

public class ModelTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void bothFormatsSurviveFilesAndMemory() throws IOException {
    Path file = folder.getRoot().toPath().resolve("model");
    for (Model.Format format : Model.Format.values()) {
      try (Model model = Fixtures.gaussian()) {
        model.save(file, format);
        assertArrayEquals(Files.readAllBytes(file), model.toBytes(format));
        try (Model loaded = Model.load(file);
            Model streamed = Model.load(new ByteArrayInputStream(model.toBytes(format)))) {
          assertEquals(Shape.gaussian(2, 2, Shape.Covariance.DIAGONAL), loaded.shape());
          assertArrayEquals(new double[] {0, 0, 8, 8}, loaded.get(Parameter.MEANS), 0);
          assertEquals(model.info().fingerprint(), streamed.info().fingerprint());
        }
      }
    }
  }

  @Test
  public void namesOutsideTheBasicPlaneSurvive() {
    try (Model plain = Fixtures.boxes();
        Model model = plain.toBuilder().stateNames("甲", "𠮷", "c").symbolNames("红", "😀").build();
        Model named = model.withName("盒😀", null);
        Model copy = model.toBuilder().build()) {
      assertEquals(0, plain.stateNames().size());
      assertEquals(Arrays.asList("甲", "𠮷", "c"), copy.stateNames());
      assertEquals(plain.forward(1, 0, 1), copy.forward(copy.encode("😀", "红", "😀")), 1e-12);
      assertEquals("盒😀", named.info().name());
      assertEquals("", named.info().notice());
      assertFails(Status.DATA, "𠀀", () -> model.encode("𠀀"));
    }
  }

  @Test
  public void refusalsCarryTheirCause() {
    double[][] transitions = {{.7, .2, .1}, {.3, .5, .2}, {.4, .2, .8}};
    assertFails(
        Status.MODEL, "1.4", () -> Model.categorical(null, transitions, Fixtures.EMISSIONS));
    assertFails(Status.IO, "absent", () -> Model.load(folder.getRoot().toPath().resolve("absent")));
    assertFails(Status.FORMAT, "", () -> Model.load(new byte[0]));
    assertFails(Status.LIMIT, "", () -> Model.builder(Shape.categorical(1 << 20, 2)).build());
    double[][] ragged = {{.5, .5}, {1}};
    assertThrows(IllegalArgumentException.class, () -> Model.categorical(null, ragged, ragged));
    try (Model segmenter = Model.builtin(Model.Kind.SEGMENTER)) {
      assertEquals(Model.Kind.SEGMENTER, segmenter.info().kind());
      assertEquals("context", segmenter.info().method());
      assertFails(Status.UNSUPPORTED, "", () -> segmenter.viterbi(0));
      assertThrows(IllegalArgumentException.class, () -> segmenter.withName("a\0b", null));
    }
  }
}
