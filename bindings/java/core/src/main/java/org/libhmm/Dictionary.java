package org.libhmm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;

/**
 * User words, one to a line: {@code word [frequency] [tag]}, with tabs between the fields if the
 * word holds spaces. A bad line is reported by its number.
 */
public final class Dictionary extends Handle {
  private Dictionary(long address) {
    super(address, Native::dictionaryFree);
  }

  /** Loads a UTF-8 file. */
  public static Dictionary load(Path file) {
    return new Dictionary(Native.dictionaryLoad(Utf8.terminated(file)));
  }

  /** Loads the bytes of a UTF-8 file. */
  public static Dictionary load(byte[] bytes) {
    return new Dictionary(Native.dictionaryLoadMemory(Objects.requireNonNull(bytes)));
  }

  /** Loads a UTF-8 file from a stream, which is left open. */
  public static Dictionary load(InputStream input) throws IOException {
    return load(Utf8.readAll(input));
  }

  /** Makes a dictionary from its lines. */
  public static Dictionary of(String... lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(Objects.requireNonNull(line)).append('\n');
    }
    return load(text.toString().getBytes(UTF_8));
  }
}
