package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.poll.ReadException;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/**
 * What a renewal says of the last 30 days. The plan comes within RenewalWarning on the fourth day.
 */
class PastUseTest extends Harness {
  private static final Scope BORROWER = new Scope("222233334444", "us-west-2");

  private final FakePlan plan = account.plan("llm", "-9d", "34d");
  private final FakeCluster prod = account.cluster("prod");
  private final FakeCluster.FakeGroup group = prod.group("gpu", 12, plan);

  private Map<String, Object> renewal() {
    pollAt("5770m");
    return details(AlertType.PLAN_RENEWAL);
  }

  @Test
  void eachHourCountsByTheInstancesThatItHadOnThePlan() {
    prod.gpuPercent = hour -> hour.isBefore(FakeTime.at("2d")) ? 80.0 : 20.0;
    pollAt("0");
    pollAt("47h");
    group.having(4).target = 4;
    pollAt("2d");
    assertThat(renewal()).containsEntry("gpuPercent", (12 * 80 + 4 * 20) / 16);
  }

  @Test
  void missingHoursDoNotCountAsIdle() {
    prod.gpuPercent = hour -> hour.isBefore(FakeTime.at("1d")) ? 60.0 : null;
    pollAt("0");
    assertThat(renewal()).containsEntry("gpuPercent", 60);
  }

  @Test
  void withoutDataThereIsNoFigure() {
    pollAt("0");
    assertThat(renewal()).doesNotContainKey("gpuPercent");
    assertThat(words(AlertType.PLAN_RENEWAL)).doesNotContain("busy", "utilisation");
  }

  @Test
  void aClusterInAnotherAccountCountsToo() {
    otherAccounts = true;
    var borrower = new FakeAccount(BORROWER);
    borrower.resources.add(plan);
    var lab = borrower.cluster("lab");
    lab.group("gpu", 4, plan);
    prod.gpuPercent = hour -> 80.0;
    lab.gpuPercent = hour -> 20.0;
    for (String offset : List.of("0", "5710m")) {
      pollAt(offset);
      monitor(store, scope -> borrower).work(BORROWER, "worker", deadline()).requireSuccess();
    }
    assertThat(((Number) renewal().get("gpuPercent")).doubleValue())
        .isCloseTo(65, Offset.offset(0.2));
  }

  @Test
  void aDeletedClusterCountsForThirtyDays() {
    prod.gpuPercent = hour -> 70.0;
    pollAt("0");
    pollAt("2d");
    account.remove(prod);
    List.of("3d", "20d", "21d").forEach(this::pollAt);
    assertThat(GpuUse.of(List.of(store.load(HOME)), plan.arn, time.now()).percent()).contains(70);
    pollAt("33d");
    assertThat(store.load(HOME).resources()).doesNotContainKey(prod.arn);
  }

  @Test
  void aCountdownAtTheFirstPollHasTheLastHoursFigure() {
    plan.first().end = FakeTime.at("3d");
    prod.gpuPercent = hour -> 40.0;
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING)).containsEntry("gpuPercent", 40);
  }

  @Test
  void thePeakIsTheHighestCountHoweverBrief() {
    for (int inUse : new int[] {9, 14, 8}) {
      plan.inUse = inUse;
      poll();
    }
    assertThat(renewal()).containsEntry("peakInstances", 14);
  }

  @Test
  void aPeakOfOverThirtyDaysAgoIsLeftOut() {
    plan.first().end = FakeTime.at("65d");
    pollAt("0");
    plan.inUse = 10;
    pollAt("1d");
    pollAt("36d");
    assertThat(details(AlertType.PLAN_RENEWAL)).containsEntry("peakInstances", 10);
  }

  @Test
  void aFigureFromFewHoursSaysSoAndWhyTheRestIsMissing() {
    prod.gpuPercent = hour -> 90.0;
    pollAt("0");
    pollAt("1d");
    account.fail("GetMetricData", ReadException.Cause.DENIED);
    renewal();
    assertThat(words(AlertType.PLAN_RENEWAL))
        .contains(
            "90% busy on average, counting only the 5% of their hours that were measured",
            "Could not look up GPU utilisation: DENIED");
  }
}
