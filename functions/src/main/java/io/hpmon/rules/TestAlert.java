package io.hpmon.rules;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.time.ZoneOffset;

/** The alert that tests delivery from the outbox to every topic. */
public final class TestAlert {
  private TestAlert() {}

  /** No silence applies to this alert, because someone asked for it. */
  public static Alert of(Scope scope, Severity severity, String askedBy, Instant now) {
    AlertIdentity identity =
        AlertSubject.of(scope)
            .withPart(now.toString())
            .identity(AlertType.MONITOR_TEST, severity, scope);
    Finding finding =
        new Draft(identity, scope, now, ZoneOffset.UTC)
            .title("Test alert from HyperPod Monitor")
            .say(
                "Nothing is wrong. If you can read this, "
                    + severity.label()
                    + " alerts reach you.")
            .quote("Requested by", askedBy)
            .step("Check that this test reached everyone who should get alerts.")
            .build();
    return Alert.notice(scope, now, finding, "", false).inMonitorIncident();
  }
}
