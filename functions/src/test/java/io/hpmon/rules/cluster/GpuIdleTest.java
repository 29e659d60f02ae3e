package io.hpmon.rules.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The test starts on the hour. Its polls come ten minutes past, when the last hour is read. */
class GpuIdleTest extends Harness {
  private static final String FIRING = "cluster.gpus-idle firing";
  private static final String RESOLVED = "cluster.gpus-idle resolved";

  private final FakePlan plan = account.plan("llm", "-10d", "90d");
  private final FakeCluster cluster = account.cluster("prod");
  private final FakeCluster.FakeGroup group = cluster.group("gpu", 16, plan);

  /**
   * A letter for each hour from the start: idle, exactly at the threshold, missing, or else busy.
   */
  private void hours(String pattern) {
    plan.fee = String.valueOf(16 * 100 * 24 * 45);
    cluster.gpuPercent =
        hour -> {
          long index = Duration.between(FakeTime.START, hour).toHours();
          return switch (index < 0 || index >= pattern.length()
              ? 'B'
              : pattern.charAt((int) index)) {
            case 'i' -> Double.valueOf(1);
            case 't' -> Double.valueOf(5);
            case '-' -> null;
            default -> Double.valueOf(90);
          };
        };
    pollAt("10m");
  }

  /** Polls each hour, and returns this type's alerts as "hour state attention reason". */
  private List<String> until(int lastHour) {
    var seen = new ArrayList<String>();
    for (long hour = Duration.between(FakeTime.START, time.now()).toHours() + 1;
        hour <= lastHour;
        hour++) {
      pollAt(hour * 60 + 10 + "m");
      for (String alert : handled()) {
        if (alert.startsWith("cluster.gpus-idle")) {
          seen.add(hour + alert.substring(alert.indexOf(' ')));
        }
      }
    }
    return seen;
  }

  @ParameterizedTest
  @CsvSource({
    "iiiiiB,''",
    "iiiiiiB,6 firing tell;7 resolved tell",
    "iii-iiiiiB,''",
    "iiitiiiiiB,''",
    "-------------,''",
    "iiiiiit,6 firing tell;7 resolved tell",
    "iiiiii-----iiB,6 firing tell;14 resolved tell",
    "iiiiii--------,6 firing tell;12 resolved tell"
  })
  void onlyKnownHoursBeginAndEndIt(String pattern, String expected) {
    hours(pattern);
    assertThat(String.join(";", until(20))).isEqualTo(expected);
  }

  @Test
  void itCountsOnlyTheGpuInstancesOnPlans() {
    cluster.group("on-demand", 3, null);
    cluster.group("trainium", 2, account.plan("trn", "-1d", "90d")).type = "ml.trn2.48xlarge";
    hours("iiiiii");
    until(6);
    assertThat(details(AlertType.CLUSTER_GPUS_IDLE))
        .isEqualTo(
            Map.of("gpuPercent", 1, "instances", 16, "idleCostPerHour", 720, "currency", "USD"));
  }

  @ParameterizedTest
  @CsvSource({"USD,2400,722", "EUR,2400,", "USD,unknown,"})
  void theCostIsGivenOnlyIfAllPlansHaveAPriceInOneCurrency(
      String currency, String fee, Integer cost) {
    var other = account.plan("other", "0", "150h");
    other.fee = fee;
    other.currency = currency;
    cluster.group("more", 2, other);
    hours("iiiiii");
    until(6);
    assertThat(details(AlertType.CLUSTER_GPUS_IDLE).get("idleCostPerHour")).isEqualTo(cost);
  }

  @Test
  void itIsGoneSixHoursAfterTheLastReservedInstance() {
    hours("i".repeat(20));
    until(6);
    group.having(0).target = 0;
    assertThat(until(12)).containsExactly("12 resolved tell");
    assertThat(details(AlertType.CLUSTER_GPUS_IDLE)).containsEntry("outcome", "gone");
  }

