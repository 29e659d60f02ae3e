package io.hpmon.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Runs overlapping invocations, each on its own thread, but lets only one thread run at a time. It
 * switches threads only before or after a call, so the seed decides the whole interleaving.
 */
public final class InvocationScheduler {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          job -> {
            var thread = new Thread(job);
            thread.setDaemon(true);
            return thread;
          });

  private final Random random;
  private final List<Semaphore> waiting = new ArrayList<>();
  private final Semaphore finished = new Semaphore(0);
  private Throwable failure;

  public InvocationScheduler(Random random) {
    this.random = random;
  }

  public void runOverlapping(List<Runnable> invocations) {
    if (invocations.size() == 1) {
      invocations.get(0).run();
      return;
    }
    for (Runnable invocation : invocations) {
      var permit = new Semaphore(0);
      waiting.add(permit);
      THREADS.execute(
          () -> {
            permit.acquireUninterruptibly();
            try {
              invocation.run();
            } catch (RuntimeException | Error e) {
              failure = failure == null ? e : failure;
            }
            (waiting.isEmpty() ? finished : next()).release();
          });
    }
    next().release();
    finished.acquireUninterruptibly();
    if (failure != null) {
      throw new AssertionError(failure.getMessage(), failure);
    }
  }

  /**
   * The running thread calls this before and after each call. Another thread may then run instead.
   */
  public void maybeSwitchThread() {
    if (!waiting.isEmpty() && random.nextInt(4) == 0) {
      var permit = new Semaphore(0);
      Semaphore other = next();
      waiting.add(permit);
      other.release();
      permit.acquireUninterruptibly();
    }
  }

  private Semaphore next() {
    return waiting.remove(random.nextInt(waiting.size()));
  }
}
