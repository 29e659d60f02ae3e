package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Someone is dealing with an open condition.
 *
 * @param severity the lowest that the condition has had since; a higher one ends this
 */
@Internal
public record Acknowledgement(String by, String reason, Instant at, Severity severity) {
  /** Null once the condition has got worse. */
  public @Nullable Acknowledgement at(Severity now) {
    return now.compareTo(severity) > 0 ? null : new Acknowledgement(by, reason, at, now);
  }

  public String inWords() {
    return "acknowledged by " + by + ": " + reason;
  }
}
