package io.hpmon.triage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.rules.digest.DigestSections;
import io.hpmon.rules.digest.UseSections;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks rule 3 of docs/triage.md, which holds back an alert that another alert already explains,
 * and the limits of those holds.
 */
class OneCauseTest extends Harness {
  private final FakePlan plan = account.plan("llm", "-9d", "90d");
  private final FakeCluster prod = account.cluster("prod");
  private final FakeCluster.FakeGroup workers = prod.group("workers", 16, plan);

  @BeforeEach
  void triageIsOn() {
    triage = true;
    poll();
  }

  private List<String> handled(String type, String after) {
    pollAfter(after);
    return handled().stream().filter(alert -> alert.startsWith(type)).toList();
  }

  @Test
  void aDeadGroupIsOnePageAndOneResolution() {
    workers.having(0).status = "Failed";
    plan.inUse = 0;
    plan.unhealthy = 16;
    assertThat(handled("cluster", "1m")).containsExactly("cluster.degraded firing digest OUTAGE");
    over(20, "10m");
    workers.having(16).status = "InService";
    over(2, "10m");
    plan.inUse = 16;
    plan.unhealthy = 0;
    poll();
    assertThat(open()).isEmpty();
    assertThat(mailed())
        .hasSize(2)
        .first()
        .asString()
        .startsWith("[CRITICAL] Group workers of cluster prod has lost all 16");
  }

  @ParameterizedTest
  @CsvSource({"15,15,false", "15,13,true", "16,15,true"})
  void afterAnOutageTheShortageIsToldIfItIsWorseThanPeopleKnow(
      int before, int after, boolean told) {
    workers.having(before);
    over(2, "30m");
    workers.having(4);
    over(3, "30m");
    workers.having(after);
    assertThat(handled("cluster.degraded", "1m"))
        .isEqualTo(told ? List.of("cluster.degraded reminder tell") : List.of());
  }

  @Test
  void aHoldOutlastsPollsThatCannotDescribeTheCluster() {
    workers.having(4);
    over(2, "30m");
    prod.describeFails = Cause.FAILED;
    assertThat(handled("cluster", "1m")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"8,digest GROUPS_SHORT", "7,tell"})
  void idlenessIsHeldWhenThePlansGroupsLackThoseInstances(int target, String handling) {
    workers.having(2).target = target;
    plan.inUse = 2;
    poll();
    assertThat(handled("plan", "2h")).containsExactly("plan.idle firing " + handling);
    assertThat(words(AlertType.PLAN_IDLE))
        .contains("waiting for " + (target - 2) + " of the idle instances");
  }

