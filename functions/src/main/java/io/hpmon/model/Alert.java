package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A finding on its way to people and programs.
 *
 * @param outcome of a resolution
 */
public record Alert(
    String id,
    Scope scope,
    Instant time,
    State state,
    boolean silenced,
    Finding finding,
    @Nullable Outcome outcome) {
  public Alert(
      String id, Scope scope, Instant time, State state, boolean silenced, Finding finding) {
    this(id, scope, time, state, silenced, finding, null);
  }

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

  @Internal
  public Alert with(Finding other) {
    return new Alert(id, scope, time, state, silenced, other, outcome);
  }

  /** A resolution of the first release has no outcome, and counts as one. */
  @Internal
  public boolean goodNews() {
    return state == State.RESOLVED && (outcome == null || outcome == Outcome.RECOVERED);
  }

  public String key() {
    return finding.key();
  }

  public Severity severity() {
    return finding.severity();
  }
}
