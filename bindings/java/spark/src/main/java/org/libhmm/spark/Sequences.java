package org.libhmm.spark;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.libhmm.Model;
import org.libhmm.Observations;
import org.libhmm.Shape;
import scala.collection.Iterator;
import scala.collection.Seq;

/** Reads the value of an array column as one sequence. */
final class Sequences {
  private static final Map<Model, Set<String>> MISLEADING =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Sequences() {}

  /** Takes symbol names, numbers, or an array of numbers for each step. A null item is missing. */
  static Observations read(Seq<?> steps, Model model) {
    Object[] items = toArray(steps);
    Shape shape = model.shape();
    if (shape.family() == Shape.Family.CATEGORICAL) {
      return Observations.of(symbols(items, model));
    }
    boolean scores = shape.family() == Shape.Family.EXTERNAL_SCORES;
    int width = scores ? shape.states() : shape.features();
    double[] values = new double[Math.multiplyExact(items.length, width)];
    Arrays.fill(values, Double.NaN);
    for (int step = 0; step < items.length; step++) {
      if (items[step] != null) {
        readStep(items[step], step, width, values);
      }
    }
    return scores ? Observations.scores(values) : Observations.of(values);
  }

  private static void readStep(Object item, int step, int width, double[] values) {
    Object[] row = item instanceof Seq ? toArray((Seq<?>) item) : new Object[] {item};
    if (row.length != width) {
      throw new IllegalArgumentException(
          "step " + step + " has " + row.length + " values, but the model takes " + width);
    }
    for (int i = 0; i < width; i++) {
      if (row[i] != null) {
        values[step * width + i] = number(row[i]);
      }
    }
  }

  private static int[] symbols(Object[] items, Model model) {
    String[] names = Arrays.stream(items).filter(String.class::isInstance).toArray(String[]::new);
    int[] encoded = names.length == 0 ? null : model.encode(names);
    int[] symbols = new int[items.length];
    Set<String> misleading = MISLEADING.computeIfAbsent(model, Sequences::misleadingNames);
    int named = 0;
    for (int step = 0; step < items.length; step++) {
      Object item = items[step];
      if (item == null) {
        symbols[step] = Observations.MISSING;
      } else if (item instanceof String) {
        symbols[step] = encoded[named++];
      } else {
        symbols[step] = (int) number(item);
        if (symbols[step] != number(item)) {
          throw new IllegalArgumentException("step " + step + " is " + item + ", not a symbol");
        }
        if (!misleading.isEmpty() && misleading.contains(Integer.toString(symbols[step]))) {
          throw new IllegalArgumentException(
              item + " is the number of one symbol and the name of another; pass names as strings");
        }
      }
    }
    return symbols;
  }

  /** The names that are whole numbers, but not their own symbol's, as on a die. */
  private static Set<String> misleadingNames(Model model) {
    List<String> names = model.symbolNames();
    return IntStream.range(0, names.size())
        .filter(symbol -> !names.get(symbol).equals(Integer.toString(symbol)))
        .mapToObj(names::get)
        .filter(name -> Character.isDigit(name.charAt(0)))
        .collect(Collectors.toSet());
  }

  private static double number(Object item) {
    if (!(item instanceof Number)) {
      throw new IllegalArgumentException("the model takes numbers, not " + item);
    }
    return ((Number) item).doubleValue();
  }

  private static Object[] toArray(Seq<?> sequence) {
    Object[] items = new Object[sequence.size()];
    Iterator<?> iterator = sequence.iterator();
    Arrays.setAll(items, i -> iterator.next());
    return items;
  }
}
