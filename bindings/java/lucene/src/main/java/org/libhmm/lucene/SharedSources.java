package org.libhmm.lucene;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.libhmm.Dictionary;
import org.libhmm.Model;
import org.libhmm.Segmenter;
import org.libhmm.Tagger;
import org.libhmm.TokenSource;

/**
 * One segmenter or tagger for each content of its files, however many indexes name them. Lucene
 * never closes a factory, so these are left to the garbage collector. Null is the built-in model,
 * or no dictionary.
 */
final class SharedSources {
  private static final Map<List<?>, WeakReference<TokenSource>> IN_USE = new HashMap<>();

  private SharedSources() {}

  static Segmenter segmenter(byte[] modelFile, byte[] wordFile) {
    return (Segmenter)
        shared(
            Arrays.asList(digest(modelFile), digest(wordFile)),
            () -> {
              try (Model model = modelFile == null ? null : Model.load(modelFile);
                  Dictionary words = wordFile == null ? null : Dictionary.load(wordFile)) {
                return Segmenter.create(model, words);
              }
            });
  }

  static Tagger tagger(byte[] modelFile, Segmenter segmenter) {
    return (Tagger)
        shared(
            Arrays.asList(digest(modelFile), segmenter),
            () -> {
              try (Model model = modelFile == null ? null : Model.load(modelFile)) {
                return Tagger.create(model, segmenter);
              }
            });
  }

  private static synchronized TokenSource shared(List<?> key, Supplier<TokenSource> maker) {
    IN_USE.values().removeIf(reference -> reference.get() == null);
    TokenSource source = IN_USE.containsKey(key) ? IN_USE.get(key).get() : null;
    if (source == null) {
      source = maker.get();
      IN_USE.put(key, new WeakReference<>(source));
    }
    return source;
  }

  private static ByteBuffer digest(byte[] file) {
    if (file == null) {
      return null;
    }
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(file));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every Java platform has SHA-256", impossible);
    }
  }
}
