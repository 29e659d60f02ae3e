package io.hpmon.support;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** The clocks, behind an interface so that tests and the demo can run weeks in a moment. */
public interface Time {
  Time SYSTEM =
      new Time() {
        @Override
        public Instant now() {
          return Instant.ofEpochMilli(System.currentTimeMillis());
        }

        @Override
        public Duration elapsed() {
          return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void sleep(Duration length) {
          try {
            TimeUnit.NANOSECONDS.sleep(length.toNanos());
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
          }
        }

        @Override
        public Duration jitter(Duration limit) {
          return Duration.ofNanos(ThreadLocalRandom.current().nextLong(limit.toNanos()));
        }
      };

  Instant now();

  /** Since some fixed moment. Unlike {@link #now}, it never jumps. */
  Duration elapsed();

  /** Returns at once for a length of zero or less. */
  void sleep(Duration length);

  /** A random length below {@code limit}. */
  Duration jitter(Duration limit);
}
