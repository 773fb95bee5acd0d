package org.libhmm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Names, paths and files as the C API takes and gives them. */
final class Utf8 {
  /** Gives the name with a number, or null past the last. */
  interface Names {
    byte[] get(int index);
  }

  private Utf8() {}

  static String decode(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  static List<String> decode(Names names) {
    List<String> all = new ArrayList<>();
    for (byte[] name = names.get(0); name != null; name = names.get(all.size())) {
      all.add(decode(name));
    }
    return Collections.unmodifiableList(all);
  }

  static byte[] terminated(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("a name or a notice cannot hold NUL");
    }
    return (text + '\0').getBytes(UTF_8);
  }

  static byte[] terminated(Path path) {
    return terminated(path.toFile().getPath());
  }

  /** Lays names end to end, and fills in their {@code names.length + 1} offsets. */
  static byte[] join(String[] names, long[] offsets) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (int i = 0; i < names.length; i++) {
      byte[] name = names[i].getBytes(UTF_8);
      all.write(name, 0, name.length);
      offsets[i + 1] = all.size();
    }
    return all.toByteArray();
  }

  /** Java 8 and Android have no {@code readAllBytes}. */
  static byte[] readAll(InputStream input) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int length = input.read(chunk); length >= 0; length = input.read(chunk)) {
      all.write(chunk, 0, length);
    }
    return all.toByteArray();
  }
}
