package org.libhmm;

import java.util.concurrent.locks.ReentrantLock;

/** A handle that changes, and so serves one call at a time: the others wait. */
abstract class MutableHandle extends Handle {
  private final ReentrantLock lock = new ReentrantLock();

  MutableHandle(long address, Pointer.Deleter deleter) {
    super(address, deleter);
  }

  @Override
  final long acquire() {
    if (lock.isHeldByCurrentThread()) {
      throw new IllegalStateException(
          "this " + getClass().getSimpleName() + " is in use by the call that is under way");
    }
    long address = super.acquire();
    lock.lock();
    return address;
  }

  @Override
  final void release() {
    lock.unlock();
    super.release();
  }
}
