package org.libhmm.spark;

import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.libhmm.Dictionary;
import org.libhmm.Model;
import org.libhmm.Segmenter;
import org.libhmm.Tagger;

/**
 * Models and a dictionary as bytes, which each executor opens once. The handles are reclaimed after
 * Spark has dropped the broadcast.
 */
final class Shipped implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] modelFile;
  private final byte[] taggerFile;
  private final byte[] wordFile;
  private transient Model model;
  private transient Segmenter segmenter;
  private transient Tagger tagger;

  /** Null is the built-in model, or no dictionary. */
  Shipped(Model model, Model tagger, byte[] wordFile) {
    modelFile = model == null ? null : model.toBytes(Model.Format.BINARY);
    taggerFile = tagger == null ? null : tagger.toBytes(Model.Format.BINARY);
    this.wordFile = wordFile;
  }

  Broadcast<Shipped> broadcast(SparkContext context) {
    return JavaSparkContext.fromSparkContext(context).broadcast(this);
  }

  synchronized Model model() {
    if (model == null && modelFile != null) {
      model = Model.load(modelFile);
    }
    return model;
  }

  synchronized Segmenter segmenter() {
    if (segmenter == null) {
      try (Dictionary words = wordFile == null ? null : Dictionary.load(wordFile)) {
        segmenter = Segmenter.create(model(), words);
      }
    }
    return segmenter;
  }

  synchronized Tagger tagger() {
    if (tagger == null) {
      try (Model own = taggerFile == null ? null : Model.load(taggerFile)) {
        tagger = Tagger.create(own, segmenter());
      }
    }
    return tagger;
  }
}