  @Test
  void aBusyHourInAGapBetweenPollsEndsItThoughTheGpusAreIdleAgain() {
    hours("iiiiiiBiiiiiiBii");
    until(6);
    assertThat(pollAt("790m")).containsExactly(RESOLVED, FIRING);
    assertThat(pollAt("970m")).containsExactly(RESOLVED);
    assertThat(details(AlertType.CLUSTER_GPUS_IDLE))
        .containsEntry("outcome", "recovered")
        .doesNotContainKey("gpuPercent");
  }

  @Test
  void theNextNightIsOldNewsAndAWeekendIsNot() {
    triage = true;
    String day = "i".repeat(8) + "B".repeat(16);
    hours(day + day + "i".repeat(30));
    assertThat(until(80))
        .containsExactly(
            "6 firing tell",
            "9 resolved tell",
            "30 firing digest OLD_NEWS",
            "33 resolved digest NEVER_TOLD",
            "54 firing digest OLD_NEWS",
            "64 reminder tell",
            "79 resolved tell");
  }

  @ParameterizedTest
  @CsvSource({
    "OUTAGE,9,10 resolved digest NEVER_TOLD",
    "UPDATE,9,10 resolved digest NEVER_TOLD",
    "OUTAGE,20,10 reminder tell",
    "UPDATE,20,10 reminder tell"
  })
  void anOutageOrAnUpdateHoldsItUntilTheFiguresShowWhatCameAfter(
      String cause, int idleHours, String afterwards) {
    triage = true;
    hours("i".repeat(idleHours));
    if (cause.equals("OUTAGE")) {
      group.having(4);
    } else {
      cluster.status = "SystemUpdating";
    }
    assertThat(until(8)).containsExactly("6 firing digest CLUSTER_" + cause);
    group.having(16);
    cluster.status = "InService";
    assertThat(until(10)).containsExactly(afterwards);
  }

  @Test
  void theThresholdAndTheLengthAreSettings() {
    environment.putAll(Map.of("GPU_IDLE_BELOW_PERCENT", "5.5", "GPU_IDLE_AFTER", "90m"));
    hours("tt");
    assertThat(until(3)).containsExactly("2 firing tell", "3 resolved tell");
  }

  @Test
  void zeroTurnsOffTheAlertAndTheReads() {
    hours("i".repeat(20));
    until(6);
    environment.put("GPU_IDLE_BELOW_PERCENT", "0");
    account.lookups.clear();
    assertThat(poll()).containsExactly(RESOLVED);
    assertThat(details(AlertType.CLUSTER_GPUS_IDLE)).containsEntry("outcome", "unwatched");
    assertThat(until(20)).isEmpty();
    assertThat(asked(AwsOperation.GetMetricData)).isZero();
  }

  @Test
  void aClusterIsReadOnceAnHourAndOnlyThatPollWritesItsState() {
    account.cluster("on-demand").group("gpu", 4, null);
    hours("");
    long revision = store.head(HOME).revision();
    over(180, "1m");
    assertThat(asked(AwsOperation.GetMetricData)).isEqualTo(1 + 3);
    assertThat(store.head(HOME).revision()).isEqualTo(revision + 3);
  }

  @Test
  void aClusterWithoutMetricsCostsNoWrite() {
    pollAt("10m");
    long revision = store.head(HOME).revision();
    over(180, "1m");
    assertThat(asked(AwsOperation.GetMetricData)).isEqualTo(1 + 3);
    assertThat(store.head(HOME).revision()).isEqualTo(revision);
  }

  @Test
  void aReadThatFailsIsNoBlindnessAndIsTriedAgainWithinTheHour() {
    hours("iiiiii");
    until(5);
    account.fail("GetMetricData", ReadException.Cause.FAILED);
    assertThat(pollAt("370m")).isEmpty();
    account.heal();
    assertThat(over(15, "1m")).containsExactly(FIRING);
  }

  @Test
  void aDenialIsRecordedForTheDoctor() {
    account.fail("GetMetricData", ReadException.Cause.DENIED);
    assertThat(poll()).isEmpty();
    assertThat(store.lookups())
        .extracting(LookupStatus::operation)
        .containsExactly("GetMetricData");
  }
}
