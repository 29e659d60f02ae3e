package io.hpmon.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.ClusterEvent.Failure;
import io.hpmon.model.ClusterEvent.NodeUnhealthy;
import io.hpmon.model.Severity;
import io.hpmon.poll.Notices;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventRulesTest extends Harness {
  private final Notices notices = new Notices(store, false, time);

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
    assertThat(notices.record(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isTrue();
    time.set(FakeTime.at("9m"));
    assertThat(notices.record(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isFalse();
    assertThat(
            List.<ClusterEvent>of(
                node("dev", "i-1", "Xid 79", "Replace"),
                node("prod", "i-2", "Xid 79", "Replace"),
                node("prod", "i-1", "Xid 48", "Replace"),
                node("prod", "i-1", "Xid 79", "None"),
                new Failure("arn:prod", "prod", null, "i-1", "first wording", "no capacity")))
        .allMatch(event -> notices.record(HOME, event));
    assertThat(
            notices.record(
                HOME,
                new Failure("arn:prod", "prod", null, "i-1", "second wording", "no capacity")))
        .isFalse();
    time.set(FakeTime.at("10m"));
    assertThat(notices.record(HOME, node("prod", "i-1", "Xid 79", "Replace"))).isTrue();
    poll();
    assertThat(sns.on(Topic.EVENT))
        .extracting(message -> Json.parse(message.body()).text("id"))
        .hasSize(7)
        .doesNotHaveDuplicates();
  }

  @Test
  void aStormIsOneMailPerCluster() {
    for (int index = 0; index < 1000; index++) {
      notices.record(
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
  void aSilenceCoversEventsButNotTheTestAlert() {
    silence(null, null, "111122223333", "1h");
    notices.record(HOME, node("prod", "i-1", null, null));
    notices.post(TestAlert.of(HOME, Severity.WARNING, "me", time.now()));
    poll();
    assertThat(sns.on(Topic.EVENT)).hasSize(2);
    assertThat(sns.on(Topic.MAIL))
        .extracting(Message::subject)
        .containsExactly("[WARNING] Test alert from HyperPod Monitor");
  }
}
