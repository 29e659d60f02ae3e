package io.hpmon.testing;

import io.hpmon.model.Stage;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;

/** A clock that moves only when told to, or when someone sleeps. */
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

  /** Sets the clock without any time passing. */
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

  /** A length like "90m", or "-2d" for the past. */
  public static Duration span(String text) {
    return text.equals("0")
        ? Duration.ZERO
        : text.startsWith("-") ? span(text.substring(1)).negated() : Stage.parse(text).lead();
  }

  /** That long after the start of every test. */
  public static Instant at(String offset) {
    return START.plus(span(offset));
  }
}
