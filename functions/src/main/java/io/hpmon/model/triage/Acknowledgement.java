package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Someone is dealing with an open condition.
 *
 * @param severity the condition's lowest severity since; a higher one ends the acknowledgement
 * @param until null if it lasts until the condition gets worse or ends
 */
@Internal
public record Acknowledgement(
    String by, String reason, Instant at, Severity severity, @Nullable Instant until) {
  /** Null once the severity has risen. */
  public @Nullable Acknowledgement withSeverity(Severity next) {
    return next.compareTo(severity) > 0 ? null : new Acknowledgement(by, reason, at, next, until);
  }

  public Acknowledgement endingAt(Instant time) {
    return new Acknowledgement(by, reason, at, severity, time);
  }

  public boolean hasExpired(Instant now) {
    return until != null && !now.isBefore(until);
  }

  public String inWords() {
    String end = until == null ? "" : " until " + Words.utc(until);
    return "acknowledged by " + by + end + ": " + reason;
  }
}
