package io.hpmon.rules;

import static io.hpmon.model.AlertType.MONITOR_BLIND;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorRulesTest extends Harness {
  private static final String BLIND = "monitor.blind firing";

  @Test
  void aDenialBlindsAtOnceAndOnlyACleanPollEndsIt() {
    account.cluster("prod");
    account.fail("DescribeCluster", Cause.DENIED);
    assertThat(poll()).containsExactly(BLIND);
    assertThat(found(MONITOR_BLIND).subject()).isEqualTo("111122223333/us-west-2");
    assertThat(details(MONITOR_BLIND)).containsEntry("operations", List.of("DescribeCluster"));
    account.fail("ListClusters", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("monitor.blind resolved");
  }

  @ParameterizedTest
  @EnumSource(names = {"FAILED", "THROTTLED"})
  void aFailureMustLastFiveMinutesWithoutABreak(Cause cause) {
    account.fail("ListClusters", cause);
    poll();
    account.heal();
    poll();
    account.fail("ListClusters", cause);
    poll();
    assertThat(pollAfter("4m")).isEmpty();
    assertThat(poll()).containsExactly(BLIND);
  }

  @Test
  void aRegionWithoutTheApiHasNothingToWatchUnlessItHadSomething() {
    account.fail("ListTrainingPlans", Cause.UNSUPPORTED);
    account.policy("research");
    poll();
    assertThat(pollAfter("1h")).isEmpty();
    account.fail("ListClusterSchedulerConfigs", Cause.UNSUPPORTED);
    assertThat(poll()).isEmpty();
    assertThat(pollAfter("5m")).containsExactly(BLIND);
  }
}