  @Test
  void deadNodesAreNeitherOfferedToOthersNorADecision() {
    workers.having(2);
    plan.inUse = 2;
    over(2, "2h");
    assertThat(words(AlertType.PLAN_IDLE)).doesNotContain("share it", "Raise the target");
    var digest = new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC);
    assertThat(digest.decisions()).extracting(DigestRow::text).isEmpty();
    assertThat(new UseSections(digest).idle())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .contains("its groups are waiting for 14 of them");
  }

  @ParameterizedTest
  @CsvSource({
    "4,0,2,digest GROUPS_SHORT",
    "5,0,2,tell",
    "1,1,0,digest SPARE_LEFT",
    "2,1,0,tell",
    "1,0,0,tell",
    "1,,0,tell"
  })
  void unhealthyInstancesWaitForTheirGroupsOrASpare(
      int unhealthy, Integer spare, int missing, String handling) {
    plan.unhealthy = unhealthy;
    plan.spare = spare;
    workers.having(16 - missing);
    poll();
    assertThat(handled("plan", "30m")).containsExactly("plan.unhealthy firing " + handling);
  }

  @ParameterizedTest
  @ValueSource(strings = {"20m", "9h"})
  void aHoldLastsHalfAnHourLongerThanItsCause(String cause) {
    plan.unhealthy = 2;
    workers.having(14);
    poll();
    pollAfter(cause);
    workers.having(16);
    poll();
    assertThat(handled("plan", "29m")).noneMatch(alert -> alert.endsWith("tell"));
    assertThat(handled("plan", "1m")).containsExactly("plan.unhealthy reminder tell");
  }

  @Test
  void groupsOfOtherAccountsCountAsLastSeen() {
    otherAccounts = true;
    environment.put("IDLE_COST_PAGE", "100");
    var other = new FakeAccount(new Scope("999988887777", "us-west-2"));
    var borrowed = other.cluster("lab").group("workers", 14, plan);
    workers.having(2).target = 2;
    Runnable pollThere =
        () -> monitor(store, scope -> other).work(other.scope, "run", deadline()).requireSuccess();
    other.resources.add(plan);
    pollThere.run();
    borrowed.having(0);
    plan.inUse = 2;
    pollThere.run();
    pollAfter("10m");
    pollThere.run();
    assertThat(handled("plan", "2h")).containsExactly("plan.idle firing digest GROUPS_SHORT");
    assertThat(over(40, "1m")).isEmpty();
    environment.clear();
    borrowed.target = 0;
    pollThere.run();
    poll();
    assertThat(handled("plan", "30m")).containsExactly("plan.idle reminder tell");
  }

  @ParameterizedTest
  @CsvSource({"0,60", "50,110"})
  void aChangeExplainsAShortGroupForAnHourAfterItsLastProgress(int risesAfter, int toldAfter) {
    var burst = prod.group("burst", 12, null).having(0);
    burst.status = "Updating";
    poll();
    pollAfter("30m");
    assertThat(handled()).containsExactly("cluster.degraded firing digest IN_PROGRESS");
    for (int minute = 31; minute < toldAfter; minute++) {
      burst.having(minute == risesAfter ? 3 : burst.current);
      assertThat(poll()).isEmpty();
    }
    assertThat(handled("cluster", "1m")).containsExactly("cluster.degraded reminder tell");
  }

  @Test
  void repeatedIdlenessIsToldOnceItLastsTwiceAsLongAsThePeriodThatWasTold() {
    workers.having(0).target = 0;
    for (String period : List.of("3h", "5h")) {
      plan.inUse = 0;
      poll();
      pollAfter("2h");
      plan.inUse = 16;
      pollAfter(FakeTime.span(period).toHours() - 2 + "h");
    }
    assertThat(mailed()).hasSize(2);
    plan.inUse = 0;
    poll();
    assertThat(handled("plan", "359m")).containsExactly("plan.idle firing digest OLD_NEWS");
    assertThat(handled("plan", "1m")).containsExactly("plan.idle reminder tell");
  }

  @Test
  void onlyTheMessageForFiveFailedNodesIsAWarning() {
    IntStream.range(0, 7).forEach(node -> nodeFails(prod, "i-" + node, "Replace"));
    poll();
    assertThat(raised)
        .hasSize(7)
        .filteredOn(alert -> alert.severity() == Severity.WARNING)
        .singleElement()
        .matches(
            alert -> alert.attention().told() && alert.finding().title().startsWith("7 nodes"));
  }

  @ParameterizedTest
  @CsvSource({
    "true,21,,INFO",
    "true,20,,WARNING",
    "true,0,,WARNING",
    "true,,160,WARNING",
    "true,,168,INFO",
    "true,,,INFO",
    "false,40,,WARNING"
  })
  void aQuotaThatFallsToHalfIsAWarning(
      boolean enabled, Integer count, Integer accelerators, Severity severity) {
    var quota = account.quota("vision").promising(true, 40, null);
    poll();
    quota.promising(enabled, count, accelerators).update("Weight", 11);
    quota.status = "Updating";
    over(2, "1m");
    quota.status = "Updated";
    poll();
    assertThat(found(AlertType.COMPUTE_QUOTA_CHANGED).severity()).isEqualTo(severity);
    quota.update("Weight", 12);
    poll();
    assertThat(found(AlertType.COMPUTE_QUOTA_CHANGED).severity()).isEqualTo(Severity.INFO);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAcknowledgementOrSilenceThatEndsDuringAHoldIsAnnouncedAfterIt(boolean acknowledged) {
    workers.having(15);
    over(2, "30m");
    if (acknowledged) {
      acknowledge("10m");
    } else {
      silence("*", null, null, "10m");
    }
    workers.having(4);
    poll();
    assertThat(handled("cluster.degraded", "10m"))
        .containsExactly("cluster.degraded reminder digest OUTAGE");
    workers.having(15);
    assertThat(handled("cluster.degraded", "1m")).containsExactly("cluster.degraded reminder tell");
    assertThat(over(3, "1h")).isEmpty();
  }

  @Test
  void aHoldOutlastsItsCauseThoughThePlanCouldNotBeReadInBetween() {
    plan.unhealthy = 2;
    workers.having(14);
    poll();
    pollAfter("30m");
    account.fail(".*TrainingPlans?", Cause.FAILED);
    poll();
    account.heal();
    workers.having(16);
    assertThat(handled("plan", "1m")).isEmpty();
    assertThat(handled("plan", "30m")).containsExactly("plan.unhealthy reminder tell");
  }

  @Test
  void failedNodesOfTwoClustersDoNotAddUp() {
    FakeCluster lab = account.cluster("lab");
    for (int node = 0; node < 8; node++) {
      nodeFails(node % 2 == 0 ? prod : lab, "i-" + node, "Replace");
      poll();
      assertThat(raised).extracting(Alert::severity).containsExactly(Severity.INFO);
    }
  }

  @ParameterizedTest
  @CsvSource({"Replace,digest AFTER_REPAIR", "None,tell"})
  void anUnhealthyInstanceWaitsOnlyForANodeThatIsBeingRepaired(String repair, String handling) {
    plan.unhealthy = 1;
    poll();
    pollAfter("25m");
    nodeFails(prod, "i-1", repair);
    poll();
    assertThat(handled("plan", "4m")).containsExactly("plan.unhealthy firing " + handling);
  }
}
