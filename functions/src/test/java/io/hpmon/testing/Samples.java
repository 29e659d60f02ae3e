package io.hpmon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Change;
import io.hpmon.model.Finding;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Severity;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Store;
import io.hpmon.poll.store.MonitorStore;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sample alerts for tests of delivery and storage, which do not need to run the rules. */
public final class Samples {
  private Samples() {}

  public static Finding finding(String name, Severity severity) {
    AlertType type =
        switch (severity) {
          case CRITICAL -> AlertType.COMPUTE_QUOTA_FAILED;
          case WARNING -> AlertType.COMPUTE_QUOTA_STUCK;
          case INFO -> AlertType.SCHEDULER_CONFIG_CHANGED;
        };
    return new Finding(
        type,
        type.label() + "|" + name,
        "arn:" + name,
        name,
        severity,
        "Quota " + name + " needs a look",
        "It does.",
        List.of("Look:\naws look"),
        Map.of("failureReason", "reason of " + name),
        new Audience(List.of(), List.of(), List.of(name)));
  }

  public static Alert alert(String id, Alert.State state, Finding finding) {
    return new Alert(id, Harness.HOME, FakeTime.START, state, false, finding);
  }

  public static Alert firing(String name, Severity severity) {
    return alert("firing-" + name, Alert.State.FIRING, finding(name, severity));
  }

  public static Alert resolved(String name, Severity severity) {
    return alert("resolved-" + name, Alert.State.RESOLVED, finding(name, severity));
  }

  /** A firing critical alert with the given summary. */
  public static Alert saying(String name, String summary) {
    Finding finding = finding(name, Severity.CRITICAL);
    return alert(
        "firing-" + name,
        Alert.State.FIRING,
        finding.reworded(finding.title(), summary, finding.nextSteps(), finding.details()));
  }

  /** Commits the alerts to the outbox in this order, each as a poll of its scope would. */
  public static void enqueue(MonitorStore store, boolean chat, List<Alert> alerts) {
    for (Alert alert : alerts) {
      long revision = store.load(alert.scope()).head().revision();
      var head = new ScopeHead(alert.scope(), revision + 1, alert.time(), Set.of(), false);
      var commit =
          new Commit(
              revision,
              head,
              List.of(new Change("none", 0, null, null, List.of(alert))),
              new Routing(chat, false));
      assertThat(store.commit(commit)).isEqualTo(Store.Outcome.STORED);
    }
  }
}
