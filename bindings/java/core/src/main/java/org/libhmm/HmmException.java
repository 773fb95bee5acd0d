package org.libhmm;

/** A failure that the native library reports, with its message. */
public final class HmmException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The kinds of failure. */
  public enum Status {
    /** An unknown option, or a call out of order. */
    ARGUMENT,
    /** Parameters that make no model, such as a row that sums to 1.4. */
    MODEL,
    /** A symbol out of range, or a bad line in a dictionary or corpus. */
    DATA,
    /** No path of the model can produce the sequence. */
    IMPOSSIBLE,
    /** Never thrown: the binding sizes its own buffers. */
    BUFFER_TOO_SMALL,
    /** A file cannot be read or written. */
    IO,
    /** A file is truncated, altered or not a model. */
    FORMAT,
    /** A file needs a newer libhmm. */
    VERSION,
    /** Input is past a stated limit. */
    LIMIT,
    /** Native memory ran out. */
    MEMORY,
    /** The thread was interrupted during training. Its interrupt status stays set. */
    CANCELLED,
    /** This kind of model, or this build, cannot do that. */
    UNSUPPORTED,
    /** A fault in libhmm. */
    INTERNAL
  }

  private final Status status;

  HmmException(Status status, String message) {
    super(message);
    this.status = status;
  }

  /** For the native library, whose failures count from 1. */
  HmmException(int status, byte[] message) {
    this(Status.values()[status - 1], Utf8.decode(message));
  }

  /** Returns the kind of failure. */
  public Status status() {
    return status;
  }
}
