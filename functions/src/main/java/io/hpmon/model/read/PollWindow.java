package io.hpmon.model.read;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The time since a scope's last poll, by which slower reads keep their pace with nothing stored.
 */
@Internal
public record PollWindow(@Nullable Instant lastPoll, Instant now) {
  /** True once in each period. {@code who} sets the moment, so that not all fall due together. */
  public boolean isDue(Duration period, String who) {
    return isDue(
        period, Duration.ofSeconds(Math.floorMod(who.hashCode() * 7919L, period.toSeconds())));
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
