package io.hpmon.rules;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.time.Instant;

/** The alert that proves the way from the outbox to every topic. */
public final class TestAlert {
  private TestAlert() {}

  /** No silence covers it, since it is asked for. */
  public static Alert of(Scope scope, Severity severity, String askedBy, Instant now) {
    Finding finding =
        new Draft(scope, AlertType.MONITOR_TEST, scope.id(), scope.id())
            .part(now.toString())
            .severity(severity)
            .title("Test alert from HyperPod Monitor")
            .say(
                "Nothing is wrong. If you can read this, "
                    + severity.label()
                    + " alerts reach you.")
            .quote("Asked for by", askedBy)
            .step("Check that everyone who should have got this did.")
            .build();
    return Alert.notice(scope, now, finding, "", false);
  }
}
