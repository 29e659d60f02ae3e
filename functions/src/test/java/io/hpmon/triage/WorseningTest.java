package io.hpmon.triage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An open condition stays current, and fires again when it gets worse. */
class WorseningTest extends Harness {
  private final FakeCluster prod = account.cluster("prod");

  @BeforeEach
  void triageIsOn() {
    triage = true;
  }

  /**
   * Polls now and again after {@code length}, and returns the alerts of both polls in the form of
   * {@link #handled}.
   */
  private List<String> pollNowAndAfter(String length) {
    poll();
    var all = new ArrayList<>(handled());
    pollAfter(length);
    all.addAll(handled());
    return all;
  }

  private FakeCluster.FakeGroup toldOfOneMissing() {
    var workers = prod.group("workers", 40, null).having(39);
    assertThat(pollNowAndAfter("30m")).containsExactly("cluster.degraded firing tell");
    return workers;
  }

  private FakeCluster.FakeGroup toldOfOneMissingWithFourHeldForRepair() {
    var workers = toldOfOneMissing();
    List.of("i-1", "i-2", "i-3", "i-4").forEach(node -> nodeFails(prod, node, "Replace"));
    workers.having(36);
    assertThat(pollNowAndAfter("30m")).contains("cluster.degraded firing digest AFTER_REPAIR");
    return workers;
  }

  @Test
  void aShortageFiresAtEachHigherStepOnly() {
    environment.put("OUTAGE_PERCENT", "0");
    var workers = toldOfOneMissing();
    var fired = new ArrayList<Integer>();
    for (int count : List.of(37, 36, 31, 30, 38, 29, 21, 20, 1, 0, 39, 0)) {
      workers.having(count);
      if (!pollNowAndAfter("30m").isEmpty()) {
        fired.add(count);
      }
      assertThat(open()).singleElement().asString().endsWith(" " + count + " of 40 instances");
    }
    assertThat(fired).containsExactly(36, 30, 20, 0);
    assertThat(mailed()).hasSize(5);
  }

  @Test
  void aWorseningMustLastAndAFurtherLossDoesNotRestartTheWait() {
    var workers = toldOfOneMissing();
    workers.having(36);
    assertThat(pollNowAndAfter("29m")).isEmpty();
    workers.having(39);
    poll();
    workers.having(36);
    assertThat(pollNowAndAfter("29m")).isEmpty();
    workers.having(25);
    assertThat(pollNowAndAfter("1h")).containsExactly("cluster.degraded firing tell");
  }

  @ParameterizedTest
  @CsvSource({
    "2,2,3,1,false",
    "2,2,3,0,true",
    "2,0,3,0,false",
    "2,,3,0,false",
    "3,1,4,1,true",
    "8,0,16,0,true"
  })
  void anUnhealthyPlanIsWorseAtAStepOrItsLastSpare(
      int first, Integer firstSpares, int then, int spares, boolean worse) {
    var plan = account.plan("llm", "-9d", "90d");
    plan.unhealthy = first;
    plan.spare = firstSpares;
    pollNowAndAfter("30m");
    plan.unhealthy = then;
    plan.spare = spares;
    assertThat(pollNowAndAfter("30m"))
        .isEqualTo(worse ? List.of("plan.unhealthy firing tell") : List.of());
  }

  @ParameterizedTest
  @CsvSource({"6,4,false", "6,3,true", "1,0,true", "0,0,false"})
  void idlenessIsWorseAtHalfTheUse(int first, int then, boolean worse) {
    var plan = account.plan("llm", "-9d", "90d");
    plan.inUse = first;
    pollNowAndAfter("2h");
    plan.inUse = then;
    assertThat(pollNowAndAfter("119m")).isEmpty();
    assertThat(poll()).isEqualTo(worse ? List.of("plan.idle firing") : List.of());
  }

  @Test
  void anIdleCapacityReservationIsWorseAtHalfTheUse() {
    var reservation = account.reservation("smcr-1", "-9d", "90d");
    reservation.inUse = 2;
    pollNowAndAfter("2h");
    reservation.inUse = 1;
    assertThat(over(2, "2h")).containsExactly("capacity.idle firing");
  }

  @Test
  void anIdlePeriodPagesOnceItHasCostEnough() {
    // Its 16 instances cost 500 USD an hour.
    environment.put("IDLE_COST_PAGE", "2500");
    var plan = account.plan("llm", "-5d", "20d");
    plan.inUse = 0;
    assertThat(pollNowAndAfter("2h")).containsExactly("plan.idle firing tell");
    assertThat(pollAfter("179m")).isEmpty();
    poll();
    assertThat(handled()).containsExactly("plan.idle firing page");
    assertThat(words(AlertType.PLAN_IDLE)).contains("has cost 2,500.00 USD so far");
    plan.inUse = 16;
    assertThat(pollNowAndAfter("1m")).containsExactly("plan.idle resolved page");
    plan.inUse = 0;
    assertThat(pollNowAndAfter("2h")).containsExactly("plan.idle firing digest OLD_NEWS");
  }

  @Test
  void idleCostDoesNotPageDuringAnOutageEvenOneThatBeginsInTheSamePoll() {
    environment.put("IDLE_COST_PAGE", "100");
    var plan = account.plan("llm", "-5d", "20d");
    var workers = prod.group("workers", 16, plan);
    poll();
    plan.inUse = 0;
    workers.having(0);
    assertThat(pollNowAndAfter("3h"))
        .contains("cluster.outage firing page", "plan.idle firing digest GROUPS_SHORT");
    workers.target = 0;
    assertThat(pollNowAndAfter("1m")).contains("plan.idle firing page");
  }

