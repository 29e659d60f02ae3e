package io.hpmon.poll.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.Severity;
import io.hpmon.model.Tracked;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.table.TableStore;
import io.hpmon.support.Json;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadableItemTest extends Harness {
  private static final String STATE = "state#" + HOME.id();
  private static final String REPORT = "monitor.unreadable notice";

  private Map<String, Object> stored(String pk, String sk) {
    return table.get(pk, sk).orElseThrow().attributes();
  }

  private Map<String, Object> copy(Alert report) {
    return stored(
        "unreadable#" + report.key().substring(report.key().lastIndexOf('|') + 1),
        (String) report.finding().details().get("sk"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          !silence#a                       | {not json                   | 1 | not a valid Silence
          !silence#a                       | {}                          | 1 | it lacks id
          MAIL:alerts#0#a                  | {"id":"a"}                  | 1 | it lacks scope
          MAIL:alerts#0#a                  | null                        | 1 | it lacks data
          MAIL:alerts#0#a                  | {"finding":{"type":"NEW"}}  | 1 | NEW
          EVENT:111122223333/us-west-2#0#a | {}                          | 2 | stored format 2
          no lane                          | {}                          | 1 | its key
          """)
  void aBadItemInTheOutboxStaysWhereItIsAndStopsNothing(
      String sk, String data, long format, String reason) {
    plant("outbox", sk, Map.of("data", data, "format", format));
    account.policy("research").set("CreateFailed", "no");
    assertThat(poll()).containsExactly(REPORT, "scheduler-config.failed firing");
    assertThat(details(AlertType.MONITOR_UNREADABLE))
        .containsEntry("pk", "outbox")
        .containsEntry("sk", sk);
    assertThat((String) details(AlertType.MONITOR_UNREADABLE).get("failureReason"))
        .contains(reason);
    assertThat(sns.on(Topic.EVENT)).hasSize(2);

    Monitor.Run cold = lead(monitor(new TableStore(table, Duration.ofDays(1)), scope -> account));
    assertThat(cold.poll().alerts()).isEmpty();
    assertThat(cold.poll().anyWaiting()).isFalse();
    assertThat(stored("outbox", sk)).containsEntry("data", data);
  }

  @Test
  void whatWaitsForADestinationOfALaterVersionIsKeptAndReported() {
    plant(
        "outbox",
        "PIGEON:loft#0#a",
        Map.of("data", Json.write(Samples.firing("a", Severity.CRITICAL))));
    poll();
    poll();
    poll();
    assertThat(sns.on(Topic.MAIL))
        .singleElement()
        .extracting(Message::body)
        .asString()
        .contains("no destination PIGEON");
    assertThat(table.get("outbox", "PIGEON:loft#0#a")).isPresent();
    assertThat(store.glance().anyWaiting()).isFalse();
  }

  @Test
  void anAlertStoredUnderAnotherUrgencyIsSentOnce() {
    plant(
        "outbox",
        "MAIL:alerts#2#a",
        Map.of("data", Json.write(Samples.firing("a", Severity.CRITICAL))));
    poll();
    poll();
    assertThat(sns.on(Topic.MAIL)).hasSize(1);
  }

  @Test
  void aResourceWhoseStateIsLostIsReadAsNewWithoutAlertsForItsPast() {
    var failing = account.quota("vision").set("UpdateFailed", "no");
    var deleted = account.quota("old").set("Deleted", null);
    account.plan("llm", "-9d", "9d");
    poll();
    plant(STATE, failing.arn, Map.of("data", "{cut short", "version", 1L, "expiresAt", 5L));
    plant(STATE, deleted.arn, Map.of("data", new byte[] {1, 2}, "version", 1L));
    assertThat(pollAfter("3d"))
        .containsExactlyInAnyOrder(
            REPORT, REPORT, "compute-quota.failed firing", "reservation.expiring firing 7d");
    assertThat(
            raised.stream()
                .filter(alert -> failing.arn.equals(alert.finding().details().get("sk")))
                .map(this::copy))
        .singleElement()
        .satisfies(
            copy ->
                assertThat(copy)
                    .containsEntry("data", "{cut short")
                    .containsEntry("copiedFrom", STATE)
                    .doesNotContainKey("expiresAt"));
    assertThat(poll()).isEmpty();
  }

  @Test
  void anOldDeletionIsNotReportedWhenOnlyALaterPollReadsTheResource() {
    var deleted = account.quota("old").set("Deleted", null);
    poll();
    plant(STATE, deleted.arn, Map.of("data", "{"));
    account.fail("ListComputeQuotas", ReadException.Cause.FAILED);
    assertThat(poll()).containsExactly(REPORT);
    account.heal();
    assertThat(poll()).isEmpty();
  }

  @Test
  void anItemThatIsDamagedTheSameWayAgainIsReplacedWithoutASecondReport() {
    var quota = account.quota("vision");
    for (int round = 0; round < 2; round++) {
      plant(STATE, quota.arn, Map.of("data", "{}"));
      assertThat(poll()).hasSize(1 - round);
      assertThat(store.load(HOME).resources()).containsKey(quota.arn);
    }
  }

  @Test
  void aLostHeadRepeatsNothingAndKeepsTheOutboxInOrder() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    long revision = store.head(HOME).revision();
    plant("scopes", HOME.id(), Map.of("revision", revision, "polledAt", "yesterday"));
    policy.set("Updated", null);
    assertThat(poll()).containsExactly(REPORT, "scheduler-config.failed resolved");
    assertThat(store.head(HOME).revision()).isGreaterThan(revision);
  }

  @Test
  void aResourceThatTheRulesThrowOnFailsThePollButOthersAreStillReported() {
    var plan = account.plan("llm", "9h", "30d").forJobs();
    poll();
    Tracked tracked = store.load(HOME).resources().get(plan.arn);
    var odd = new Memory(Map.of(), Map.of("starting|" + plan.first().arn, "soon"), Map.of(), null);
    plant(
        STATE,
        plan.arn,
        Map.of(
            "version",
            tracked.version(),
            "data",
            Json.write(Map.of("plan", tracked.resource(), "memory", odd))));
    account.policy("research").set("CreateFailed", "no");
    assertThatThrownBy(this::poll).hasMessageStartingWith("could not evaluate " + plan.arn);
    assertThat(sns.on(Topic.MAIL))
        .last()
        .extracting(Message::subject)
        .asString()
        .contains("research");
  }
}
