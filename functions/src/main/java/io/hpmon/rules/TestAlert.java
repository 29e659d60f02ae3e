package io.hpmon.rules;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Matter;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;
import java.time.Instant;
import java.time.ZoneOffset;

/** The alert that proves the way from the outbox to every topic. */
public final class TestAlert {
  private TestAlert() {}

  /** No silence covers it, since it is asked for. */
  public static Alert of(Scope scope, Severity severity, String askedBy, Instant now) {
    Matter matter =
        Subject.of(scope).part(now.toString()).matter(AlertType.MONITOR_TEST, severity, scope);
    Finding finding =
        new Draft(matter, scope, now, ZoneOffset.UTC)
            .title("Test alert from HyperPod Monitor")
            .say(
                "Nothing is wrong. If you can read this, "
                    + severity.label()
                    + " alerts reach you.")
            .quote("Asked for by", askedBy)
            .step("Check that everyone who should have got this did.")
            .build();
    return Alert.notice(scope, now, finding, "", false).ofTheMonitor();
  }
}
