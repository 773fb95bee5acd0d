package org.libhmm.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.libhmm.Batch;
import org.libhmm.Docs;
import org.libhmm.Fit;
import org.libhmm.FitOptions;
import org.libhmm.Model;
import org.libhmm.Observations;
import org.libhmm.Parameter;
import org.libhmm.Shape;

public class SparkTest {
  private static SparkSession spark;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @BeforeClass
  public static void start() {
    spark =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", false).getOrCreate();
    spark.sparkContext().setLogLevel("OFF");
  }

  @AfterClass
  public static void stop() {
    spark.stop();
  }

  private static Model weather() {
    return Model.load(Docs.ROOT.resolve("models/examples/weather.json"));
  }

  private static Model gaussian() {
    return Model.builder(Shape.gaussian(2, 2, Shape.Covariance.FULL))
        .set(Parameter.TRANSITIONS, .9, .1, .2, .8)
        .set(Parameter.MEANS, 0, 0, 2, 3)
        .set(Parameter.COVARIANCES, 1, .5, .5, 1, 1, 0, 0, 2)
        .build();
  }

  private static JavaRDD<Observations> spread(List<Observations> sequences) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(sequences, 9);
  }

  @Test
  public void givesTheModelOfOneProcess() {
    for (Model start : List.of(weather(), gaussian())) {
      // Fewer sequences than partitions, so that some are empty.
      List<Observations> data =
          IntStream.range(0, 7)
              .mapToObj(seed -> start.sample(100 + seed, seed).observations())
              .collect(Collectors.toList());
      FitOptions options = new FitOptions().transitionPrior(.5).maxIterations(4).tolerance(-1);
      try (start;
          Fit local = start.toBuilder().fit(Batch.of(data), options);
          BaumWelch.Result spread = new BaumWelch(4, 0, options).fit(start, spread(data))) {
        assertFalse(spread.converged());
        for (Parameter parameter : Parameter.values()) {
          if (parameter.compareTo(Parameter.ALLOWED_START) < 0) {
            assertArrayEquals(local.model().get(parameter), spread.model().get(parameter), 1e-9);
          }
        }
      }
    }
  }

  @Test
  public void learnsFromAColumnAndRefusesNoData() {
    BaumWelch trainer = new BaumWelch(50, .01, new FitOptions());
    String rows = "SELECT * FROM VALUES (array('dry', 'wet', null)), (null) AS t(days)";
    try (Model start = weather();
        BaumWelch.Result fit = trainer.fit(start, spark.sql(rows), "days")) {
      assertTrue(fit.converged());
      assertEquals(start.forward(0, 2, -1), fit.history().get(0), 1e-12);
      assertThrows(IllegalArgumentException.class, () -> trainer.fit(start, spread(List.of())));
    }
  }

  @Test
  public void columnFunctionsWorkInSql() {
    try (Model weather = weather();
        Model gaussian = gaussian()) {
      spark.udf().register("words", HmmFunctions.segment(null, "蓝港云盘".getBytes(UTF_8)));
      spark.udf().register("tags", HmmFunctions.tag());
      spark.udf().register("days", HmmFunctions.decode(weather));
      spark.udf().register("fit", HmmFunctions.score(gaussian));
      Row row =
          spark
              .sql(
                  "SELECT words('打开 蓝港云盘'), words(null), tags('他在图书馆读书。')[2].tag,"
                      + " days(array(0, 1, 2)), fit(array(array(0.5, null), array(2, 3)))")
              .head();
      assertEquals(List.of("打开", "蓝港云盘"), row.getList(0));
      assertTrue(row.isNullAt(1));
      assertEquals("NOUN", row.getString(2));
      assertEquals(List.of(0, 1, 2), row.getList(3));
      double[] values = {.5, Double.NaN, 2, 3};
      assertEquals(gaussian.forward(Observations.of(values)), row.getDouble(4), 0);
      assertThrows(Exception.class, () -> spark.sql("SELECT days(array(0.5))").head());
      assertThrows(Exception.class, () -> spark.sql("SELECT fit(array(1, 2))").head());
    }
  }

  @Test
  public void aNumberThatNamesAnotherSymbolIsRefused() {
    String json =
        "{\"transitions\": [[1]], \"emissions\": {\"type\": \"categorical\","
            + " \"symbols\": [\"1\", \"2\"], \"probabilities\": [[0.25, 0.75]]}}";
    try (Model die = Model.load(json.getBytes(UTF_8))) {
      spark.udf().register("rolls", HmmFunctions.score(die));
      assertEquals(Math.log(.25), spark.sql("SELECT rolls(array('1'))").head().getDouble(0), 1e-12);
      assertThrows(Exception.class, () -> spark.sql("SELECT rolls(array(1))").head());
    }
  }

  @Test
  public void runsTheManualsExample() throws Exception {
    List<String> own = ManagementFactory.getRuntimeMXBean().getInputArguments();
    String[] options =
        Stream.concat(
                own.stream(), Stream.of("-Dspark.master=local[2]", "-Dspark.ui.enabled=false"))
            .toArray(String[]::new);
    String classPath = System.getProperty("java.class.path");
    Docs.runExamples("docs/spark.md", classPath, folder.getRoot().toPath(), options);
  }
}
