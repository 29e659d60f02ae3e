package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Someone is dealing with an open condition.
 *
 * @param severity the lowest that the condition has had since; a higher one ends this
 * @param until null if it lasts until the condition gets worse or ends
 */
@Internal
public record Acknowledgement(
    String by, String reason, Instant at, Severity severity, @Nullable Instant until) {
  /** Null once the severity has risen. */
  public @Nullable Acknowledgement withSeverity(Severity now) {
    return now.compareTo(severity) > 0 ? null : new Acknowledgement(by, reason, at, now, until);
  }

  public Acknowledgement endingAt(Instant time) {
    return new Acknowledgement(by, reason, at, severity, time);
  }

  public boolean hasExpired(Instant now) {
    return until != null && !now.isBefore(until);
  }

  public String inWords() {
    return "acknowledged by "
        + by
        + (until == null ? "" : " until " + Words.utc(until))
        + ": "
        + reason;
  }
}
