package org.libhmm.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the C program in the first argument, then {@link Timings}, and prints the tables. */
public final class Speed {
  /** The median nanoseconds of each operation, by its name and parameters. */
  private final Map<String, Double> times = new HashMap<>();

  private Speed() {}

  public static void main(String[] arguments) throws Exception {
    Speed speed = new Speed();
    speed.timeC(Path.of(arguments[0]));
    speed.timeJava();
    speed.print();
  }

  private void timeC(Path program) throws IOException, InterruptedException {
    for (String kind : List.of("paragraphs", "queries")) {
      Path file = program.resolveSibling(kind + ".utf16");
      Files.writeString(file, String.join("\n", Workload.texts(kind)), UTF_16LE);
      timeC(kind, program.toString(), "segment", file.toString());
    }
    timeC("viterbi", program.toString(), "viterbi", System.getProperty("weather"));
  }

  private void timeC(String name, String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(output);
    }
    times.put("C " + name, Double.parseDouble(output));
  }

  private void timeJava() throws RunnerException {
    Options options =
        new OptionsBuilder()
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(3)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(300))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    for (RunResult result : new Runner(options).run()) {
      BenchmarkParams run = result.getParams();
      StringBuilder key = new StringBuilder(run.getBenchmark().replaceAll(".*\\.", ""));
      for (String parameter : List.of("name", "kind")) {
        key.append(run.getParam(parameter) == null ? "" : " " + run.getParam(parameter));
      }
      times.put(key.toString(), result.getPrimaryResult().getStatistics().getPercentile(50));
    }
  }

  private void print() {
    System.out.println("| Call | Paragraphs, MB/s | x smartcn | Query, ns | x smartcn |");
    System.out.println("|---|---|---|---|---|");
    printRow("C: `hmm_segment`", "C");
    printRow("`Segmenter.tokenize`", "segment");
    for (String name : List.of("WORDS", "INDEX", "QUERY", "smartcn")) {
      printRow("Lucene tokenizer: " + name, "tokenize " + name);
    }
    System.out.printf(
        "%nThe binding keeps %.0f%% of the C API's throughput on paragraphs.%n",
        100 * times.get("C paragraphs") / times.get("segment paragraphs"));
    System.out.printf(
        "Viterbi on 10 steps and 3 states takes %.0f ns from C and %.0f ns from Java.%n%n",
        times.get("C viterbi"), times.get("viterbi"));
    System.out.println("| Analyzer | Whole index, ms |\n|---|---|");
    for (String name : List.of("WORDS", "INDEX", "smartcn", "cjk")) {
      System.out.printf("| %s | %.0f |%n", name, times.get("index " + name) / 1e6);
    }
  }

  private void printRow(String label, String key) {
    double paragraphs = times.get(key + " paragraphs");
    double queries = times.get(key + " queries");
    System.out.printf(
        "| %s | %.1f | %.1f | %.0f | %.1f |%n",
        label,
        String.join("", Workload.texts("paragraphs")).getBytes(UTF_8).length * 1e3 / paragraphs,
        times.get("tokenize smartcn paragraphs") / paragraphs,
        queries / Workload.texts("queries").size(),
        times.get("tokenize smartcn queries") / queries);
  }
}
