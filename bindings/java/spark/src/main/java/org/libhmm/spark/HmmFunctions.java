package org.libhmm.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.libhmm.Model;
import org.libhmm.TextOptions;
import org.libhmm.Tokens;
import scala.collection.Seq;

/**
 * Column functions for the active session: apply them, or register them for SQL. A null value gives
 * null. Models are copied, and so may be closed afterwards. A sequence is an array of symbol names,
 * of numbers, or of an array of numbers for each step.
 */
public final class HmmFunctions {
  private interface Body<T> extends Serializable {
    Object apply(Shipped shipped, T value);
  }

  private HmmFunctions() {}

  /** Turns a string into an array of its words and punctuation marks, by the built-in model. */
  public static UserDefinedFunction segment() {
    return segment(null, null);
  }

  /** The same, by a model and the bytes of a user dictionary. Either may be null. */
  public static UserDefinedFunction segment(Model model, byte[] dictionary) {
    Shipped files = new Shipped(model, null, dictionary);
    files.segmenter();
    Body<String> words = (shipped, text) -> shipped.segmenter().words(text);
    return function(files, words, createArrayType(StringType, false));
  }

  /** Turns a string into an array of {@code word} and {@code tag}, by the built-in models. */
  public static UserDefinedFunction tag() {
    return tag(null, null, null);
  }

  /** The same, by two models and the bytes of a user dictionary. Any may be null. */
  public static UserDefinedFunction tag(Model tagger, Model segmenter, byte[] dictionary) {
    Shipped files = new Shipped(segmenter, tagger, dictionary);
    files.tagger();
    DataType pair = new StructType().add("word", StringType, false).add("tag", StringType, true);
    return function(files, (Body<String>) HmmFunctions::taggedWords, createArrayType(pair, false));
  }

  /** Turns a sequence into the states of its most likely path. An impossible one fails the job. */
  public static UserDefinedFunction decode(Model model) {
    Body<Seq<?>> states =
        (shipped, steps) ->
            shipped.model().viterbi(Sequences.read(steps, shipped.model())).states();
    return function(general(model), states, createArrayType(IntegerType, false));
  }

  /** Turns a sequence into its log-likelihood, which is -infinity if it is impossible. */
  public static UserDefinedFunction score(Model model) {
    Body<Seq<?>> score =
        (shipped, steps) -> shipped.model().forward(Sequences.read(steps, shipped.model()));
    return function(general(model), score, DoubleType);
  }

  /** Asks for the shape, so that a model of another kind fails here and not in every task. */
  private static Shipped general(Model model) {
    model.shape();
    return new Shipped(model, null, null);
  }

  private static List<Row> taggedWords(Shipped shipped, String text) {
    Tokens tokens = shipped.tagger().tokenize(text, TextOptions.WORDS.terms(false));
    List<Row> rows = new ArrayList<>(tokens.size());
    for (int token = 0; token < tokens.size(); token++) {
      if (tokens.kind(token) != Tokens.Kind.BLANK) {
        rows.add(RowFactory.create(tokens.text(token), tokens.tag(token)));
      }
    }
    return rows;
  }

  private static <T> UserDefinedFunction function(Shipped files, Body<T> body, DataType result) {
    Broadcast<Shipped> shipped = files.broadcast(SparkSession.active().sparkContext());
    UDF1<T, Object> function = value -> value == null ? null : body.apply(shipped.value(), value);
    return functions.udf(function, result);
  }
}
