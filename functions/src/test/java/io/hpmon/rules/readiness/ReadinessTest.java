package io.hpmon.rules.readiness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.support.Document;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether a plan will work on its first day. All is well until a test breaks something. */
class ReadinessTest extends Harness {
  private static final String P5 = FakeBlock.P5;

  private final FakePlan plan = account.plan("llm", "9d", "30d");
  private final FakeCluster cluster = account.cluster("prod");
  private final FakeCluster.FakeGroup group = cluster.group("gpu", 16, plan).having(0);

  @BeforeEach
  void allIsWell() {
    plan.first().zoneId = "usw2-az1";
    group.subnets = List.of(account.subnet(2, 9000), account.subnet(1, 9000));
    account.serviceQuotas.put(P5, 16);
  }

  private void moveToTheWrongZone() {
    group.subnets = List.of(account.subnet(2, 9000));
  }

  private List<Document> problems() {
    return new Document(details(AlertType.PLAN_NOT_READY)).children("problems");
  }

  private List<String> failedChecks() {
    return problems().stream().map(problem -> problem.text("check")).toList();
  }

  private List<String> results() {
    return store.load(HOME).live(Plan.class).get(0).readiness().checks().stream()
        .map(check -> check.result().label())
        .toList();
  }

  @Test
  void aPlanThatIsReadyIsCheckedHourlyAndRaisesNothing() {
    assertThat(over(120, "1m")).isEmpty();
    assertThat(results()).containsExactly("passed", "passed", "passed", "passed");
    assertThat(asked(AwsOperation.DescribeSubnets)).isEqualTo(3);
  }

