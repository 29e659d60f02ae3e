package io.hpmon.poll.read;

import io.hpmon.Internal;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one operation: bounded in time, retried, and slowed down when throttled. */
@Internal
public final class PacedCalls {
  /** One attempt at a call. */
  public interface Call<T> {
    T make(Duration timeout) throws ReadException;
  }

  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration MIN_CALL_TIME = Duration.ofSeconds(1);
  private static final Duration BACKOFF = Duration.ofMillis(200);
  private static final Duration MAX_GAP = Duration.ofSeconds(3);
  private static final int ATTEMPTS = 3;

  private final String operation;
  private final Duration throttledGap;
  private final Deadline deadline;
  private final Time time;
  private Duration gap = Duration.ZERO;
  private Duration nextCallAt;
  private Duration slowedAt;

  /** {@code throttledGap} is the time between calls that the API is thought to allow. */
  public PacedCalls(String operation, Duration throttledGap, Deadline deadline) {
    this.operation = operation;
    this.throttledGap = throttledGap;
    this.deadline = deadline;
    this.time = deadline.time();
    this.nextCallAt = time.elapsed();
    this.slowedAt = nextCallAt;
  }

  /** The last attempt's reply, or why there is none. */
  public record Answer<T>(@Nullable T reply, @Nullable ReadException failure) {
    public boolean failedWith(Cause cause) {
      return failure != null && failure.why() == cause;
    }
  }

  public <T> Answer<T> call(Call<T> call) {
    var lastFailure =
        new ReadException(
            operation,
            Cause.OUT_OF_TIME,
            "the poll ran out of time before " + operation + " had answered");
    for (int failures = 0; failures < ATTEMPTS && waitForSlot(); ) {
      Duration began = time.elapsed();
      try {
        return new Answer<>(call.make(deadline.within(TIMEOUT).left()), null);
      } catch (ReadException e) {
        ErrorLog.log("calling " + operation, e);
        if (e.why() == Cause.FAILED && failures == 0 && deadline.passed()) {
          // The deadline cut the call short, so report a lack of time and not a failure of AWS.
          break;
        }
        lastFailure = e;
        if (e.why() == Cause.THROTTLED) {
          slowDown(began);
        } else if (e.why() != Cause.FAILED) {
          break;
        } else if (++failures < ATTEMPTS) {
          time.sleep(time.jitter(BACKOFF.multipliedBy(failures)));
        }
      }
    }
    return new Answer<>(null, lastFailure);
  }

  /** Waits until the pace allows the next call. False if too little time is left to make it. */
  private boolean waitForSlot() {
    Duration callAt;
    synchronized (this) {
      callAt = Collections.max(List.of(nextCallAt, time.elapsed()));
      if (callAt.plus(MIN_CALL_TIME).compareTo(deadline.at()) > 0) {
        return false;
      }
      nextCallAt = callAt.plus(gap);
    }
    time.sleep(callAt.minus(time.elapsed()));
    return deadline.left().compareTo(MIN_CALL_TIME.dividedBy(2)) > 0;
  }

  private synchronized void slowDown(Duration began) {
    // Calls that were already under way at the last slow-down say nothing about the new pace.
    if (began.compareTo(slowedAt) < 0) {
      return;
    }
    gap =
        gap.isZero() ? throttledGap : Collections.min(List.of(gap.plus(gap.dividedBy(2)), MAX_GAP));
    slowedAt = time.elapsed().plusNanos(1);
    nextCallAt = Collections.max(List.of(nextCallAt, slowedAt.plusSeconds(1)));
  }
}
