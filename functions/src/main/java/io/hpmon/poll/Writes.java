package io.hpmon.poll;

import io.hpmon.support.Time;
import java.time.Duration;
import java.util.function.Supplier;

/** Tries a write again while it collides with others. */
public final class Writes {
  private static final int ATTEMPTS = 8;
  private static final Duration BACKOFF = Duration.ofMillis(25);

  private Writes() {}

  /** True if the write was stored, and false if another run wrote first. */
  public static boolean persist(Time time, Supplier<Store.Outcome> write) {
    for (int attempt = 1; ; attempt++) {
      Store.Outcome outcome = write.get();
      if (outcome != Store.Outcome.BUSY) {
        return outcome == Store.Outcome.STORED;
      }
      if (attempt == ATTEMPTS) {
        throw new IllegalStateException(
            "DynamoDB cancelled a transaction " + ATTEMPTS + " times for conflicts or throttling");
      }
      time.sleep(time.jitter(BACKOFF.multipliedBy(1L << attempt)));
    }
  }
}
