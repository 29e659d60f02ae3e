package io.hpmon.rules.event;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.ClusterEvent.Failure;
import io.hpmon.model.ClusterEvent.NodeUnhealthy;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.poll.Notices;
import io.hpmon.poll.ReadException;
import io.hpmon.rules.EventRules;
import io.hpmon.rules.TestAlert;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventRulesTest extends Harness {
  private final Notices notices =
      new Notices(store, new Routing(false, false), Notices.NO_LOOKUPS, time);

  private static NodeUnhealthy node(String cluster, String instance, String reason, String repair) {
    return new NodeUnhealthy(
        "arn:" + cluster,
        cluster,
        instance,
        reason,
        repair,
        "Please wait for HyperPod to finish the repair that it has begun on this node.");
  }

  @ParameterizedTest
  @CsvSource({"Replace,INFO", "Reboot,INFO", "None,WARNING", ",WARNING"})
  void aNodeThatNobodyRepairsIsAWarning(String repair, Severity severity) {
    assertThat(EventRules.finding(HOME, node("prod", "i-1", null, repair)).severity())
        .isEqualTo(severity);
  }

  @Test
  void theSameClusterInstanceAndTextWithinTenMinutesIsOneAlert() {
    assertThat(notices.receive(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isTrue();
    time.set(FakeTime.at("9m"));
    assertThat(notices.receive(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isFalse();
    assertThat(
            List.<ClusterEvent>of(
                node("dev", "i-1", "Xid 79", "Replace"),
                node("prod", "i-2", "Xid 79", "Replace"),
                node("prod", "i-1", "Xid 48", "Replace"),
                node("prod", "i-1", "Xid 79", "None"),
                new Failure("arn:prod", "prod", null, "i-1", "first wording", "no capacity")))
        .allMatch(event -> notices.receive(HOME, event));
    assertThat(
            notices.receive(
                HOME,
                new Failure("arn:prod", "prod", null, "i-1", "second wording", "no capacity")))
        .isFalse();
    time.set(FakeTime.at("10m"));
    assertThat(notices.receive(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isTrue();
    poll();
    assertThat(raised)
        .filteredOn(alert -> alert.finding().type() != AlertType.NODE_FLAPPING)
        .extracting(Alert::id)
        .hasSize(7)
        .doesNotHaveDuplicates();
  }

  private Finding recorded(String group, String eventId) {
    var looking = new Notices(store, new Routing(false, false), scope -> account, time);
    assertThat(
            looking.receive(
                HOME, new Failure("arn:prod", "prod", group, null, "It failed.", null, eventId)))
        .isTrue();
    poll();
    List<Alert> alerts = store.history(HOME, Instant.EPOCH, time.now()).alerts();
    return alerts.get(alerts.size() - 1).finding();
  }

  @Test
  void anErrorGetsItsCauseAndTwoGroupsAreTwoAlerts() {
    account.eventCauses.putAll(Map.of("e1", "No address.", "e2", "No address."));
    Finding first = recorded("a", "e1");
    assertThat(first.details())
        .containsEntry("eventId", "e1")
        .containsEntry("failureReason", "No address.");
    assertThat(first.nextSteps()).noneMatch(step -> step.contains("describe-cluster-event"));
    assertThat(recorded("b", "e2").key()).isNotEqualTo(first.key());
  }

  @ParameterizedTest
  @EnumSource(names = {"DENIED", "UNSUPPORTED", "FAILED", "THROTTLED"})
  void aFailedLookupDelaysTheAlertUnderFiveSecondsAndRaisesNoBlindAlert(ReadException.Cause cause) {
    account.fail("DescribeClusterEvent", cause);
    Finding finding = recorded("a", "e1");
    assertThat(time.now()).isBefore(FakeTime.at("1m").plusSeconds(5));
    assertThat(finding.summary()).contains("Could not look up the cause: " + cause);
    assertThat(finding.nextSteps().get(0)).contains("describe-cluster-event", "--event-id e1");
    assertThat(store.lookups())
        .filteredOn(status -> status.denial() != null)
        .hasSize(cause == ReadException.Cause.DENIED ? 1 : 0);
    account.heal();
    recorded("b", "e2");
    assertThat(store.lookups()).noneMatch(status -> status.denial() != null);
    assertThat(store.load(HOME).openConditions()).isEmpty();
  }

  @Test
  void aStormIsOneMailPerCluster() {
    for (int index = 0; index < 1000; index++) {
      notices.receive(
          HOME,
          node(
              index % 2 == 0 ? "prod" : "dev",
              "i-" + (1_000_000_000_000_000L + index),
              "x".repeat(900),
              "None"));
    }
    poll();
    assertThat(sns.on(Topic.EVENT)).hasSize(1000);
    assertThat(sns.on(Topic.MAIL))
        .extracting(mail -> mail.attributes().get("cluster"))
        .containsExactlyInAnyOrder(List.of("prod"), List.of("dev"));
  }

  @Test
  void anEventThatIsRecordedWithoutTriageBecomesOneAlertImmediately() {
    silence(null, "i-2", null, "1h");
    assertThat(
            Stream.of("i-1", "i-1", "i-2")
                .map(id -> notices.record(HOME, node("prod", id, null, null))))
        .containsExactly(true, false, true);
    assertThat(store.waiting(Lane.events(HOME), null, 9))
        .extracting(envelope -> envelope.alert().silenced())
        .containsExactlyInAnyOrder(false, true);
  }

  @Test
  void aSilenceCoversEventsButNotTheTestAlert() {
    silence(null, null, "111122223333", "1h");
    notices.receive(HOME, node("prod", "i-1", null, null));
    notices.post(TestAlert.of(HOME, Severity.WARNING, "me", time.now()));
    poll();
    assertThat(sns.on(Topic.EVENT)).hasSize(2);
    assertThat(sns.on(Topic.MAIL))
        .extracting(Message::subject)
        .containsExactly("[WARNING] Test alert from HyperPod Monitor");
  }

  @Test
  void theStepsSuggestARebootBeforeAReplacement() {
    List<String> steps =
        EventRules.finding(
                HOME, new NodeUnhealthy("arn", "prod", "i-1", "NvidiaErrorReboot", "None", null))
            .nextSteps();
    assertThat(steps.get(0)).contains("batch-reboot-cluster-nodes");
    assertThat(steps.get(1)).contains("erases its volumes", "batch-replace-cluster-nodes");
  }

  @ParameterizedTest
  @CsvSource({"None,true", "Reboot,false"})
  void aNodeThatKeepsFailingIsToBeRebootedOnlyIfHyperPodHasNotTried(String repair, boolean reboot) {
    for (int fault = 0; fault < 3; fault++) {
      receive(node("prod", "i-1", "Xid 79", repair));
      pollAfter("1h");
    }
    assertThat(words(AlertType.NODE_FLAPPING)).contains("batch-replace-cluster-nodes");
    assertThat(words(AlertType.NODE_FLAPPING).contains("batch-reboot-cluster-nodes"))
        .isEqualTo(reboot);
  }
}
