package io.hpmon.rules.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutageTest extends Harness {
  private static final String FIRES = "cluster.outage firing";
  private static final String ENDS = "cluster.outage resolved";

  private final FakeCluster prod = account.cluster("prod");

  /**
   * Polls after a minute, and again after each of these lengths. Returns only the outage alerts.
   */
  private List<String> outages(String... lengths) {
    return Stream.concat(Stream.of("1m"), Stream.of(lengths))
        .flatMap(length -> pollAfter(length).stream())
        .filter(alert -> alert.startsWith("cluster.outage"))
        .toList();
  }

  private FakeCluster.FakeGroup polledGroup(int size, FakePlan plan) {
    var group = prod.group("workers", size, plan);
    poll();
    return group;
  }

  @ParameterizedTest
  @CsvSource({
    "50,64,32,true",
    "50,64,33,false",
    "50,2,0,true",
    "50,2,1,false",
    "50,1,0,false",
    "50,3,1,true",
    "12.5,16,14,true",
    "12.6,16,14,false",
    "100,8,1,false",
    "100,8,0,true",
    "0,64,0,false"
  })
  void anOutageNeedsTheSetShareAndAtLeastTwoInstancesLostForTenMinutes(
      String percent, int had, int has, boolean outage) {
    environment.put("OUTAGE_PERCENT", percent);
    polledGroup(had, null).having(has);
    assertThat(outages("9m")).isEmpty();
    assertThat(outages()).isEqualTo(outage ? List.of(FIRES) : List.of());
  }

  @Test
  void anOutageSaysWhatIsLostAndWhatThatCosts() {
    // 300,000 USD for 16 instances and 25 days is 31.25 an instance-hour.
    polledGroup(16, account.plan("llm", "-5d", "20d")).having(6);
    outages("10m");
    assertThat(found(AlertType.CLUSTER_OUTAGE).severity()).isEqualTo(Severity.CRITICAL);
    assertThat(details(AlertType.CLUSTER_OUTAGE))
        .isEqualTo(
            Map.of(
                "instanceGroup",
                "workers",
                "previousCount",
                16,
                "currentCount",
                6,
                "targetCount",
                16,
                "costPerHour",
                312.5,
                "currency",
                "USD",
                "accelerator",
                Map.of("type", "GPU", "manufacturer", "NVIDIA", "name", "H100", "count", 80)));
  }

  @Test
  void onlyWhatThePlanHoldsIsPrepaid() {
    polledGroup(40, account.plan("llm", "-5d", "20d")).having(12);
    outages("30m");
    assertThat(details(AlertType.CLUSTER_DEGRADED))
        .containsEntry("costPerHour", 125)
        .containsEntry("currency", "USD");
  }

  @Test
  void aBreakInTheLossStartsTheWaitAgain() {
    var group = polledGroup(8, null).having(4);
    outages("8m");
    group.having(5);
    poll();
    group.having(4);
    assertThat(outages("9m")).isEmpty();
  }

  @Test
  void aSlowLossAddsUp() {
    var group = polledGroup(8, null);
    for (int count = 7; count > 4; count--) {
      group.having(count);
      assertThat(outages("1d")).isEmpty();
    }
    group.having(4);
    assertThat(outages("10m")).containsExactly(FIRES);
  }

  @Test
  void scalingIsNoOutageAndInstancesCountOnceTheyArrive() {
    var group = polledGroup(64, null);
    group.target = 8;
    outages();
    group.having(8);
    assertThat(outages("1h")).isEmpty();
    group.target = 64;
    assertThat(outages("1h")).isEmpty();
    group.having(20);
    poll();
    group.having(10);
    assertThat(outages("10m")).containsExactly(FIRES);
    assertThat(details(AlertType.CLUSTER_OUTAGE)).containsEntry("previousCount", 20);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anotherPlanOrInstanceTypeIsNoOutageUntilTheChangeIsDone(boolean plan) {
    var group = polledGroup(8, account.plan("old", "-9d", "30d"));
    group.planArn = plan ? null : group.planArn;
    group.type = plan ? group.type : "ml.p5en.48xlarge";
    group.status = "Updating";
    poll();
    group.having(0);
    assertThat(outages("1h")).isEmpty();
    group.having(8).status = "InService";
    poll();
    group.having(0);
    assertThat(outages("10m")).containsExactly(FIRES);
  }

  @ParameterizedTest
  @CsvSource({"3h,true", "4h,false", "270m,false", "6h,false"})
  void aReclaimIsNoOutageHoweverLateItIsSeen(String seenAt, boolean outage) {
    var group = polledGroup(32, account.plan("llm", "-9d", "5h", "-9d", "30d")).having(16);
    pollAt(seenAt);
    assertThat(outages("10m")).isEqualTo(outage ? List.of(FIRES) : List.of());
    pollAt("7h");
    group.having(8);
    assertThat(outages("10m")).containsExactly(FIRES);
    assertThat(details(AlertType.CLUSTER_OUTAGE)).containsEntry("previousCount", 16);
  }

  @Test
  void aReclaimWhileTheClusterCannotBeDescribedIsNoOutage() {
    var group = polledGroup(32, account.plan("llm", "-9d", "2h", "-9d", "30d"));
    prod.describeFails = Cause.FAILED;
    group.having(16);
    over(6, "30m");
    prod.describeFails = null;
    assertThat(outages("1h")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOutageWaitsUntilThePlanCanBeRead(boolean extended) {
    var plan = account.plan("llm", "-9d", "2h");
    var group = polledGroup(16, plan);
    account.fail(".*TrainingPlans?", Cause.FAILED);
    plan.first().end = FakeTime.at(extended ? "30d" : "2h");
    pollAt("3h");
    group.having(0);
    assertThat(outages("1h")).isEmpty();
    account.heal();
    assertThat(outages("10m")).isEqualTo(extended ? List.of(FIRES) : List.of());
  }

  @Test
  void nothingIsLostInAGapBetweenBlocks() {
    var group = polledGroup(16, account.plan("llm", "-9d", "2h", "1d", "9d"));
    pollAt("3h");
    group.having(0);
    assertThat(outages("1h", "1d", "1h")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Controller,true", "Login,false", "Compute,false"})
  void losingASingleControllerIsAnOutage(String role, boolean outage) {
    polledGroup(1, null).having(0).role = role;
    assertThat(outages("10m")).isEqualTo(outage ? List.of(FIRES) : List.of());
    assertThat(open().toString().contains("no job can be submitted")).isEqualTo(outage);
  }

  @ParameterizedTest
  @CsvSource({"true,,60m", "false,,60m", "false,6,60m", "false,5,10m", "true,5,10m"})
  void losingOneBatchDuringAnUpdateIsNoOutageForAnHour(
      boolean ofTheCluster, Integer batch, String wait) {
    var group = polledGroup(8, null).having(2);
    group.batch = batch;
    group.status = ofTheCluster ? "InService" : "SystemUpdating";
    prod.status = ofTheCluster ? "SystemUpdating" : "InService";
    assertThat(outages(FakeTime.span(wait).toMinutes() - 1 + "m")).isEmpty();
    assertThat(outages()).containsExactly(FIRES);
  }

  @ParameterizedTest
  @CsvSource({
    "InService,InService,true",
    "Deleting,InService,",
    "InService,Deleting,",
    "Failed,Failed,"
  })
  void noOutageBeginsForSpotOrADeletionOrAFailedCluster(
      String cluster, String status, Boolean spot) {
    var group = polledGroup(8, null).having(0);
    prod.status = cluster;
    group.status = status;
    group.spot = spot;
    assertThat(outages("1h", "1h")).isEmpty();
  }

  @Test
  void losingTheLastInstanceFiresAgainUnlessTheClusterIsBeingDeleted() {
    var group = polledGroup(8, null).having(4);
    outages("10m");
    group.having(1);
    assertThat(outages("1h")).isEmpty();
    group.having(0);
    prod.status = "Deleting";
    assertThat(outages("1h")).isEmpty();
    prod.status = "InService";
    assertThat(outages("9m")).isEmpty();
    assertThat(outages()).containsExactly(FIRES);
  }

  @ParameterizedTest
  @CsvSource({
    "48,64,",
    "49,64,recovered",
    "64,64,recovered",
    "30,30,target-lowered",
    "30,41,",
    "30,39,target-lowered"
  })
  void anOutageEndsWhenLessThanAQuarterIsMissing(int count, int target, String outcome) {
    var group = polledGroup(64, null).having(30);
    outages("10m");
    group.having(count).target = target;
    assertThat(outages()).isEqualTo(outcome == null ? List.of() : List.of(ENDS));
    assertThat(raised).allMatch(alert -> alert.outcome().label().equals(outcome));
  }

  @ParameterizedTest
  @CsvSource({"reclaim,superseded", "off,superseded", "removed,gone"})
  void anOutageThatEndsWithoutItsInstancesBackIsNotRecovered(String how, String outcome) {
    var group = polledGroup(16, account.plan("llm", "-9d", "5h")).having(2);
    outages("10m");
    environment.put("OUTAGE_PERCENT", how.equals("off") ? "0" : "50");
    prod.groups.removeIf(candidate -> how.equals("removed") && candidate.equals(group));
    pollAt(how.equals("reclaim") ? "4h" : "1h");
    assertThat(details(AlertType.CLUSTER_OUTAGE))
        .containsEntry("outcome", outcome)
        .doesNotContainKey("costPerHour");
  }

  @Test
  void whatCannotBeReadEndsNoOutage() {
    var group = polledGroup(8, null).having(2);
    outages("10m");
    group.having(null);
    assertThat(outages()).isEmpty();
    group.having(8).status = "Odd";
    assertThat(outages()).isEmpty();
    group.status = "InService";
    assertThat(outages()).containsExactly(ENDS);
  }

  @Test
  void aGroupThatSaysItsPlanIsActiveNeedsNoListOfPlans() {
    account.fail(".*TrainingPlans?", Cause.DENIED);
    var group = polledGroup(16, account.plan("llm", "-9d", "30d"));
    group.planStatus = "Active";
    group.having(0);
    assertThat(outages("10m")).containsExactly(FIRES);
  }

  @Test
  void aBlockThatEndedLongAgoHidesNoOutageWhenItsPlanIsFirstRead() {
    account.fail(".*TrainingPlans?", Cause.FAILED);
    var group = polledGroup(16, account.plan("llm", "-9d", "-5d", "-4d", "30d"));
    group.having(0);
    assertThat(outages("1h")).isEmpty();
    account.heal();
    assertThat(outages()).containsExactly(FIRES);
  }

  @Test
  void aGroupThatIsLeftOutUnderAnUnknownStatusKeepsItsPreviousCount() {
    var group = polledGroup(8, null).having(2);
    outages("10m");
    prod.status = "Odd";
    prod.groups.clear();
    assertThat(outages()).isEmpty();
    prod.status = "InService";
    prod.groups.add(group);
    assertThat(outages()).isEmpty();
    group.having(8);
    assertThat(outages()).containsExactly(ENDS);
  }

  @Test
  void aGroupWithoutACountKeepsItsPreviousCountAndItsOutage() {
    var group = polledGroup(16, null);
    group.having(null);
    poll();
    group.having(0);
    assertThat(outages("10m")).containsExactly(FIRES);
    group.having(null);
    assertThat(outages("10m")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Active,true", "Scheduled,false", "Expired,false"})
  void aPlanWithoutBlocksCanHaveAnOutageOnlyWhileItIsActive(String status, boolean outage) {
    FakePlan plan = account.plan("llm", "-9d", "90d");
    plan.blocks.clear();
    var group = polledGroup(16, plan);
    plan.status = status;
    group.having(0);
    assertThat(outages("10m")).isEqualTo(outage ? List.of(FIRES) : List.of());
  }
}
