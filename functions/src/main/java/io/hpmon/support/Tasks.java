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

/** Runs independent jobs, side by side or one after another. */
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

  /** Starts a job. The result waits for it, and throws what it threw. */
  <T> Supplier<T> start(Supplier<T> job);

  /** False if a job's time is taken from the jobs after it. */
  default boolean sideBySide() {
    return true;
  }

  /** Applies {@code job} to the inputs in order, to at most {@code width} at a time. */
  default <I, T> List<T> map(List<I> inputs, int width, Function<I, T> job) {
    var next = new AtomicInteger();
    Supplier<Map<Integer, T>> worker =
        () -> {
          var done = new HashMap<Integer, T>();
          for (int index = next.getAndIncrement();
              index < inputs.size();
              index = next.getAndIncrement()) {
            done.put(index, job.apply(inputs.get(index)));
          }
          return done;
        };
    var helpers = new ArrayList<Supplier<Map<Integer, T>>>();
    while (helpers.size() < Math.min(width, inputs.size())) {
      helpers.add(start(worker));
    }
    var results = new TreeMap<Integer, T>();
    helpers.forEach(helper -> results.putAll(helper.get()));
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
