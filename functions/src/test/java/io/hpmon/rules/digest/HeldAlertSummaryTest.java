package io.hpmon.rules.digest;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeldAlertSummaryTest extends Harness {
  private static Alert held(
      String about, AlertType type, String key, Alert.State state, HoldReason reason) {
    var finding =
        new Finding(
            type,
            key,
            "arn",
            "named",
            Severity.INFO,
            "Title of " + key + " " + state.label(),
            "",
            List.of(),
            Map.of("instanceId", key),
            new Audience(List.of(), List.of(), List.of()));
    return new Alert(
        "id",
        HOME,
        FakeTime.START,
        state,
        false,
        finding,
        null,
        new Handling(
            Attention.DIGEST, reason, about == null ? null : new Incident("i", about), false, null),
        null);
  }

  private static Alert fault(String node) {
    return held("prod", AlertType.NODE_UNHEALTHY, node, Alert.State.NOTICE, HoldReason.REPAIRING);
  }

  private String summary(Alert... alerts) {
    return HeldAlertSummary.lines(List.of(alerts), List.of(store.load(HOME))).get(0).summary();
  }

  @Test
  void theResourceWithMostAlertsComesFirstWithEachReasonOnce() {
    List<HeldAlertSummary.Line> lines =
        HeldAlertSummary.lines(
            List.of(
                held(null, AlertType.CLUSTER_ERROR, "e", Alert.State.NOTICE, null),
                fault("i-1"),
                fault("i-2")),
            List.of());

    assertThat(lines).extracting(HeldAlertSummary.Line::about).containsExactly("prod", "named");
    assertThat(lines.get(0).reasons()).containsExactly(HoldReason.REPAIRING);
    assertThat(lines.get(1).summary()).isEqualTo("1 error event");
  }

  @Test
  void faultsCountAsRepairedOnlyWhenTheirOwnClusterIsAtFullSize() {
    var workers = account.cluster("prod").group("workers", 8, null).having(7);
    account.cluster("other").group("workers", 1, null);
    poll();
    assertThat(summary(fault("i-1"), fault("i-1")))
        .isEqualTo("2 node faults, all left to HyperPod to repair");

    workers.having(8);
    poll();
    assertThat(summary(fault("i-1"), fault("i-1"), fault("i-2"), fault("i-1")))
        .isEqualTo("4 node faults (3 on node i-1), all repaired");
    var elsewhere =
        new ScopeState(
            ScopeHead.unpolled(new Scope(HOME.account(), "us-east-1")),
            store.load(HOME).resources());
    assertThat(HeldAlertSummary.lines(List.of(fault("i-1")), List.of(elsewhere)).get(0).summary())
        .endsWith("to repair");
  }

  @Test
  void conditionsSayWhetherTheyAreStillOpen() {
    account.cluster("prod").group("workers", 8, null).status = "Degraded";
    poll();
    Alert open =
        held(
            "prod",
            AlertType.CLUSTER_DEGRADED,
            raised.get(0).key(),
            Alert.State.FIRING,
            HoldReason.OLD_NEWS);
    Alert over =
        held("prod", AlertType.CLUSTER_DEGRADED, "k", Alert.State.FIRING, HoldReason.OLD_NEWS);
    Alert end =
        held("prod", AlertType.CLUSTER_DEGRADED, "k", Alert.State.RESOLVED, HoldReason.OLD_NEWS);

    assertThat(summary(over, end, open)).isEqualTo("2 group shortages, 1 still open");
    assertThat(summary(over, end)).isEqualTo("1 group shortage, ended");
    assertThat(summary(end)).isEqualTo("1 earlier group shortage ended");
  }

  @Test
  void stagesAndRepeatsAreCountedAndWhatIsRareIsNamed() {
    assertThat(
            summary(
                held(
                    "llm",
                    AlertType.RESERVATION_EXPIRING,
                    "k",
                    Alert.State.FIRING,
                    HoldReason.NOTHING_AT_STAKE)))
        .isEqualTo("1 later expiry warning");
    assertThat(
            summary(
                held(
                    "prod",
                    AlertType.NODE_UNHEALTHY,
                    "i-1",
                    Alert.State.NOTICE,
                    HoldReason.SAME_FAULT)))
        .isEqualTo("1 repeated node event");
    assertThat(
            summary(
                held("prod", AlertType.CLUSTER_STUCK, "k", Alert.State.FIRING, null),
                held("prod", AlertType.CLUSTER_STUCK, "k", Alert.State.RESOLVED, null)))
        .isEqualTo("Title of k resolved");
  }
}
