package org.libhmm;

/**
 * An object that holds native memory. Any number of threads may use it at once.
 *
 * <p>A handle keeps alive what it was made from, so handles may be closed in any order. One that is
 * never closed is freed after it has been garbage collected, when the next handle is opened.
 */
public abstract class Handle implements AutoCloseable {
  interface Call<T> {
    T on(long address);
  }

  interface Action {
    void on(long address);
  }

  /** Volatile, so that {@link #release} reads it and this handle stays reachable during a call. */
  private volatile Pointer pointer;

  Handle(long address, Pointer.Deleter deleter) {
    pointer = new Pointer(this, address, deleter);
  }

  /**
   * Frees the memory as soon as the calls under way have returned. Later calls throw {@link
   * IllegalStateException}. Closing again does nothing.
   */
  @Override
  public final void close() {
    pointer.close();
  }

  long acquire() {
    Pointer held = pointer;
    if (!held.retain()) {
      throw new IllegalStateException("this " + getClass().getSimpleName() + " is closed");
    }
    return held.address;
  }

  void release() {
    pointer.release();
  }

  final long address() {
    return pointer.address;
  }

  final <T> T call(Call<T> call) {
    long address = acquire();
    try {
      return call.on(address);
    } finally {
      release();
    }
  }

  final void run(Action action) {
    long address = acquire();
    try {
      action.on(address);
    } finally {
      release();
    }
  }

  /** A null handle is a NULL pointer. */
  static <T> T optional(Handle handle, Call<T> call) {
    return handle == null ? call.on(0) : handle.call(call);
  }
}
