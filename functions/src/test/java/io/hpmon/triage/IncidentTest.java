package io.hpmon.triage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Incident;
import io.hpmon.poll.DigestWriter;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncidentTest extends Harness {

  private final FakeCluster prod = account.cluster("prod");

  @BeforeEach
  void triageIsOn() {
    triage = true;
    chat = true;
    poll();
  }

  private List<String> threads() {
    return sns.on(Topic.CHAT).stream()
        .map(message -> Json.parse(message.body()).child("metadata").text("threadId"))
        .toList();
  }

  @Test
  void aClusterWithItsPolicyAndQuotasIsOneMessageAndAnotherClusterIsAnother() {
    account.policy("research").on(prod).set("UpdateFailed", "no");
    account.quota("vision").on(prod).set("UpdateFailed", "no");
    nodeFails(prod, "i-1", "None");
    account.cluster("lab").set("Failed", "no");
    poll();
    assertThat(raised.stream().map(Alert::incident).distinct())
        .extracting(Incident::about)
        .containsExactlyInAnyOrder("prod", "lab");
    assertThat(mailed())
        .hasSize(2)
        .anyMatch(subject -> subject.matches("\\[CRITICAL].*\\(\\+2 more\\)"));
    assertThat(threads()).hasSize(2).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"28m,1", "29m,2"})
  void anIncidentEndsAfterHalfAnHourOfQuiet(String quiet, int incidents) {
    var policy = account.policy("research").on(prod).set("UpdateFailed", "no");
    poll();
    pollAfter("5h");
    policy.set("Updated", null);
    poll();
    pollAfter(quiet);
    prod.set("Failed", "no");
    poll();
    assertThat(Set.copyOf(threads())).hasSize(incidents);
  }

  @Test
  void aRecoveryIsNotHiddenBehindALesserNotice() {
    var policy = account.policy("research").on(prod);
    poll();
    policy.set("UpdateFailed", "no");
    poll();
    policy.update("Weight", 20);
    poll();
    assertThat(mailed()).last().asString().startsWith("[RESOLVED]").endsWith("(+1 more)");
    assertThat(sns.on(Topic.MAIL).get(1).body()).startsWith("2 alerts:\n- [RESOLVED]");
  }

  @Test
  void aSecondFailureSaysThatTheConditionWasAlreadyOpen() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    policy.version++;
    poll();
    assertThat(raised.get(0).finding().summary())
        .endsWith("open since Mon 1 Mar 09:02 UTC. The problem has now happened again or changed.");
  }

  @Test
  void aBurstGivesEachChangeAndItsStepsOnce() {
    List<FakeGoverned> quotas =
        Stream.of("a", "b", "c").map(team -> account.quota(team).on(prod)).toList();
    poll();
    quotas.forEach(quota -> quota.update("Weight", "to-" + quota.name));
    poll();
    pollAfter("5m");
    assertThat(sns.on(Topic.MAIL).get(0).body())
        .contains("to-a", "to-b", "to-c")
        .containsOnlyOnce("What to do");
  }

  @Test
  void whatWasOpenInTheFirstReleaseCountsAsTold() {
    var open =
        new OpenCondition(
            Samples.finding("vision", Severity.CRITICAL),
            "",
            FakeTime.START,
            FakeTime.START,
            false,
            true);
    assertThat(open.telling().paged()).isTrue();
    assertThat(open.telling().hold()).isNull();
  }

  @Test
  void aConditionThatIsBackSaysWhenItLastEnded() {
    var policy = account.policy("research");
    for (String status : List.of("UpdateFailed", "Updated", "UpdateFailed")) {
      policy.set(status, null);
      poll();
    }
    assertThat(raised.get(0).finding().summary())
        .endsWith("This problem has returned. It last ended at Mon 1 Mar 09:03 UTC.");
  }

  @ParameterizedTest
  @CsvSource({"3,is Degraded.", "5,And 2 more: see hpmon status."})
  void anAlertNamesUpToThreeOtherConditionsOfItsIncident(int others, String ending) {
    IntStream.range(0, others)
        .forEach(index -> prod.group("group-" + index, 1, null).status = "Degraded");
    poll();
    account.policy("research").on(prod).set("UpdateFailed", "no");
    poll();
    List<String> lines = raised.get(0).finding().summary().lines().toList();
    assertThat(lines).filteredOn(line -> line.startsWith("Still open since")).hasSize(3);
    assertThat(lines).last().asString().endsWith(ending);
  }

  @Test
  void aTeamThatWasToldHearsOfTheEndThoughItsQuotaHasGone() {
    var quota = account.quota("vision").on(prod);
    prod.set("Failed", "no");
    poll();
    quota.promising(false, 1, null);
    prod.message = "still no";
    poll();
    prod.set("InService", null);
    poll();
    assertThat(found(AlertType.CLUSTER_FAILED).audience().teams()).containsExactly("vision");
  }

  @Test
  void eachHeldAlertIsInExactlyOneDigestWhichPassesItsFilters() {
    var digests = new DigestWriter(store, new Routing(true, false), ZoneOffset.UTC, time);
    for (int day = 0; day < 7; day++) {
      nodeFails(prod, "i-" + day, "Reboot");
      pollAfter("1d");
    }
    assertThat(digests.post(HOME, List.of(store.load(HOME)), time.now())).isTrue();
    nodeFails(prod, "i-9", "Reboot");
    poll();
    // The first digest's alerts have not been deleted, as after a crash.
    assertThat(digests.post(HOME, List.of(store.load(HOME)), time.now())).isTrue();
    poll();
    List<Message> mails = sns.on(Topic.MAIL);
    assertThat(mails).hasSize(2);
    assertThat(mails.get(0).body()).contains("prod: 7 node faults, all repaired");
    assertThat(mails.get(1).body()).contains("prod: 1 node fault, repaired");
    assertThat(mails.get(0).attention()).isEqualTo(Attention.TELL);
    assertThat(mails.get(0).attributes())
        .containsEntry("cluster", List.of("prod"))
        .containsEntry("type", List.of("monitor.digest", "node.unhealthy"));
    store.dropCovered();
    assertThat(store.waiting(Lane.HELD, null, 99)).isEmpty();
  }
}
