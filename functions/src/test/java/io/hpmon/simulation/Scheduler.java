package io.hpmon.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Runs invocations on threads of their own, one at a time, and passes the turn only at call
 * boundaries. With the seed, that fixes the whole interleaving.
 */
final class Scheduler {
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

  Scheduler(Random random) {
    this.random = random;
  }

  void overlap(List<Runnable> invocations) {
    if (invocations.size() == 1) {
      invocations.get(0).run();
      return;
    }
    for (Runnable invocation : invocations) {
      var turn = new Semaphore(0);
      waiting.add(turn);
      THREADS.execute(
          () -> {
            turn.acquireUninterruptibly();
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

  /** Called by whoever has the turn. */
  void boundary() {
    if (!waiting.isEmpty() && random.nextInt(4) == 0) {
      var turn = new Semaphore(0);
      Semaphore other = next();
      waiting.add(turn);
      other.release();
      turn.acquireUninterruptibly();
    }
  }

  private Semaphore next() {
    return waiting.remove(random.nextInt(waiting.size()));
  }
}
