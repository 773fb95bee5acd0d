package org.libhmm.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.functions;
import org.apache.spark.storage.StorageLevel;
import org.libhmm.Batch;
import org.libhmm.FitOptions;
import org.libhmm.Model;
import org.libhmm.Observations;
import org.libhmm.Statistics;
import scala.collection.Seq;

/**
 * Baum-Welch over a cluster: each partition gathers statistics, and a tree of tasks merges them.
 */
public final class BaumWelch {
  /** Enough for the library to run many short sequences at once, and little memory. */
  private static final int VALUES_IN_A_BATCH = 1 << 20;

  /** The learned model, and how the fit went. Closing this closes the model. */
  public static final class Result implements AutoCloseable {
    private final Model model;
    private final List<Double> history;
    private final boolean converged;

    private Result(Model model, List<Double> history, boolean converged) {
      this.model = model;
      this.history = List.copyOf(history);
      this.converged = converged;
    }

    /** Returns the model. */
    public Model model() {
      return model;
    }

    /** Returns the log-likelihood before each iteration's update. */
    public List<Double> history() {
      return history;
    }

    /** Returns false if the limit on iterations ended the fit. */
    public boolean converged() {
      return converged;
    }

    @Override
    public void close() {
      model.close();
    }
  }

  private final int maxIterations;
  private final double tolerance;
  private final FitOptions options;

  /**
   * Sets up a fit.
   *
   * @param tolerance stops once the log-likelihood moves by less than this for each step
   * @param options gives the method, priors, floor, frozen arrays and each task's threads
   */
  public BaumWelch(int maxIterations, double tolerance, FitOptions options) {
    if (maxIterations < 1) {
      throw new IllegalArgumentException("maxIterations must be at least 1");
    }
    this.maxIterations = maxIterations;
    this.tolerance = tolerance;
    this.options = options;
  }

  /** Learns from a column of sequences, as {@link HmmFunctions} reads them. Nulls are skipped. */
  public Result fit(Model start, Dataset<?> data, String column) {
    Broadcast<Shipped> shipped =
        new Shipped(start, null, null).broadcast(data.sparkSession().sparkContext());
    JavaRDD<Observations> sequences =
        data.where(functions.col(column).isNotNull())
            .select(column)
            .toJavaRDD()
            .map(row -> Sequences.read(row.<Seq<?>>getAs(0), shipped.value().model()))
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      return fit(start, sequences);
    } finally {
      sequences.unpersist(false);
    }
  }

  /** Learns from sequences, which are read once in each iteration. {@code start} stays open. */
  public Result fit(Model start, JavaRDD<Observations> sequences) {
    List<Double> history = new ArrayList<>();
    Model model = start;
    boolean converged = false;
    while (!converged && history.size() < maxIterations) {
      Model previous = model;
      try (Statistics all = Statistics.load(previous, gather(previous, sequences, options))) {
        double before = history.isEmpty() ? Double.NaN : history.get(history.size() - 1);
        converged = Math.abs(all.logLikelihood() - before) < tolerance * all.steps();
        history.add(all.logLikelihood());
        model = all.update(options);
      } finally {
        if (previous != start) {
          previous.close();
        }
      }
    }
    return new Result(model, history, converged);
  }

  private static byte[] gather(Model model, JavaRDD<Observations> sequences, FitOptions options) {
    Broadcast<Shipped> shipped = new Shipped(model, null, null).broadcast(sequences.context());
    Function2<byte[], byte[], byte[]> merge = (a, b) -> merge(shipped.value().model(), a, b);
    try {
      byte[] all =
          sequences
              .mapPartitions(
                  part -> List.of(add(shipped.value().model(), part, options)).iterator())
              .treeAggregate(new byte[0], merge, merge);
      if (all.length == 0) {
        throw new IllegalArgumentException("there are no sequences to learn from");
      }
      return all;
    } finally {
      shipped.unpersist(false);
    }
  }

  /** Returns a partition's statistics. No bytes stand for no data. */
  private static byte[] add(Model model, Iterator<Observations> sequences, FitOptions options) {
    try (Statistics statistics = Statistics.create(model)) {
      while (sequences.hasNext()) {
        List<Observations> batch = new ArrayList<>();
        long values = 0;
        while (values < VALUES_IN_A_BATCH && sequences.hasNext()) {
          Observations sequence = sequences.next();
          batch.add(sequence);
          values += sequence.length() + 1;
        }
        statistics.add(Batch.of(batch), options);
      }
      return statistics.steps() == 0 ? new byte[0] : statistics.toBytes();
    }
  }

  private static byte[] merge(Model model, byte[] first, byte[] second) {
    if (first.length == 0 || second.length == 0) {
      return first.length == 0 ? second : first;
    }
    try (Statistics sum = Statistics.load(model, first);
        Statistics other = Statistics.load(model, second)) {
      sum.merge(other);
      return sum.toBytes();
    }
  }
}
