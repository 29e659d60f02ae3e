package io.hpmon.support;

import io.hpmon.Internal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs independent jobs, in parallel or one after another. */
public interface Tasks {
  /** In order, on the caller's thread. */
  Tasks SERIAL =
      new Tasks() {
        @Override
        public <T> Supplier<T> start(Supplier<T> job) {
          T result = job.get();
          return () -> result;
        }

        @Override
        public boolean sideBySide() {
          return false;
        }
      };

  /** Starts a job. The returned supplier waits for the job, and rethrows its exception. */
  <T> Supplier<T> start(Supplier<T> job);

  /** False if jobs run one after another, so that a slow job leaves less time for the others. */
  default boolean sideBySide() {
    return true;
  }

  /** Applies {@code job} to the inputs in order, to at most {@code width} at a time. */
  default <I, T> List<T> map(List<I> inputs, int width, Function<I, T> job) {
    var next = new AtomicInteger();
    Supplier<Map<Integer, T>> worker =
        () -> {
          var done = new HashMap<Integer, T>();
          int index;
          while ((index = next.getAndIncrement()) < inputs.size()) {
            done.put(index, job.apply(inputs.get(index)));
          }
          return done;
        };
    var workers = new ArrayList<Supplier<Map<Integer, T>>>();
    while (workers.size() < Math.min(width, inputs.size())) {
      workers.add(start(worker));
    }
    var results = new TreeMap<Integer, T>();
    workers.forEach(started -> results.putAll(started.get()));
    return List.copyOf(results.values());
  }

  /** Threads that never keep the process alive. */
  @Internal
  static ExecutorService daemons() {
    return Executors.newCachedThreadPool(
        job -> {
          var thread = new Thread(job);
          thread.setDaemon(true);
          return thread;
        });
  }

  /** On threads that never keep the process alive. */
  static Tasks threaded() {
    ExecutorService pool = daemons();
    return new Tasks() {
      @Override
      public <T> Supplier<T> start(Supplier<T> job) {
        CompletableFuture<T> future = CompletableFuture.supplyAsync(job, pool);
        return () -> {
          try {
            return future.join();
          } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
          }
        };
      }
    };
  }
}