  @Test
  void itFiresAgainADayBeforeAndForANewProblemButNotWhenOneIsFixed() {
    moveToTheWrongZone();
    assertThat(poll()).containsExactly("plan.not-ready firing");
    assertThat(problems())
        .extracting(Document::fields)
        .containsExactly(Map.of("check", "zone", "cluster", "prod", "instanceGroup", "gpu"));
    account.serviceQuotas.put(P5, 0);
    assertThat(over(3, "1h")).containsExactly("plan.not-ready firing");
    account.serviceQuotas.put(P5, 16);
    assertThat(over(3, "1h")).isEmpty();
    assertThat(open()).singleElement().asString().endsWith(": wrong zone");
    pollAt("11519m");
    assertThat(pollAt("8d")).containsOnlyOnce("plan.not-ready firing");
    assertThat(over(3, "1h")).isEmpty();
    assertThat(pollAt("9d")).containsExactly("plan.not-ready resolved");
    assertThat(details(AlertType.PLAN_NOT_READY)).containsEntry("outcome", "expired");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aClusterThatCannotBeReadHasNoNewProblem(boolean mended) {
    List<String> right = group.subnets;
    moveToTheWrongZone();
    account.fail("DescribeSubnets", Cause.FAILED);
    poll();
    account.heal();
    account.fail("ListClusters|DescribeCluster", Cause.FAILED);
    group.subnets = mended ? right : group.subnets;
    assertThat(pollAfter("5m")).doesNotContain("plan.not-ready firing");
    assertThat(results()).containsExactly("unknown", "passed", "passed", "unknown");
    account.heal();
    assertThat(pollAfter("5m").contains("plan.not-ready firing")).isEqualTo(!mended);
  }

  @Test
  void aProblemThatWasJustFixedDoesNotFireADayBefore() {
    account.serviceQuotas.put(P5, 0);
    pollAt("11519m");
    account.serviceQuotas.put(P5, 16);
    assertThat(pollAt("8d"))
        .contains("plan.not-ready resolved")
        .doesNotContain("plan.not-ready firing");
  }

  @Test
  void aNewGroupInTheRightZoneEndsItAtOnceThoughTheOldOneStaysEmpty() {
    List<String> right = group.subnets;
    moveToTheWrongZone();
    poll();
    cluster.group("gpu-2", 16, plan).having(0).subnets = right;
    group.target = 0;
    assertThat(poll()).containsExactly("plan.not-ready resolved");
    assertThat(details(AlertType.PLAN_NOT_READY)).containsEntry("outcome", "recovered");
  }

  @ParameterizedTest
  @EnumSource(names = {"DENIED", "FAILED", "THROTTLED"})
  void aCheckThatCannotBeMadeFindsNoProblemAndEndsNone(Cause cause) {
    account.serviceQuotas.put(P5, 0);
    poll();
    account.fail("DescribeSubnets|ListServiceQuotas", cause);
    account.serviceQuotas.put(P5, 16);
    moveToTheWrongZone();
    assertThat(over(4, "1h")).isEmpty();
    assertThat(results()).containsExactly("unknown", "passed", "failed", "unknown");
    pollAt("8d");
    assertThat(words(AlertType.PLAN_NOT_READY))
        .contains("could not be checked again", "The check 'zone' could not run");
    account.heal();
    pollAfter(cause == Cause.DENIED ? "1h" : "5m");
    assertThat(failedChecks()).containsExactly("zone");
  }

  @ParameterizedTest
  @CsvSource({
    "false,usw2-az2,us-west-2a,passed",
    "false,usw2-az3,us-west-2b,failed",
    "false,,us-west-2b,passed",
    "false,,us-west-2c,failed",
    "false,,,unknown",
    "true,usw2-az3,us-west-2b,failed",
    "true,,us-west-2c,unknown",
    "true,,us-west-2b,unknown"
  })
  void zonesAreComparedByIdAndByNameOnlyInTheOwnersAccount(
      boolean borrowed, String zoneId, String zone, String result) {
    group.planArn = (borrowed ? plan.shared() : plan).arn;
    moveToTheWrongZone();
    plan.first().zoneId = zoneId;
    plan.first().zone = zone;
    poll();
    assertThat(results().get(0)).isEqualTo(result);
  }

  @Test
  void aSubnetThatEc2DoesNotListMayBeTheRightOneAndNoVpcIsNoProblem() {
    group.subnets = List.of(account.subnet(2, 9000), "subnet-hidden");
    assertThat(poll()).isEmpty();
    group.subnets = List.of();
    assertThat(poll()).isEmpty();
    assertThat(results()).containsOnly("passed");
  }

  @Test
  void aGroupOfAnotherTypeIsAProblemAndAFlexibleOneIsNot() {
    group.type = "ml.p5en.48xlarge";
    poll();
    assertThat(failedChecks()).containsExactly("instance-type");
    group.type = null;
    assertThat(poll()).containsExactly("plan.not-ready resolved");
  }

  @Test
  void theQuotaMustCoverTheInstancesThatRunPastTheStart() {
    cluster.group("on-demand", 4, null);
    cluster.group("spot", 100, null).spot = true;
    cluster.group("other-type", 100, null).type = "ml.g5.xlarge";
    cluster.group("ends-before", 16, account.plan("old", "-9d", "9d"));
    cluster.group("runs-on", 6, account.plan("running", "-9d", "20d"));
    poll();
    assertThat(problems())
        .singleElement()
        .extracting(Document::fields)
        .isEqualTo(Map.of("check", "quota", "instanceType", P5, "limit", 16, "needed", 26));
    assertThat(words(AlertType.PLAN_NOT_READY))
        .contains("--quota-code L-1234ABCD --desired-value 26");
  }

  @Test
  void aLongListOfQuotasIsSearchedOverSeveralPollsAndThenAskedForByCode() {
    account.serviceQuotas.put(P5, 0);
    account.quotaPages = 15;
    account.hooks.add(
        operation ->
            time.sleep(Duration.ofMillis(operation.equals("ListServiceQuotas") ? 400 : 0)));
    assertThat(poll()).isEmpty();
    assertThat(over(3, "1m")).containsExactly("plan.not-ready firing");
    assertThat(asked(AwsOperation.ListServiceQuotas)).isEqualTo(15);
    pollAfter("1h");
    assertThat(asked(AwsOperation.ListServiceQuotas)).isEqualTo(16);
  }

  @ParameterizedTest
  @CsvSource({",512", "true,1296"})
  void fewFreeAddressesInTheZoneAreARisk(Boolean eks, int needed) {
    cluster.eks = eks;
    group.subnets = List.of(account.subnet(1, 150), account.subnet(1, 50), account.subnet(2, 9000));
    poll();
    assertThat(problems())
        .extracting(problem -> problem.integer("free"), problem -> problem.integer("needed"))
        .containsExactly(tuple(200, needed));
    assertThat(found(AlertType.PLAN_NOT_READY).title()).contains("may not be ready");
  }

  @ParameterizedTest
  @CsvSource({"9d,16,false", "9d,32,true", "10d,16,true"})
  void aBlockThatOnlyExtendsARunningOneIsNotChecked(String start, int count, boolean checked) {
    account.serviceQuotas.put(P5, 0);
    plan.blocks.clear();
    plan.add("-9d", "9d");
    plan.add(start, "30d").count = count;
    group.having(16);
    assertThat(poll()).hasSize(checked ? 1 : 0);
  }

  @Test
  void aGroupThatFitsABlockWhichRunsOnIsExcusedOnlyIfAnotherFitsTheNewOne() {
    FakeBlock running = plan.add("-9d", "30d");
    running.zoneId = "usw2-az2";
    account.serviceQuotas.put(P5, 32);
    moveToTheWrongZone();
    group.having(16);
    assertThat(poll()).containsExactly("plan.not-ready firing");
    cluster.group("second", 16, plan).having(0).subnets = List.of(account.subnet(1, 9000));
    assertThat(poll()).containsExactly("plan.not-ready resolved");
  }

  @Test
  void withoutAGroupOnlyTheOwnerOfAHyperPodPlanIsChecked() {
    account.serviceQuotas.put(P5, 0);
    cluster.groups.clear();
    account.plan("jobs", "9d", "30d").forJobs();
    account.plan("borrowed", "9d", "30d").shared();
    assertThat(poll()).containsExactly("plan.not-ready firing");
    assertThat(found(AlertType.PLAN_NOT_READY).name()).isEqualTo("llm");
  }

  @Test
  void aSharedPlanIsCheckedInTheAccountThatHasTheGroupAndNotInItsOwners() {
    triage = true;
    otherAccounts = true;
    account.serviceQuotas.put(P5, 0);
    cluster.groups.clear();
    var borrower = new FakeAccount(new Scope("999988887777", HOME.region()));
    borrower.resources.add(plan);
    borrower.cluster("lab").group("gpu", 16, plan).having(0);
    borrower.serviceQuotas.put(P5, 8);
    assertThat(poll()).isEmpty();
    raised =
        monitor(store, scope -> borrower).work(borrower.scope, "run", deadline()).poll().alerts();
    assertThat(handled()).containsExactly("plan.not-ready firing tell");
    assertThat(over(3, "1h")).isEmpty();
  }

  @Test
  void aPlanThatFailsNoLongerHasAStartToBeReadyFor() {
    moveToTheWrongZone();
    poll();
    plan.all("Failed");
    poll();
    assertThat(details(AlertType.PLAN_NOT_READY)).containsEntry("outcome", "superseded");
  }

  @Test
  void aProblemThatComesAndGoesBesideAnotherIsNewOnlyOnce() {
    moveToTheWrongZone();
    var scaling = cluster.group("on-demand", 0, null);
    poll();
    var alerts = new ArrayList<String>();
    for (int size : List.of(4, 0, 4, 0, 4)) {
      scaling.having(size).target = size;
      alerts.addAll(poll());
    }
    assertThat(alerts).containsExactly("plan.not-ready firing");
  }

  @Test
  void groupsThatShareASubnetNeedItsAddressesTogether() {
    group.subnets = List.of(account.subnet(1, 300));
    group.target = 8;
    cluster.group("second", 8, plan).having(0).subnets = group.subnets;
    poll();
    assertThat(problems())
        .extracting(problem -> problem.integer("needed"))
        .containsExactly(512, 512);
  }

  @Test
  void whileEveryGroupIsAtZeroOneThatFitsIsEnough() {
    List<String> right = group.subnets;
    moveToTheWrongZone();
    group.target = 0;
    assertThat(poll()).containsExactly("plan.not-ready firing");
    cluster.group("gpu-2", 0, plan).subnets = right;
    assertThat(poll()).containsExactly("plan.not-ready resolved");
  }

  @Test
  void deletingTheWrongGroupIsNoGoodNewsAndAnotherWrongOneIsNoOldNews() {
    triage = true;
    moveToTheWrongZone();
    poll();
    group.status = "Deleting";
    poll();
    assertThat(details(AlertType.PLAN_NOT_READY)).containsEntry("outcome", "superseded");
    cluster.group("gpu-2", 16, plan).having(0).subnets = group.subnets;
    poll();
    assertThat(handled()).containsExactly("plan.not-ready firing tell");
  }

  @Test
  void subnetsThatUseUpTheTimeForLookupsLeaveTheQuotaChecked() {
    account.serviceQuotas.put(P5, 0);
    account.hooks.add(
        operation -> time.sleep(Duration.ofSeconds(operation.equals("DescribeSubnets") ? 3 : 0)));
    poll();
    assertThat(failedChecks()).containsExactly("quota");
  }

  @Test
  void aGroupCountsForTheQuotaWithWhatItsPlanHoldsOrElseWithWhatItHas() {
    FakePlan small = account.plan("small", "-9d", "20d", "-9d", "20d");
    small.first().count = 3;
    small.blocks.get(1).type = "ml.g5.xlarge";
    cluster.group("wants-more", 10, small).having(1);
    cluster.group("unlisted-plan", 50, null).having(2).planArn = "arn:elsewhere";
    poll();
    assertThat(problems()).extracting(problem -> problem.integer("needed")).containsExactly(21);
  }

  @ParameterizedTest
  @CsvSource({"8,0,256", "8,2,192", "0,0,512", "40,0,512"})
  void addressesAreNeededOnlyForTheNodesThatTheBlockAdds(int target, int running, int needed) {
    group.subnets = List.of(account.subnet(1, 10));
    group.having(running).target = target;
    poll();
    assertThat(problems()).extracting(problem -> problem.integer("needed")).containsExactly(needed);
  }

  @Test
  void theAlertOfOneBlockEndsAtItsStartAndTheNextBlockGetsItsOwn() {
    plan.add("40d", "50d").zoneId = "usw2-az1";
    moveToTheWrongZone();
    poll();
    plan.first().is("Active");
    assertThat(pollAt("9d"))
        .filteredOn(alert -> alert.startsWith("plan.not-ready"))
        .containsExactly("plan.not-ready resolved", "plan.not-ready firing");
  }
}
