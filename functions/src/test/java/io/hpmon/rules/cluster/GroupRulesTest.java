package io.hpmon.rules.cluster;

import static io.hpmon.model.AlertType.CLUSTER_DEGRADED;
import static io.hpmon.model.AlertType.CLUSTER_STRANDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.Harness;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupRulesTest extends Harness {
  private static final String DEGRADED = "cluster.degraded firing";
  private static final String STRANDED = "cluster.stranded firing";

  private final FakeCluster cluster = account.cluster("prod");

  @ParameterizedTest
  @ValueSource(strings = {"Failed", "Degraded"})
  void aFailedOrDegradedGroupFiresAtOnceAndStaysOpenWhileShort(String status) {
    var group = cluster.group("workers", 8, null);
    group.status = status;
    assertThat(poll()).containsExactly(DEGRADED);
    group.status = "Odd";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    group.having(7).status = "InService";
    assertThat(poll()).isEmpty();
    group.having(8).status = null;
    assertThat(poll()).containsExactly("cluster.degraded resolved");
  }

  @Test
  void eachShortGroupHasItsOwnWait() {
    var first = cluster.group("a", 8, null).having(6);
    var second = cluster.group("b", 8, null);
    cluster.group("uncounted", 8, null).having(null);
    poll();
    second.having(5);
    assertThat(pollAfter("29m")).isEmpty();
    first.having(5);
    assertThat(poll()).containsExactly(DEGRADED);
    assertThat(details(CLUSTER_DEGRADED))
        .isEqualTo(Map.of("instanceGroup", "a", "currentCount", 5, "targetCount", 8));
    cluster.groups.remove(first);
    assertThat(pollAfter("29m")).containsExactly("cluster.degraded resolved", DEGRADED);
  }

  @ParameterizedTest
  @CsvSource({"-9d,30d,true", "9d,30d,false", "-9d,91m,false", "-9d,92m,true", "-9d,-1d,false"})
  void aShortGroupIsNotDegradedWhileItsPlanSuppliesNoInstances(
      String start, String end, boolean degraded) {
    cluster.group("workers", 8, account.plan("llm", start, end)).having(2);
    poll();
    assertThat(pollAfter("30m").contains(DEGRADED)).isEqualTo(degraded);
  }

  @ParameterizedTest
  @CsvSource({"Active,true", "Scheduled,false"})
  void aPlanWithoutTimesIsJudgedByItsStatus(String status, boolean degraded) {
    var plan = account.plan("llm");
    plan.status = status;
    cluster.group("workers", 8, plan).having(2);
    poll();
    assertThat(pollAfter("30m").contains(DEGRADED)).isEqualTo(degraded);
  }

  @Test
  void theWaitStartsWhenThePlanResumes() {
    var plan = account.plan("llm", "-9d", "-1d", "2d", "30d");
    cluster.group("workers", 8, plan).having(0);
    poll();
    assertThat(pollAt("20h")).isEmpty();
    plan.blocks.get(1).is("Active");
    assertThat(pollAt("2d")).doesNotContain(DEGRADED);
    assertThat(pollAfter("30m")).containsExactly(DEGRADED);
  }

  @Test
  void anEmptyGroupOnAFinishedPlanIsStranded() {
    var plan = account.plan("llm", "-9d", "-1d");
    var group = cluster.group("workers", 8, plan).having(0);
    cluster.group("scaled-down", 0, plan);
    poll();
    assertThat(pollAfter("29m")).isEmpty();
    assertThat(poll()).containsExactly(STRANDED);
    assertThat(details(CLUSTER_STRANDED))
        .isEqualTo(Map.of("instanceGroup", "workers", "plan", "llm", "targetCount", 8));
    account.fail("ListTrainingPlans", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    account.remove(plan);
    poll();
    assertThat(pollAfter("30d")).isEmpty();
    assertThat(poll()).isEmpty();
    group.target = 0;
    assertThat(poll()).containsExactly("cluster.stranded resolved");
  }

  @Test
  void plansThatCannotBeReadNeitherStartNorEndAShortage() {
    cluster.group("workers", 8, account.plan("llm", "-9d", "3h")).having(2);
    account.fail("ListTrainingPlans", Cause.FAILED);
    poll();
    assertThat(pollAfter("40m")).containsExactly("monitor.blind firing");
    account.heal();
    poll();
    account.fail("ListTrainingPlans", Cause.FAILED);
    assertThat(pollAfter("30m")).contains(DEGRADED);
    assertThat(pollAt("4h")).doesNotContain("cluster.degraded resolved");
  }

  @Test
  void aShortGroupOnAnUnlistedPlanIsDegraded() {
    cluster.group("workers", 8, null).having(2).planArn = "arn:elsewhere";
    poll();
    assertThat(pollAfter("30m")).containsExactly(DEGRADED);
  }

  @Test
  void aGroupThatSaysItsPlanHasExpiredIsStrandedThoughThePlanIsNotListed() {
    var group = cluster.group("workers", 8, null).having(0);
    group.planArn = "arn:training-plan/old";
    group.planStatus = "Expired";
    poll();
    assertThat(pollAfter("30m")).containsExactly(STRANDED);
    assertThat(details(CLUSTER_STRANDED)).containsEntry("plan", "old");
  }

  @Test
  void noGroupConditionBeginsOnAClusterThatIsBeingDeleted() {
    cluster.group("already", 8, null).status = "Failed";
    poll();
    cluster.status = "Deleting";
    cluster.group("short", 8, null).having(0).status = "Degraded";
    cluster.group("stranded", 8, account.plan("llm", "-9d", "-1d")).having(0);
    assertThat(poll()).isEmpty();
    assertThat(pollAfter("1h")).isEmpty();
  }
}
