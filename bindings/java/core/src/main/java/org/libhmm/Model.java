package org.libhmm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * An immutable model: a general HMM, or what a {@link Segmenter} or a {@link Tagger} is made from.
 *
 * <p>Parameters, names and {@link Inference} are for general models, and for segmenters trained by
 * counting. The others throw {@link HmmException.Status#UNSUPPORTED}.
 */
public final class Model extends Inference {
  /** What a model is for. */
  public enum Kind {
    GENERAL,
    SEGMENTER,
    TAGGER
  }

  /** The forms of a saved model. */
  public enum Format {
    BINARY,
    /** For general models only. */
    JSON
  }

  /** What may have names. */
  enum Named {
    STATES,
    SYMBOLS,
    FEATURES
  }

  private final AtomicReferenceArray<List<String>> names =
      new AtomicReferenceArray<>(Named.values().length);

  Model(long address) {
    super(address);
  }

  /** Loads a binary or JSON file, which may change afterwards. */
  public static Model load(Path file) {
    return new Model(Native.modelLoad(Utf8.terminated(file)));
  }

  /** Loads the bytes of a binary or JSON file. */
  public static Model load(byte[] bytes) {
    return new Model(Native.modelLoadMemory(Objects.requireNonNull(bytes)));
  }

  /** Loads a binary or JSON file from a stream, which is left open. */
  public static Model load(InputStream input) throws IOException {
    return load(Utf8.readAll(input));
  }

  /** Opens the Chinese segmenter or tagger inside the library. */
  public static Model builtin(Kind kind) {
    return new Model(Native.modelLoadBuiltin(kind.ordinal()));
  }

  /** Makes a discrete model. A null {@code start} is uniform. */
  public static Model categorical(double[] start, double[][] transitions, double[][] emissions) {
    int symbols = emissions.length == 0 ? 0 : emissions[0].length;
    return builder(Shape.categorical(transitions.length, symbols))
        .set(Parameter.START, start)
        .set(Parameter.TRANSITIONS, transitions)
        .set(Parameter.EMISSIONS, emissions)
        .build();
  }

  /** Starts a model that is to be built or learned. */
  public static ModelBuilder builder(Shape shape) {
    return new ModelBuilder(shape);
  }

  /** Starts a model from this one's parameters and names. */
  public ModelBuilder toBuilder() {
    ModelBuilder builder = builder(shape());
    for (Parameter parameter : Parameter.values()) {
      if (parameter.compareTo(Parameter.ALLOWED_START) < 0) {
        double[] values = get(parameter);
        builder.set(parameter, values.length == 0 ? null : values);
      }
    }
    for (Named named : Named.values()) {
      if (!names(named).isEmpty()) {
        builder.names(named, names(named).toArray(new String[0]));
      }
    }
    return builder;
  }

  /** Saves the binary form. After a failure or a crash, the old file is whole. */
  public void save(Path file) {
    save(file, Format.BINARY);
  }

  /** Saves the model. After a failure or a crash, the old file is whole. */
  public void save(Path file, Format format) {
    run(model -> Native.modelSave(model, Utf8.terminated(file), format.ordinal()));
  }

  /** Returns the bytes that {@link #save} would write. */
  public byte[] toBytes(Format format) {
    return call(model -> Native.modelSaveMemory(model, format.ordinal()));
  }

  /** Returns the kind, name, notice and fingerprint. */
  public ModelInfo info() {
    ModelInfo info = new ModelInfo();
    run(model -> Native.modelInfo(model, info));
    return info;
  }

  /** Returns the same model under a name and a notice of its sources. Null keeps the old one. */
  public Model withName(String name, String notice) {
    byte[] newName = name == null ? null : Utf8.terminated(name);
    byte[] newNotice = notice == null ? null : Utf8.terminated(notice);
    return call(model -> new Model(Native.modelWithName(model, newName, newNotice)));
  }

  /** Returns a copy of one array, which is empty if the model does not have it. */
  public double[] get(Parameter parameter) {
    return call(model -> Native.modelGet(model, parameter.ordinal()));
  }

  /** Returns the states' names, or an empty list. */
  public List<String> stateNames() {
    return names(Named.STATES);
  }

  /** Returns the symbols' names, or an empty list. */
  public List<String> symbolNames() {
    return names(Named.SYMBOLS);
  }

  /** Returns the features' names, or an empty list. */
  public List<String> featureNames() {
    return names(Named.FEATURES);
  }

  /** Turns names into symbols. One that the model lacks is {@code <unk>} if it has that. */
  public int[] encode(String... symbolNames) {
    long[] offsets = new long[symbolNames.length + 1];
    byte[] joined = Utf8.join(symbolNames, offsets);
    return call(model -> Native.modelEncode(model, joined, offsets));
  }

  private List<String> names(Named named) {
    int which = named.ordinal();
    if (names.get(which) == null) {
      names.set(which, call(model -> Utf8.decode(index -> Native.modelName(model, which, index))));
    }
    return names.get(which);
  }
}
