package io.hpmon.rules.monitor;

import static io.hpmon.model.AlertType.MONITOR_BLIND;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorRulesTest extends Harness {
  private static final String BLIND = "monitor.blind firing";

  @Test
  void aDenialFiresTheBlindAlertAtOnceAndOnlyACleanPollEndsIt() {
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
  void blindnessThatSpreadsFiresAgainButNotForAnOperationAlreadyTold() {
    account.cluster("prod");
    account.quota("vision");
    account.fail("DescribeCluster", Cause.DENIED);
    poll();
    assertThat(details(MONITOR_BLIND))
        .containsEntry("resources", List.of("prod"))
        .containsEntry("unseenResources", 1)
        .containsEntry("knownResources", 2);
    account.fail("ListComputeQuotas", Cause.FAILED);
    assertThat(poll()).isEmpty();
    assertThat(pollAfter("5m")).containsExactly(BLIND);
    assertThat(details(MONITOR_BLIND)).containsEntry("unseenResources", 2);
    account.hooks.remove(1);
    assertThat(poll()).isEmpty();
    account.fail("ListComputeQuotas", Cause.DENIED);
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"NOT_FOUND", "UNSUPPORTED", "THROTTLED"})
  void aResourceThatGoesUndescribedForFifteenMinutesIsBlindnessWhateverTheReason(Cause cause) {
    account.cluster("fine");
    var prod = account.cluster("prod");
    prod.describeFails = cause;
    poll();
    assertThat(pollAfter("14m")).isEmpty();
    assertThat(poll()).containsExactly(BLIND);
    assertThat(found(MONITOR_BLIND).summary()).containsPattern("Could not describe: .*prod");
    prod.describeFails = null;
    assertThat(poll()).containsExactly("monitor.blind resolved");
  }

  @Test
  void underThrottlingNewFailuresGoFirstAndThenWhatHasWaitedLongest() {
    for (int index = 0; index < 30; index++) {
      account.cluster("failed-" + index).set("Failed", "long ago");
    }
    var workers = account.cluster("live").group("workers", 8, null);
    var fresh = account.cluster("fresh");
    poll();
    allowDescribes(new AtomicInteger(10));
    workers.status = "Failed";
    fresh.set("Failed", "just now");
    assertThat(poll()).containsExactly("cluster.failed firing");
    assertThat(raised.get(0).finding().details()).containsEntry("failureReason", "just now");
    assertThat(Stream.generate(this::poll).limit(3).flatMap(List::stream))
        .containsExactly("cluster.degraded firing");
    assertThat(Stream.generate(this::poll).limit(20).flatMap(List::stream)).isEmpty();
  }

  @Test
  void callsThatHangDoNotKeepTheirPlaceInTheQueue() {
    account.cluster("hangs").describeFails = Cause.FAILED;
    account.cluster("live").group("workers", 8, null).status = "Failed";
    account.hooks.add(
        operation -> time.sleep(Duration.ofSeconds(operation.equals("DescribeCluster") ? 10 : 0)));
    assertThat(poll()).isEmpty();
    assertThat(poll()).containsExactly("cluster.degraded firing");
  }

  private void allowDescribes(AtomicInteger perPoll) {
    var left = new AtomicInteger();
    account.hooks.add(
        operation -> {
          if (operation.equals("ListClusters")) {
            left.set(perPoll.get());
          } else if (operation.equals("DescribeCluster") && left.getAndDecrement() <= 0) {
            throw new ReadException(operation, Cause.THROTTLED, "Rate exceeded");
          }
        });
  }

  @Test
  void aFewSuccessfulDescribesDoNotEndBlindness() {
    IntStream.range(0, 30).forEach(index -> account.cluster("c" + index));
    var perPoll = new AtomicInteger();
    allowDescribes(perPoll);
    poll();
    assertThat(pollAfter("5m")).containsExactly(BLIND);
    perPoll.set(1);
    assertThat(poll()).isEmpty();
    perPoll.set(30);
    assertThat(poll()).containsExactly("monitor.blind resolved");
  }

  @Test
  void failuresThatDescribeNeverFindsDoNotKeepALiveClusterWaiting() {
    IntStream.range(0, 10)
        .forEach(
            index ->
                account.cluster("c" + index).set("Failed", null).describeFails = Cause.NOT_FOUND);
    account.cluster("live").group("workers", 8, null).status = "Failed";
    allowDescribes(new AtomicInteger(10));
    assertThat(poll()).hasSize(10);
    assertThat(poll()).containsExactly("cluster.degraded firing");
  }

  @Test
  void aBadSettingIsAConditionAndThePollRunsOnItsDefault() {
    environment.put("EXPIRY_WARNINGS", "soon");
    account.plan("llm", "-9d", "2d");
    assertThat(poll())
        .containsExactly("monitor.misconfigured firing", "reservation.expiring firing 3d");
    assertThat(details(AlertType.MONITOR_MISCONFIGURED))
        .isEqualTo(Map.of("setting", "ExpiryWarnings", "value", "soon"));
    assertThat(poll()).isEmpty();
    environment.put("EXPIRY_WARNINGS", "later");
    assertThat(poll()).containsExactly("monitor.misconfigured firing");
    environment.clear();
    assertThat(poll()).containsExactly("monitor.misconfigured resolved");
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
