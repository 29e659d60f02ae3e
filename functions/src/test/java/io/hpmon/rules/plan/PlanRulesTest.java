package io.hpmon.rules.plan;

import static io.hpmon.model.AlertType.PLAN_FAILED;
import static io.hpmon.model.AlertType.PLAN_IDLE;
import static io.hpmon.model.AlertType.PLAN_UNATTACHED;
import static io.hpmon.model.AlertType.PLAN_UNHEALTHY;
import static io.hpmon.model.AlertType.RESERVATION_EXPIRING;
import static io.hpmon.testing.FakeTime.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Fields;
import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRulesTest extends Harness {
  private static final String UNATTACHED = "plan.unattached notice";

  @BeforeEach
  void noStages() {
    environment.put("START_WARNINGS", "");
    environment.put("EXPIRY_WARNINGS", "");
  }

  @Test
  void theFirstPollReportsOnlyFailedPlansThatEndInTheFuture() {
    account.plan("old", "-9d", "-1d").all("Failed");
    account.plan("timeless").status = "Failed";
    account.plan("odd", "-9d", "-1d").status = "Archived";
    account.plan("unpaid", "9d", "19d").all("Failed").message = "Payment declined";
    assertThat(poll()).containsExactly("plan.failed notice");
    assertThat(details(PLAN_FAILED)).containsEntry("failureReason", "Payment declined");
    account.plan("new-and-timeless").status = "Failed";
    account.plan("new-and-odd", "-9d", "-1d").status = "Archived";
    assertThat(poll()).containsExactly("plan.failed notice", "monitor.unknown-status notice");
  }

  @ParameterizedTest
  @EnumSource(names = {"NOT_FOUND", "DENIED"})
  void aPlanWithTimeLeftThatVanishesIsRemovedAndNoBlindness(Cause answer) {
    var plan = account.plan("llm", "-9d", "30m").shared();
    poll();
    account.remove(plan);
    account.fail("DescribeTrainingPlan", answer);
    assertThat(poll()).containsExactly("plan.removed notice", "reservation.expiring resolved");
    assertThat(details(RESERVATION_EXPIRING)).containsEntry("outcome", "gone");
    assertThat(pollAt("2h")).isEmpty();
  }

  @Test
  void aPlanThatIsSharedAgainRepeatsNothingAndCanBeRemovedAgain() {
    environment.put("START_WARNINGS", "24h");
    var plan = account.plan("llm", "9h", "30d").shared();
    assertThat(poll()).containsExactly("reservation.starting notice 24h");
    for (int round = 0; round < 2; round++) {
      account.remove(plan);
      assertThat(poll()).containsExactly("plan.removed notice");
      account.resources.add(plan);
      assertThat(poll()).isEmpty();
    }
  }

  @Test
  void anUnansweredDescribeRemovesNothing() {
    var plan = account.plan("llm", "-9d", "30d");
    poll();
    account.remove(plan);
    account.fail("DescribeTrainingPlan", Cause.FAILED);
    poll();
    assertThat(pollAfter("14m")).isEmpty();
    assertThat(pollAfter("1h")).containsExactly("monitor.blind firing");
  }

  @ParameterizedTest
  @CsvSource({"300000.00,240", "299999,240", "1234.5,0.99", "xxxx.xx,", "NaN,", ","})
  void idleSpendIsTheFeeSpreadOverAllInstanceHours(String fee, Double cost) {
    var plan = account.plan("llm", "-100h", "400h", "500h", "1000h");
    plan.blocks.forEach(block -> block.count = 10);
    plan.fee = fee;
    plan.inUse = 2;
    pollAt("0");
    assertThat(pollAt("119m")).isEmpty();
    assertThat(pollAt("2h")).containsExactly("plan.idle firing");
    assertThat(details(PLAN_IDLE))
        .containsEntry("idleInstances", 8)
        .containsEntry("currency", "USD");
    assertThat(details(PLAN_IDLE).get("idleCostPerHour"))
        .isEqualTo(cost == null ? null : Fields.number(cost));
  }

  @Test
  void idleEndsAtTheThresholdAndNotOnWhatIsUnknown() {
    var plan = account.plan("llm", "-1d", "30d");
    plan.inUse = 7;
    poll();
    assertThat(pollAfter("2h")).containsExactly("plan.idle firing");
    plan.inUse = null;
    assertThat(poll()).isEmpty();
    plan.inUse = 8;
    account.fail("List.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    plan.status = "Paused";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    plan.status = "Active";
    assertThat(poll()).containsExactly("plan.idle resolved");
    plan.inUse = 0;
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"12.5,0", "12.51,1"})
  void theIdleThresholdTakesDecimals(String percent, int alerts) {
    environment.put("IDLE_BELOW_PERCENT", percent);
    account.plan("llm", "-1d", "30d").inUse = 2;
    poll();
    assertThat(pollAfter("2h")).hasSize(alerts);
  }

  @Test
  void idlenessDoesNotBeginShortlyBeforeAReclaimButStaysOpenIfItHadBegun() {
    account.plan("idle-early", "-9d", "10h").inUse = 0;
    var draining = account.plan("draining", "-9d", "10h");
    poll();
    draining.inUse = 0;
    assertThat(pollAt("3h")).containsExactly("plan.idle firing");
    assertThat(pollAt("5h")).isEmpty();
    assertThat(pollAt("10h")).containsOnlyOnce("plan.idle resolved");
  }

  @Test
  void unhealthyInstancesMustLastAndBeRead() {
    var plan = account.plan("llm", "-1d", "30d");
    plan.unhealthy = 2;
    plan.spare = 1;
    poll();
    account.fail("Describe.*", Cause.FAILED);
    assertThat(pollAfter("31m")).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("plan.unhealthy firing");
    assertThat(details(PLAN_UNHEALTHY))
        .containsEntry("unhealthyInstances", 2)
        .containsEntry("spareInstances", 1);
    plan.unhealthy = 0;
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.fail("List.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("plan.unhealthy resolved");
  }

  @Test
  void unhealthyEndsWithThePlan() {
    var plan = account.plan("llm", "-1d", "30d");
    plan.unhealthy = 1;
    poll();
    pollAfter("30m");
    plan.all("Expired");
    assertThat(poll()).contains("plan.unhealthy resolved");
  }

  @Test
  void anUnattachedPlanIsReportedOncePerStart() {
    var plan = account.plan("llm", "2d", "5d", "9d", "12d");
    assertThat(pollAt(at("24h").minusSeconds(1))).isEmpty();
    assertThat(pollAt("24h")).containsExactly(UNATTACHED);
    assertThat(details(PLAN_UNATTACHED)).containsEntry("startTime", at("2d").toString());
    var cluster = account.cluster("prod");
    cluster.group("workers", 16, plan);
    poll();
    cluster.groups.clear();
    assertThat(poll()).isEmpty();
    assertThat(pollAt("8d")).contains(UNATTACHED);
  }

  @Test
  void aGroupThatWantsNothingDoesNotCount() {
    account.cluster("prod").group("workers", 0, account.plan("llm", "5h", "30d"));
    assertThat(poll()).containsExactly(UNATTACHED);
    assertThat(raised.get(0).finding().nextSteps().get(0))
        .startsWith("Raise the target count of workers");
  }

  @Test
  void aGroupInAnotherWatchedAccountCountsForAsLongAsItIsThere() {
    otherAccounts = true;
    var member = new FakeAccount(new Scope("999988887777", HOME.region()));
    var group = member.cluster("lab").group("workers", 16, account.plan("llm", "5h", "30d"));
    assertThat(poll()).isEmpty();
    monitor(store, scope -> member).work(member.scope, "run", deadline());
    assertThat(poll()).isEmpty();
    group.target = 0;
    monitor(store, scope -> member).work(member.scope, "run", deadline());
    assertThat(pollAfter("30m")).containsExactly(UNATTACHED);
  }

  @Test
  void aGroupOnAnotherPlanDoesNotCount() {
    var cluster = account.cluster("prod");
    cluster.group("workers", 16, account.plan("current", "-1d", "30d"));
    account.policy("research").on(cluster);
    account.plan("next", "5h", "30d");
    assertThat(poll()).containsExactly(UNATTACHED);
  }

  @Test
  void aPlanWithoutBlocksUsesItsOwnStart() {
    var plan = account.plan("llm");
    plan.status = "Scheduled";
    plan.start = at("5h");
    account.plan("begun").start = at("-1h");
    assertThat(poll()).containsExactly(UNATTACHED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "attached",
        "shared",
        "jobs",
        "jobs first",
        "no-gap",
        "expired",
        "unlisted clusters",
        "undescribed clusters"
      })
  void aPlanIsNotReportedAsUnattachedWithoutEvidence(String why) {
    var plan = account.plan("llm", "5h", "30d");
    var cluster = account.cluster("prod");
    switch (why) {
      case "attached" -> cluster.group("workers", 16, plan).having(0);
      case "jobs first" -> plan.targets = List.of("training-job", "hyperpod-cluster");
      case "shared" -> plan.shared();
      case "jobs" -> plan.forJobs();
      case "no-gap" -> plan.add("-1d", "5h").count = 32;
      case "expired" -> plan.all("Expired");
      case "unlisted clusters" -> account.fail("ListClusters", Cause.FAILED);
      default -> account.fail("DescribeCluster", Cause.FAILED);
    }
    assertThat(poll()).isEmpty();
  }
}
