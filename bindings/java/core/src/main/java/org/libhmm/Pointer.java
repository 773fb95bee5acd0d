package org.libhmm;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A native object. It is freed once, when it has been closed and no call is using it. */
final class Pointer extends PhantomReference<Handle> {
  interface Deleter {
    void free(long address);
  }

  private static final int CLOSED = Integer.MIN_VALUE;
  private static final ReferenceQueue<Handle> FORGOTTEN = new ReferenceQueue<>();
  private static final Set<Pointer> OPEN = Collections.newSetFromMap(new ConcurrentHashMap<>());

  final long address;
  private final Deleter deleter;

  /** The number of calls under way, with the bit CLOSED. */
  private final AtomicInteger state = new AtomicInteger();

  Pointer(Handle owner, long address, Deleter deleter) {
    super(owner, FORGOTTEN);
    this.address = address;
    this.deleter = deleter;
    OPEN.add(this);
    // Done here because a thread of our own would keep a plugin's class loader alive.
    for (Object other = FORGOTTEN.poll(); other != null; other = FORGOTTEN.poll()) {
      ((Pointer) other).close();
    }
  }

  /** Returns false if it is closed. */
  boolean retain() {
    for (int seen = state.get(); seen >= 0; seen = state.get()) {
      if (state.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  void release() {
    if (state.decrementAndGet() == CLOSED) {
      deleter.free(address);
    }
  }

  void close() {
    if (!retain()) {
      return;
    }
    OPEN.remove(this);
    clear();
    int seen;
    do {
      seen = state.get();
    } while (!state.compareAndSet(seen, seen | CLOSED));
    release();
  }
}
