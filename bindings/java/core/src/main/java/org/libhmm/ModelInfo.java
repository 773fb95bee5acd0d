package org.libhmm;

/** What a model says about itself. */
public final class ModelInfo {
  // The native library sets these.
  private int kind;
  private long fingerprint;
  private byte[] name;
  private byte[] notice;
  private byte[] method;

  ModelInfo() {}

  /** Returns what the model is for. */
  public Model.Kind kind() {
    return Model.Kind.values()[kind];
  }

  /** Returns a hash of the model's binary form, which is the same on every platform. */
  public long fingerprint() {
    return fingerprint;
  }

  /** Returns the name, or "". */
  public String name() {
    return Utf8.decode(name);
  }

  /** Returns the sources and licence, or "". */
  public String notice() {
    return Utf8.decode(notice);
  }

  /** Returns "context" or "counts" for a segmenter or a tagger, and otherwise "". */
  public String method() {
    return Utf8.decode(method);
  }
}
