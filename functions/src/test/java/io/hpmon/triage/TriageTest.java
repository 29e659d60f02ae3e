package io.hpmon.triage;

import static io.hpmon.poll.ReadException.Cause.DENIED;
import static io.hpmon.poll.ReadException.Cause.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.triage.Attention;
import io.hpmon.poll.ReadException;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table for each rule of docs/triage.md, through the real poll. */
class TriageTest extends Harness {
  private final FakeCluster prod = account.cluster("prod");

  @BeforeEach
  void triageIsOn() {
    triage = true;
    poll();
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 0})
  void rule1AKeyThatHasPagedPagesToItsEnd(int inUseAfterwards) {
    var plan = account.plan("llm", "-9d", "5h");
    pollAt("1h");
    assertThat(handled())
        .containsExactly("plan.purchased notice tell", "reservation.expiring firing tell");
    pollAt("3h");
    assertThat(handled()).containsExactly("reservation.expiring firing page");
    plan.inUse = inUseAfterwards;
    pollAt("4h");
    assertThat(handled()).containsExactly("reservation.expiring firing page");
    pollAt("5h");
    assertThat(handled()).contains("reservation.expiring resolved page");
    assertThat(sns.on(Topic.MAIL))
        .extracting(Message::attention)
        .containsExactly(Attention.TELL, Attention.PAGE, Attention.PAGE, Attention.TELL);
  }

  @ParameterizedTest
  @CsvSource({
    "FAILED,30d,digest BRIEF_OUTAGE",
    "FAILED,320m,digest BRIEF_OUTAGE",
    "FAILED,5h,page",
    "DENIED,30d,page"
  })
  void rule1FailingReadsWaitUnlessDeniedOrAReclaimIsNear(
      ReadException.Cause cause, String planEnds, String handling) {
    account.plan("llm", "-9d", planEnds);
    poll();
    account.fail("ListComputeQuotas", cause);
    if (poll().isEmpty()) {
      pollAfter("5m");
    }
    assertThat(handled()).containsExactly("monitor.blind firing " + handling);
  }

  @ParameterizedTest
  @CsvSource({"denial,1m", "nothing,30m"})
  void rule7BlindnessThatWaitedFiresAgain(String cause, String after) {
    account.fail("ListComputeQuotas", FAILED);
    poll();
    pollAfter("5m");
    assertThat(handled()).containsExactly("monitor.blind firing digest BRIEF_OUTAGE");
    if (cause.equals("denial")) {
      account.heal();
      account.fail("ListComputeQuotas", DENIED);
    }
    pollAfter(after);
    assertThat(handled()).contains("monitor.blind firing page");
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Reboot,4,10m,0",
    "Reboot,5,10m,1",
    "Replace,9,1m,1",
    "Reboot,9,20m,0",
    "None,2,10m,2"
  })
  void rule2RepairsWaitUnlessFiveNodesFailInAnHour(
      String repair, int nodes, String apart, int mails) {
    for (int node = 0; node < nodes; node++) {
      nodeFails(prod, "i-" + node, repair);
      pollAfter(apart);
    }
    assertThat(mailed()).hasSize(mails);
  }

  @ParameterizedTest
  @CsvSource({
    "1,1,InService,InService,digest AFTER_REPAIR",
    "0,1,InService,InService,tell",
    "1,3,InService,InService,tell",
    "0,3,Updating,InService,digest IN_PROGRESS",
    "0,3,InService,SystemUpdating,digest IN_PROGRESS",
    "1,1,Updating,Failed,tell"
  })
  void rule2AShortGroupWaitsIfSomethingExplainsIt(
      int repairs, int missing, String clusterStatus, String groupStatus, String handling) {
    if (repairs > 0) {
      nodeFails(prod, "i-1", "Replace");
    }
    prod.set(clusterStatus, null).group("workers", 8, null).having(8 - missing).status =
        groupStatus;
    if (!poll().contains("cluster.degraded firing")) {
      pollAfter("30m");
    }
    assertThat(handled()).contains("cluster.degraded firing " + handling);
  }

  @ParameterizedTest
  @CsvSource({"1m,1,digest AFTER_REPAIR", "1m,2,tell", "2h,1,tell"})
  void rule2AnUnhealthyCountWaitsForARecentRepair(
      String repairAgo, int unhealthy, String handling) {
    var plan = account.plan("llm", "-9d", "30d");
    prod.group("workers", 16, plan);
    nodeFails(prod, "i-1", "Replace");
    pollAfter(repairAgo);
    plan.unhealthy = unhealthy;
    poll();
    pollAfter("30m");
    assertThat(handled()).containsExactly("plan.unhealthy firing " + handling);
  }

  @Test
  void rule2OnlyTheFirstStageOfAStartIsTold() {
    account.plan("llm", "2d", "30d").forJobs();
    pollAt("1d");
    assertThat(handled())
        .containsExactly("plan.purchased notice tell", "reservation.starting notice tell");
    pollAt("47h");
    assertThat(handled()).containsExactly("reservation.starting notice digest LATER_STAGE");
  }

  @ParameterizedTest
  @CsvSource({"26h,digest LAST_DAY", "27h,tell"})
  void rule2IdlenessInTheLastDayWaits(String ends, String handling) {
    account.plan("llm", "-9d", ends).inUse = 1;
    poll();
    pollAfter("2h");
    assertThat(handled()).contains("plan.idle firing " + handling);
  }

  @Test
  void rule2IdlenessInTheLastDayGoesOnWaitingWhileThePlanCannotBeRead() {
    account.plan("llm", "-9d", "20h").inUse = 1;
    poll();
    pollAfter("2h");
    account.fail("ListTrainingPlans", FAILED);
    assertThat(poll()).isEmpty();
  }

  @Test
  void rule3AFailedClustersNodeFaultsGoToTheDigest() {
    prod.set("Failed", "no");
    nodeFails(prod, "i-1", "None");
    poll();
    assertThat(handled()).contains("node.unhealthy notice digest CLUSTER_FAILED");
  }

  @Test
  void rule3AFailedClustersWarningsWaitUntilItRecovers() {
    prod.set("Failed", "no").group("workers", 8, null).status = "Degraded";
    account.policy("research").on(prod).set("UpdateFailed", "no");
    account.cluster("lab").group("workers", 8, null).status = "Degraded";
    poll();
    assertThat(handled())
        .containsExactlyInAnyOrder(
            "cluster.failed firing page",
            "scheduler-config.failed firing page",
            "cluster.degraded firing digest CLUSTER_FAILED",
            "cluster.degraded firing tell");
    assertThat(mailed()).hasSize(2);
    assertThat(pollAfter("5h")).isEmpty();
    prod.set("InService", null);
    poll();
    assertThat(handled())
        .containsExactlyInAnyOrder(
            "cluster.failed resolved page", "cluster.degraded reminder tell");
  }

  @ParameterizedTest
  @CsvSource({
    "a,No address for i-0000000b,1h,digest SAME_ERROR",
    "a,,1h,digest SAME_ERROR",
    "a,No capacity,1h,tell",
    "b,No address for i-0000000a,1h,tell",
    "a,No address for i-0000000a,24h,tell"
  })
  void rule3OneErrorOfAGroupADayIsToldAndEachNewCause(
      String group, String cause, String later, String handling) {
    error("a", "No address for i-0000000a");
    pollAfter(later);
    assertThat(handled()).containsExactly("cluster.error notice tell");
    error(group, cause);
    poll();
    assertThat(handled()).containsExactly("cluster.error notice " + handling);
  }

  @ParameterizedTest
  @CsvSource({"3,2m,9", "20,4m,30", "1,1m,5"})
  void rule3ChangesAreMailedAfterAPauseOrHalfAnHour(int changes, String apart, int firstMailAfter) {
    var quota = account.quota("vision").on(prod);
    poll();
    Instant first = time.now().plusSeconds(60);
    int minute = 0;
    for (; sns.on(Topic.MAIL).isEmpty() && minute < 60; minute++) {
      long every = FakeTime.span(apart).toMinutes();
      if (minute % every == 0 && minute / every < changes) {
        quota.update("Weight", 100 + minute);
      }
      pollAt(first.plusSeconds(60L * minute));
    }
    assertThat(minute - 1).isEqualTo(firstMailAfter);
    assertThat(sns.on(Topic.MAIL)).hasSize(1);
    assertThat(store.nextLane(null)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "6,6,1d,digest OLD_NEWS",
    "6,4,1d,digest OLD_NEWS",
    "6,3,1d,tell",
    "0,0,1d,digest OLD_NEWS",
    "6,6,7d,tell"
  })
  void rule4IdlenessThatIsBackIsToldOnlyIfClearlyWorse(
      int first, int second, String after, String handling) {
    var plan = account.plan("llm", "-9d", "90d");
    plan.inUse = first;
    poll();
    pollAfter("2h");
    plan.inUse = 16;
    poll();
    pollAfter(after);
    plan.inUse = second;
    poll();
    pollAfter("2h");
    assertThat(handled()).containsExactly("plan.idle firing " + handling);
    assertThat(pollAfter("2h")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3,digest OLD_NEWS", "4,tell"})
  void rule4AShortageThatIsBackIsToldIfDoubledOrAfterTwoHours(int missing, String handling) {
    var workers = prod.group("workers", 16, null).having(14);
    poll();
    pollAfter("30m");
    workers.having(16);
    poll();
    workers.having(16 - missing);
    poll();
    pollAfter("30m");
    assertThat(handled()).containsExactly("cluster.degraded firing " + handling);
    assertThat(pollAfter("119m")).isEmpty();
    assertThat(poll()).hasSize(handling.equals("tell") ? 0 : 1);
    assertThat(mailed()).hasSize(3);
  }

  @Test
  void rule4WhatWaitsAsOldNewsIsToldOnceItGetsWorse() {
    var plan = account.plan("llm", "-9d", "90d");
    for (int inUse : List.of(6, 16, 6)) {
      plan.inUse = inUse;
      poll();
      pollAfter("2h");
    }
    plan.inUse = 2;
    poll();
    assertThat(handled()).containsExactly("plan.idle reminder tell");
  }

  @ParameterizedTest
  @CsvSource({"0,0,digest NOTHING_AT_STAKE", "1,0,tell", "0,4,tell"})
  void rule5ADrainedCountdownIsToldOnce(int inUse, int wanted, String handling) {
    environment.put("IDLE_BELOW_PERCENT", "0");
    environment.put("STUCK_AFTER", "99d");
    var plan = account.plan("llm", "-9d", "6d");
    plan.inUse = 0;
    var workers = prod.group("workers", 0, plan);
    poll();
    assertThat(handled())
        .containsExactly("plan.purchased notice tell", "reservation.expiring firing tell");
    plan.inUse = inUse;
    workers.target = wanted;
    pollAt("4d");
    assertThat(handled()).containsExactly("reservation.expiring firing " + handling);
    pollAt("6d");
    assertThat(handled())
        .containsExactlyInAnyOrder(
            "reservation.expired notice tell", "reservation.expiring resolved tell");
  }

  @Test
  void rule5AStageThatWaitsIsToldOnceSomethingIsKnownToBeAtStake() {
    environment.put("IDLE_BELOW_PERCENT", "0");
    var plan = account.plan("llm", "-9d", "6d");
    plan.inUse = 0;
    poll();
    pollAt("4d");
    account.fail("ListClusters", FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    plan.inUse = 4;
    poll();
    assertThat(handled()).containsExactly("reservation.expiring reminder tell");
  }

  @ParameterizedTest
  @CsvSource({"20m,false,digest NEVER_TOLD", "20m,true,none", "3h,false,tell", "3h,true,tell"})
  void rule6OnlyThoseWhoWereToldHearOfTheEnd(String lasts, boolean silenced, String handling) {
    var workers = prod.set("Updating", null).group("workers", 8, null).having(7);
    poll();
    pollAfter("30m");
    prod.set("InService", null);
    pollAfter(lasts);
    if (silenced) {
      silence(null, "prod", null, "1h");
    }
    workers.having(8);
    poll();
    assertThat(handled()).containsExactly("cluster.degraded resolved " + handling);
  }

  @Test
  void rule7AWaitThatEndsUnderASilenceDoesNotFireAgain() {
    account.fail("ListComputeQuotas", FAILED);
    poll();
    pollAfter("5m");
    silence("monitor.blind", null, null, "1d");
    assertThat(pollAfter("13h")).containsExactly("monitor.blind reminder");
    pollAfter("12h");
    assertThat(handled()).containsExactly("monitor.blind reminder page");
  }

  @Test
  void rule7AReadThatTheAnnouncementNamedDoesNotPageAgain() {
    account.fail("ListComputeQuotas", FAILED);
    poll();
    pollAfter("5m");
    account.heal();
    account.fail("ListClusters", FAILED);
    pollAfter("30m");
    assertThat(handled()).containsExactly("monitor.blind firing page");
    assertThat(pollAfter("6m")).isEmpty();
  }

  @Test
  void rule7LaterRepairsDoNotLengthenAWait() {
    prod.group("workers", 8, null).having(7);
    nodeFails(prod, "i-0", "Replace");
    poll();
    pollAfter("30m");
    nodeFails(prod, "i-1", "Replace");
    pollAfter("119m");
    nodeFails(prod, "i-2", "Replace");
    assertThat(mailed()).isEmpty();
    poll();
    assertThat(handled()).contains("cluster.degraded reminder tell");
    assertThat(pollAfter("9h")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2,1h,0", "3,11h,1", "3,12h,0", "12,25m,1", "30,1h,2"})
  void aNodesThirdFaultInADayIsToldOnceADay(int faults, String apart, int mails) {
    for (int fault = 0; fault < faults; fault++) {
      nodeFails(prod, "i-1", "Reboot");
      pollAfter(apart);
    }
    assertThat(mailed()).hasSize(mails).allMatch(subject -> subject.endsWith("keeps failing"));
  }

  @Test
  void oneFaultThatComesAsBothKindsOfEventCountsOnce() {
    for (int fault = 0; fault < 2; fault++) {
      nodeFails(prod, "i-1", "None");
      receive(
          new ClusterEvent.NodeUnhealthy(
              prod.arn, "prod", "i-1", "It is unhealthy", "None", null, true));
      pollAfter("1h");
      assertThat(handled())
          .containsExactlyInAnyOrder(
              "node.unhealthy notice tell", "node.unhealthy notice digest SAME_FAULT");
    }
  }

  @Test
  void withTriageOffAllIsToldAtOnceEvenWhatWasWaiting() {
    prod.set("Updating", null).group("workers", 8, null).having(7);
    poll();
    pollAfter("30m");
    triage = false;
    nodeFails(prod, "i-1", "Reboot");
    poll();
    assertThat(handled())
        .containsExactlyInAnyOrder("cluster.degraded reminder tell", "node.unhealthy notice tell");
  }

  private void error(String group, String cause) {
    receive(new ClusterEvent.Failure(prod.arn, "prod", group, null, "It failed.", cause));
  }
}
