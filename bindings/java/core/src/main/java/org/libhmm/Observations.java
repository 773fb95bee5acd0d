package org.libhmm;

import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.reflect.Array;

/**
 * One sequence: D values for each step, or N scores. A flat array holds the steps end to end, and
 * is wrapped, not copied. A missing value is {@link #MISSING} among integers and NaN among reals.
 */
public final class Observations implements Serializable {
  /** A symbol, count or label that is not known. */
  public static final int MISSING = -1;

  private static final long serialVersionUID = 1;
  private static final int INT32 = 0;
  private static final int FLOAT32 = 1;
  private static final int FLOAT64 = 2;
  private static final int SCORES_FLOAT32 = 3;
  private static final int SCORES_FLOAT64 = 4;

  /** The width of a flat array's steps, which the model decides. */
  static final int ANY_WIDTH = -1;

  final int type;
  final Serializable values;
  final int length;
  final int width;

  Observations(int type, Serializable values, int length, int width) {
    this.type = type;
    this.values = values;
    this.length = length;
    this.width = width;
  }

  /** Wraps symbols, or Poisson counts. */
  public static Observations of(int... values) {
    return new Observations(INT32, values, values.length, ANY_WIDTH);
  }

  /** Wraps real values, or Poisson counts. */
  public static Observations of(float[] values) {
    return new Observations(FLOAT32, values, values.length, ANY_WIDTH);
  }

  /** Wraps real values, or Poisson counts. */
  public static Observations of(double[] values) {
    return new Observations(FLOAT64, values, values.length, ANY_WIDTH);
  }

  /** Copies a row of values for each step. */
  public static Observations of(double[][] rows) {
    double[] values = flatten(rows);
    return new Observations(
        FLOAT64, values, values.length, rows.length == 0 ? ANY_WIDTH : rows[0].length);
  }

  /** Wraps log P(observation | state) for each step and state, to use in place of the model's. */
  public static Observations scores(float[] values) {
    return new Observations(SCORES_FLOAT32, values, values.length, ANY_WIDTH);
  }

  /** Wraps log P(observation | state) for each step and state, to use in place of the model's. */
  public static Observations scores(double[] values) {
    return new Observations(SCORES_FLOAT64, values, values.length, ANY_WIDTH);
  }

  /** Returns the number of values, in all steps together. */
  public int length() {
    return length;
  }

  /** Returns the array of integers. Throws {@link ClassCastException} if they are reals. */
  public int[] ints() {
    return (int[]) values;
  }

  /** Returns a copy of the values, of whatever type, as doubles. */
  public double[] toDoubles() {
    double[] copy = new double[length];
    for (int i = 0; i < length; i++) {
      copy[i] = Array.getDouble(values, i);
    }
    return copy;
  }

  int steps(Shape shape) {
    return steps(length, shape);
  }

  /** Counts the steps in some of the values. The native buffers' sizes rest on this check. */
  int steps(int count, Shape shape) {
    int wanted = type >= SCORES_FLOAT32 ? shape.states() : shape.features();
    if (width != ANY_WIDTH && width != wanted) {
      throw new IllegalArgumentException(
          "each step has " + width + " values, but the model takes " + wanted);
    }
    if (count % wanted != 0) {
      throw new IllegalArgumentException(
          count + " values do not make whole steps of " + wanted + " values");
    }
    return count / wanted;
  }

  /** The native library trusts these fields, so a damaged stream must not set them. */
  private Object readResolve() throws InvalidObjectException {
    boolean single = type == FLOAT32 || type == SCORES_FLOAT32;
    Class<?> wanted = type == INT32 ? int[].class : single ? float[].class : double[].class;
    if (!wanted.isInstance(values) || Array.getLength(values) != length) {
      throw new InvalidObjectException("the observations do not match their type and length");
    }
    return this;
  }

  static double[] flatten(double[][] rows) {
    int width = rows.length == 0 ? 0 : rows[0].length;
    double[] flat = new double[Checks.arrayLength((long) rows.length * width)];
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != width) {
        throw new IllegalArgumentException(
            "row " + i + " has " + rows[i].length + " values, but row 0 has " + width);
      }
      System.arraycopy(rows[i], 0, flat, i * width, width);
    }
    return flat;
  }
}
