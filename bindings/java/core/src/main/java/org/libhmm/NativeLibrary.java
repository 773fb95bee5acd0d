package org.libhmm;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Finds and loads the JNI library. */
final class NativeLibrary {
  private static final String NAME = "hmm_jni";
  private static final String PROPERTY = "libhmm.library";

  private NativeLibrary() {}

  static void load() {
    String chosen = System.getProperty(PROPERTY);
    if (chosen != null) {
      System.load(new File(chosen).getAbsolutePath());
    } else if ("Dalvik".equals(System.getProperty("java.vm.name"))) {
      System.loadLibrary(NAME);
    } else {
      loadFromJar();
    }
  }

  private static void loadFromJar() {
    String resource = "natives/" + platform() + "/" + System.mapLibraryName(NAME);
    try (InputStream library = NativeLibrary.class.getResourceAsStream(resource)) {
      if (library == null) {
        throw new UnsatisfiedLinkError("this jar has no " + resource);
      }
      loadCopy(library);
    } catch (IOException | UnsatisfiedLinkError cause) {
      String message =
          "cannot load libhmm from its jar through java.io.tmpdir: "
              + cause
              + ". -D"
              + PROPERTY
              + "=FILE names a library to load in its place";
      throw (UnsatisfiedLinkError) new UnsatisfiedLinkError(message).initCause(cause);
    }
  }

  /** A file can belong to only one class loader, so each gets a copy in a private folder. */
  private static void loadCopy(InputStream library) throws IOException {
    Path folder = Files.createTempDirectory("libhmm").toAbsolutePath();
    Path copy = folder.resolve(System.mapLibraryName(NAME));
    try {
      Files.copy(library, copy);
      System.load(copy.toString());
    } finally {
      // Windows keeps a library that is in use.
      if (copy.toFile().delete()) {
        Files.delete(folder);
      }
    }
  }

  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }
}
