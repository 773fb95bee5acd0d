package org.libhmm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.After;
import org.junit.Test;

public class HandleTest {
  private static final int THREADS = 4;

  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final AtomicInteger frees = new AtomicInteger();

  @After
  public void stop() {
    pool.shutdownNow();
  }

  private Handle counted() {
    return new Handle(1, address -> frees.incrementAndGet()) {};
  }

  private void onEachThread(Callable<?> task) throws Exception {
    List<Future<?>> running = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      running.add(pool.submit(task));
    }
    for (Future<?> one : running) {
      one.get();
    }
  }

  @Test
  public void closingWaitsForTheCallAndFreesOnce() {
    Handle handle = counted();
    handle.run(
        address -> {
          handle.close();
          handle.close();
          assertEquals(0, frees.get());
          assertThrows(IllegalStateException.class, handle::acquire);
        });
    assertEquals(1, frees.get());
    handle.close();
    assertEquals(1, frees.get());
  }

  @Test(timeout = 300_000)
  public void aForgottenHandleIsFreed() {
    counted();
    while (frees.get() == 0) {
      System.gc();
      Corpus.create().close();
    }
    assertEquals(1, frees.get());
  }

  @Test
  public void aHandleOutlivesWhatItWasMadeFrom() {
    Dictionary words = Dictionary.of("蓝港云盘");
    try (Segmenter segmenter = Segmenter.create(words)) {
      words.close();
      assertTrue(segmenter.words("打开蓝港云盘").contains("蓝港云盘"));
      assertThrows(IllegalStateException.class, () -> Segmenter.create(words));
    }
  }

  @Test(timeout = 300_000)
  public void closingAmidCallsGivesRightAnswersOrAnException() throws Exception {
    for (int round = 0; round < 200; round++) {
      Segmenter segmenter = Segmenter.create(Dictionary.of("蓝港云盘"));
      CountDownLatch calls = new CountDownLatch(200);
      Runnable untilClosed =
          () -> {
            while (true) {
              assertEquals("[打开, 蓝港云盘]", segmenter.words("打开蓝港云盘").toString());
              calls.countDown();
              if (calls.getCount() == 0) {
                segmenter.close();
              }
            }
          };
      onEachThread(() -> assertThrows(IllegalStateException.class, untilClosed::run));
    }
  }

  @Test(timeout = 300_000)
  public void threadsTakeTurnsOnWhatChanges() throws Exception {
    try (Model model = Fixtures.boxes();
        Statistics sum = Statistics.create(model);
        Statistics left = Statistics.create(model);
        Statistics right = Statistics.create(model)) {
      onEachThread(
          () -> {
            for (int i = 0; i < 500; i++) {
              sum.add(Batch.of(new int[] {0, 1}), new FitOptions());
              left.merge(right);
              right.merge(left);
            }
            return null;
          });
      assertEquals(THREADS * 500 * 2, sum.steps());
    }
  }
}
