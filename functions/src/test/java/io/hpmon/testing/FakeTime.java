package io.hpmon.testing;

import io.hpmon.model.Stage;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;

/** A clock that moves only when a test sets it or when code sleeps. */
public final class FakeTime implements Time {
  public static final Instant START = Instant.parse("2027-03-01T09:00:00Z");

  private Instant now = START;
  private Duration elapsed = Duration.ZERO;

  public void set(Instant time) {
    if (time.isAfter(now)) {
      elapsed = elapsed.plus(Duration.between(now, time));
    }
    now = time;
  }

  /** Moves the wall clock but not {@link #elapsed}, as a correction of the system clock does. */
  public void step(Duration by) {
    now = now.plus(by);
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public Duration elapsed() {
    return elapsed;
  }

  @Override
  public void sleep(Duration length) {
    if (!length.isNegative()) {
      set(now.plus(length));
    }
  }

  @Override
  public Duration jitter(Duration limit) {
    return limit.dividedBy(2);
  }

  /** Parses a length such as "90m", or a negative one such as "-2d". */
  public static Duration span(String text) {
    return text.equals("0")
        ? Duration.ZERO
        : text.startsWith("-") ? span(text.substring(1)).negated() : Stage.parse(text).lead();
  }

  /** The time at {@code offset} after {@link #START}, where every test begins. */
  public static Instant at(String offset) {
    return START.plus(span(offset));
  }
}
