package org.libhmm;

/** Facts about the native library. */
public final class Hmm {
  private Hmm() {}

  /** Returns the version, as "major.minor.patch". */
  public static String version() {
    return Native.version();
  }

  /** Returns the instruction set that the kernels use on this processor, such as "AVX2". */
  public static String simdTarget() {
    return Native.simdTarget();
  }
}
