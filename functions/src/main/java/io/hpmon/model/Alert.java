package io.hpmon.model;

import java.time.Instant;
import java.util.Locale;

/** A finding on its way to people and programs. */
public record Alert(
    String id, Scope scope, Instant time, State state, boolean silenced, Finding finding) {
  /** Where a message stands in the life of its key. */
  public enum State {
    FIRING,
    RESOLVED,
    NOTICE,
    REMINDER;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A notice that no poll raised. {@code occasion} tells it from others with its key. */
  public static Alert notice(
      Scope scope, Instant time, Finding finding, String occasion, boolean silenced) {
    return new Alert(
        Text.hash(finding.key() + " " + occasion), scope, time, State.NOTICE, silenced, finding);
  }

  public String key() {
    return finding.key();
  }

  public Severity severity() {
    return finding.severity();
  }
}
