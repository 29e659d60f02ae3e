package io.hpmon.model.read;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time since a scope's last poll. It schedules the slower reads without storing anything. */
@Internal
public record PollWindow(@Nullable Instant lastPoll, Instant now) {
  /** True once per period, at a moment set by {@code key}, so that reads are spread out. */
  public boolean isDue(Duration period, String key) {
    return isDue(
        period, Duration.ofSeconds(Math.floorMod(key.hashCode() * 7919L, period.toSeconds())));
  }

  public boolean isDue(Duration period, Duration shift) {
    long length = period.toSeconds();
    long offset = shift.toSeconds();
    return lastPoll == null
        || (now.getEpochSecond() + offset) / length
            != (lastPoll.getEpochSecond() + offset) / length;
  }

  public Instant lastPollOrNow() {
    return requireNonNullElse(lastPoll, now);
  }
}
