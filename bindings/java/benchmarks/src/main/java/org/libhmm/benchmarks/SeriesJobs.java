package org.libhmm.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.libhmm.Batch;
import org.libhmm.FitOptions;
import org.libhmm.Handle;
import org.libhmm.Inference;
import org.libhmm.Model;
import org.libhmm.Observations;
import org.libhmm.OnlineInference;
import org.libhmm.Shape;

/** The jobs on a model and a sequence drawn from it. */
final class SeriesJobs {
  private static final int PATHS = 4;
  private static final int BATCH_ITEM = 10;

  private final Model model;
  private final ByteBuffer values;
  private final int[] states;

  SeriesJobs(Path input, Model model) throws IOException {
    this.model = model;
    values = read(input + ".values");
    ByteBuffer path = read(input + ".states");
    states = new int[path.capacity() / Integer.BYTES];
    path.asIntBuffer().get(states);
  }

  static double discard(Handle handle) {
    handle.close();
    return 0;
  }

  Runner.Job named(String operation) {
    Observations seen = steps(0, states.length);
    Batch batch = Batch.of(pieces(BATCH_ITEM));
    Batch whole = Batch.of(seen);
    Batch labelled = whole.withLabels(states);
    FitOptions options = new FitOptions().tolerance(-1).maxIterations(5);
    return switch (operation) {
      case "viterbi" -> () -> model.viterbi(seen).logProbability();
      case "forward" -> () -> model.forward(seen);
      case "posteriors" -> () -> model.posteriors(seen).logLikelihood();
      case "viterbi-batch" -> () -> model.viterbi(batch).get(0).logProbability();
      case "forward-batch" -> () -> model.forward(batch)[0];
      case "posteriors-batch" -> () -> model.posteriors(batch).get(0).logLikelihood();
      case "pair-posteriors" -> () -> model.pairPosteriors(seen)[0];
      case "posterior-decode" -> () -> model.posteriorDecode(seen)[0];
      case "best-paths" -> () -> model.bestPaths(seen, PATHS).get(0).logProbability();
      case "sample-paths" -> () -> model.samplePaths(seen, PATHS, 1)[0][0];
      case "path-probability" -> () -> model.pathLogProbability(states, seen);
      case "table" -> () -> model.table(Inference.Table.FORWARD, seen)[0];
      case "sample" -> () -> model.sample(states.length, 1).states()[0];
      case "stream" -> streaming(pieces(1));
      case "fit" -> () -> discard(model.toBuilder().fit(whole, options).model());
      case "count" -> () -> discard(model.toBuilder().count(labelled, options));
      default -> throw new IllegalArgumentException(operation);
    };
  }

  private Runner.Job streaming(List<Observations> steps) {
    return () -> {
      try (OnlineInference stream = OnlineInference.exact(model)) {
        steps.forEach(stream::push);
        stream.finish();
        return stream.read().length;
      }
    };
  }

  private List<Observations> pieces(int length) {
    return IntStream.range(0, states.length / length)
        .mapToObj(piece -> steps(piece * length, length))
        .toList();
  }

  private Observations steps(int first, int count) {
    int features = model.shape().features();
    if (model.shape().family().compareTo(Shape.Family.POISSON) <= 0) {
      int[] ints = new int[count * features];
      values.asIntBuffer().get(first * features, ints);
      return Observations.of(ints);
    }
    double[] doubles = new double[count * features];
    values.asDoubleBuffer().get(first * features, doubles);
    return Observations.of(doubles);
  }

  private static ByteBuffer read(String file) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(Path.of(file))).order(ByteOrder.nativeOrder());
  }
}