  @Test
  void aWaitThatIsRunningDoesNotStartOver() {
    var workers = prod.group("workers", 40, null).having(39);
    nodeFails(prod, "i-0", "Replace");
    assertThat(pollNowAndAfter("30m")).contains("cluster.degraded firing digest AFTER_REPAIR");
    List.of("i-1", "i-2", "i-3").forEach(node -> nodeFails(prod, node, "Replace"));
    workers.having(36);
    assertThat(pollNowAndAfter("30m")).contains("cluster.degraded firing digest AFTER_REPAIR");
    assertThat(pollAfter("88m")).isEmpty();
    poll();
    assertThat(handled()).containsExactly("cluster.degraded reminder tell");
  }

  @Test
  void whatExplainedOneMissingNodeDoesNotExplainTen() {
    var workers = prod.group("workers", 40, null).having(39);
    nodeFails(prod, "i-0", "Replace");
    pollNowAndAfter("30m");
    workers.having(30);
    assertThat(pollNowAndAfter("30m")).containsExactly("cluster.degraded firing tell");
  }

  @Test
  void aHeldWorseningThatPassesIsNeverAnnouncedAndHidesNoLaterOne() {
    var workers = toldOfOneMissingWithFourHeldForRepair();
    workers.having(39);
    assertThat(pollNowAndAfter("5h")).isEmpty();
    acknowledge(null);
    workers.having(36);
    assertThat(pollNowAndAfter("30m")).containsExactly("cluster.degraded reminder tell");
    assertThat(words(AlertType.CLUSTER_DEGRADED)).contains("is now worse", "has only 39 of 40");
    assertThat(pollNowAndAfter("5h")).isEmpty();
  }

  @Test
  void aWorseningThatAReminderJustReportedDoesNotFireAgain() {
    var workers = prod.group("workers", 40, null).having(39);
    silence("*", null, null, "1h");
    pollNowAndAfter("50m");
    workers.having(30);
    assertThat(pollNowAndAfter("10m")).containsExactly("cluster.degraded reminder tell");
    assertThat(pollNowAndAfter("1h")).isEmpty();
  }

  @Test
  void otherAlertsQuoteTheNumbersOfTheSamePoll() {
    toldOfOneMissing().having(38);
    account.policy("research").on(prod).set("UpdateFailed", "no");
    poll();
    assertThat(words(AlertType.SCHEDULER_CONFIG_FAILED)).contains("has only 38 of 40");
  }

  @Test
  void alertmanagerIsSentTheLatestNumbersUnderTheSameLabels() {
    routes = new FakeRoutes(time, FakeRoutes.route("am", "alertmanager"));
    toldOfOneMissing().having(37);
    pollAfter("5m");
    List<Document> sent =
        routes.of("am").stream()
            .flatMap(json -> Json.parse("{\"all\":" + json + "}").children("all").stream())
            .toList();
    assertThat(sent.get(sent.size() - 1).child("annotations").text("summary"))
        .endsWith("has only 37 of 40 instances");
    assertThat(sent.stream().map(alert -> alert.child("labels")).distinct()).hasSize(1);
  }

  @Test
  void aPollInWhichNothingChangedWritesNoState() {
    environment.put("IDLE_COST_PAGE", "1000000");
    var plan = account.plan("llm", "-9d", "90d");
    var workers = prod.group("workers", 16, plan);
    account.policy("research").on(prod).set("UpdateFailed", "no");
    account.plan("ending", "-9d", "6d");
    poll();
    workers.having(7);
    plan.inUse = 7;
    plan.unhealthy = 9;
    over(5, "30m");
    workers.having(0);
    plan.inUse = 0;
    over(5, "30m");
    assertThat(handled()).containsExactly("plan.idle firing digest GROUPS_SHORT");
    assertThat(open()).hasSize(6);
    long revision = store.head(HOME).revision();
    over(8, "30m");
    assertThat(store.head(HOME).revision()).isEqualTo(revision);
  }

  @Test
  void aWorseningThatAReminderReportedWhileDescribeFailedDoesNotFireAgain() {
    var workers = toldOfOneMissing();
    silence("*", null, null, "20m");
    workers.having(30);
    poll();
    prod.describeFails = ReadException.Cause.FAILED;
    assertThat(pollAfter("20m")).containsExactly("cluster.degraded reminder");
    prod.describeFails = null;
    assertThat(pollNowAndAfter("1h")).isEmpty();
  }

  @Test
  void idleCostDoesNotPageWhileThePlansCountLagsBehindARecovery() {
    environment.put("IDLE_COST_PAGE", "100");
    var plan = account.plan("llm", "-5d", "20d");
    var workers = prod.group("workers", 16, plan);
    poll();
    plan.inUse = 0;
    workers.having(0);
    pollNowAndAfter("3h");
    workers.having(16);
    assertThat(pollNowAndAfter("29m")).noneMatch(alert -> alert.startsWith("plan.idle"));
    assertThat(pollNowAndAfter("1m")).containsExactly("plan.idle firing page");
  }

  @Test
  void anAcknowledgementCoversAWorseningThatWasHeldWhenItWasGiven() {
    var workers = toldOfOneMissingWithFourHeldForRepair();
    acknowledge(null);
    workers.having(37);
    assertThat(pollNowAndAfter("5h")).isEmpty();
    workers.having(36);
    assertThat(pollNowAndAfter("5h")).isEmpty();
    workers.having(30);
    assertThat(pollNowAndAfter("30m")).containsExactly("cluster.degraded firing tell");
  }
}
