package io.hpmon.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.poll.DigestWriter;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.digest.DigestSections;
import io.hpmon.rules.digest.UseSections;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plan has 16 instances, and an instance-hour costs 1. So a row's hours are also its cost. */
class CostSplitTest extends Harness {
  private static final Scope BORROWER = new Scope("222233334444", "us-west-2");

  private final FakePlan plan = account.plan("llm", "0", "100d");
  private final FakeCluster prod = account.cluster("prod");
  private final FakeCluster.FakeGroup group = prod.group("gpu", 8, plan);
  private final FakeAccount borrower = new FakeAccount(BORROWER);

  @BeforeEach
  void setPrice() {
    plan.fee = String.valueOf(16 * 2400);
    plan.inUse = 8;
  }

  private FakeCluster.FakeGroup borrow(String cluster, int instances) {
    otherAccounts = true;
    borrower.resources.add(plan);
    plan.inUse += instances;
    return borrower.cluster(cluster).group("gpu", instances, plan);
  }

  private List<String> pollBothAt(String offset) {
    time.set(FakeTime.at(offset));
    if (otherAccounts) {
      monitor(store, scope -> borrower).work(BORROWER, "worker", deadline()).requireSuccess();
    }
    return pollAt(offset);
  }

  private PeriodCosts costs() {
    List<ScopeState> states = store.watched(HOME).stream().map(store::load).toList();
    return PeriodCosts.of(store.ledger(states, time.now(), pages -> {}), Instant.EPOCH, time.now());
  }

  private Charge charge() {
    return costs().lines().get(0).charge();
  }

  private String by(CostSplit.By by) {
    CostSplit split = costs().by(by);
    return split.rows().stream()
        .map(
            row ->
                split.nameOf(row.owner()) + " " + Words.amount(row.amount().cost().doubleValue()))
        .collect(Collectors.joining(", "));
  }

  @Test
  void aSharedPlanIsDividedAmongThoseWhoUsedIt() {
    borrow("lab", 4);
    plan.inUse += 1;
    account.quota("vision").on(prod).promising(true, 6, null);
    account.quota("speech").on(prod).promising(true, null, 16);
    pollBothAt("0");
    pollBothAt("10h");
    String rest = ", (other use) 10, (idle) 30";
    assertThat(by(CostSplit.By.ACCOUNT)).isEqualTo("111122223333 80, 222233334444 40" + rest);
    assertThat(by(CostSplit.By.CLUSTER)).isEqualTo("prod 80, lab 40" + rest);
    assertThat(by(CostSplit.By.GROUP)).isEqualTo("prod/gpu 80, lab/gpu 40" + rest);
    assertThat(by(CostSplit.By.TEAM)).isEqualTo("vision 60, speech 20, (no team) 40" + rest);
  }

  @Test
  void equalNamesGetTheirScopesInFront() {
    borrow("prod", 4);
    account.quota("vision").on(prod);
    borrower.quota("vision").clusterArn = prod.arn.replace(HOME.account(), BORROWER.account());
    pollBothAt("0");
    pollBothAt("1h");
    assertThat(by(CostSplit.By.GROUP))
        .isEqualTo(
            "111122223333/us-west-2/prod/gpu 8, 222233334444/us-west-2/prod/gpu 4, (idle) 4");
    assertThat(by(CostSplit.By.TEAM))
        .isEqualTo("111122223333/us-west-2/vision 8, 222233334444/us-west-2/vision 4, (idle) 4");
  }

  @Test
  void teamsGoByTheQuotasThatWereInForceAtTheTime() {
    var vision = account.quota("vision").on(prod);
    account.quota("never").on(prod).set("CreateFailed", null);
    account.quota("other-type").on(prod).quota =
        new Quota("other-type", true, List.of(new Quota.Share("ml.g5.xlarge", 4, null)));
    pollAt("0");
    var speech = account.quota("speech").on(prod);
    pollAt("1h");
    vision.promising(false, 4, null).update("ActivationState", "Disabled");
    pollAt("2h");
    account.remove(speech);
    pollAt("4h");
    pollAt("5h");
    assertThat(by(CostSplit.By.TEAM)).isEqualTo("speech 20, vision 12, (no team) 8, (idle) 40");
  }

  @Test
  void groupsThatAddUpToMoreThanThePlansCountAreScaledDown() {
    prod.group("more", 8, plan);
    plan.inUse = 12;
    pollAt("0");
    pollAt("1h");
    assertThat(by(CostSplit.By.GROUP)).isEqualTo("prod/gpu 6, prod/more 6, (idle) 4");
  }

  @Test
  void anAccountThatIsNotPolledTakesNoHoursThatAnotherWasSeenToUse() {
    borrow("lab", 8);
    pollBothAt("0");
    group.having(14).target = 14;
    poll();
    over(9, "1h");
    pollAfter("59m");
    assertThat(by(CostSplit.By.CLUSTER)).isEqualTo("prod 139.9, lab 20.1");
  }

  @Test
  void aFailedReadOfAnotherAccountDoesNotMakeAPlanUnderused() {
    borrow("lab", 2).target = 6;
    pollBothAt("0");
    time.set(FakeTime.at("7d"));
    MonitorStore failing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("load") && arguments[0].equals(BORROWER)) {
                throw new IllegalStateException("DynamoDB is down");
              }
              return real.proceed();
            });
    assertThat(lead(monitor(failing, scope -> account)).poll().alerts()).isEmpty();
  }

  @Test
  void aBorrowerPaysForWhatItRunsAfterThePlanIsUnshared() {
    var borrowed = borrow("lab", 4);
    pollBothAt("0");
    borrower.remove(plan);
    pollBothAt("1h");
    pollBothAt("10d");
    assertThat(by(CostSplit.By.CLUSTER)).isEqualTo("prod 1920, lab 960, (idle) 960");
    borrowed.planArn = null;
    plan.inUse = 8;
    List.of("11d", "12d").forEach(this::pollBothAt);
    assertThat(store.load(BORROWER).resources()).doesNotContainKey(plan.arn);
    assertThat(by(CostSplit.By.CLUSTER)).isEqualTo("prod 2304, lab 1056, (idle) 1248");
  }

  @Test
  void hoursBeforeTheFirstPollAreUnknownAndAPlanWithoutAPriceHasOnlyHours() {
    plan.fee = null;
    pollAt("1h");
    pollAt("2h");
    assertThat(costs().by(CostSplit.By.CLUSTER).rows())
        .extracting(
            row -> row.owner().name(),
            row -> row.amount().hours().intValue(),
            CostSplit.Row::currency)
        .containsExactly(
            tuple("prod", 8, null), tuple("(idle)", 8, null), tuple("(unknown)", 16, null));
  }

  @Test
  void idleHoursThatAnyAccountWantedAreUnavailableAndSparesAreSpare() {
    borrow("lab", 2).target = 3;
    group.target = 10;
    plan.spare = 1;
    pollBothAt("0");
    pollBothAt("10h");
    assertThat(List.of(charge().idleHours(), charge().unavailableHours(), charge().spareHours()))
        .map(BigDecimal::intValue)
        .containsExactly(60, 30, 10);
  }

  @Test
  void wantingMoreThanAFullPlanHasMakesNoLaterHourUnavailable() {
    plan.inUse = 16;
    group.having(16).target = 20;
    pollAt("0");
    plan.inUse = 8;
    group.having(8).target = 8;
    pollAt("1h");
    pollAt("2h");
    assertThat(List.of(charge().idle(), charge().unavailable())).containsExactly(8 * 3600L, 0L);
  }

  @ParameterizedTest
  @CsvSource({"0,0,0,true", "2,0,0,false", "0,2,0,false", "0,0,2,false"})
  void aPlanIsUnderusedOnlyByHoursThatCouldHaveBeenUsed(
      int missing, int missingElsewhere, int spare, boolean underused) {
    borrow("lab", 2).target = 2 + missingElsewhere;
    group.target = 8 + missing;
    plan.spare = spare;
    pollBothAt("0");
    List<String> alerts =
        Stream.of("7d", "10081m", "8d").flatMap(offset -> pollBothAt(offset).stream()).toList();
    assertThat(alerts.contains("plan.underused notice")).isEqualTo(underused);
  }

  @Test
  void sparesAloneDoNotMakeAPlanIdleOrGiveItARowInTheDigest() {
    environment.put("IDLE_BELOW_PERCENT", "100");
    plan.inUse = 14;
    plan.spare = 2;
    pollAt("0");
    assertThat(pollAt("3h")).isEmpty();
    assertThat(Usage.idleSpend(List.of(store.load(HOME)), time.now())).isEmpty();
    assertThat(
            new UseSections(
                    new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC))
                .idle())
        .isEmpty();
  }

  @Test
  void theMonthsFirstDigestHasTheCostByClusterAndEachHasTheGpus() {
    prod.gpuPercent = hour -> 40.0;
    var digests = new DigestWriter(store, routing(), ZoneOffset.UTC, time);
    for (String day : List.of("0", "33d", "50d")) {
      pollAt(day);
      digests.post(HOME, List.of(store.load(HOME)), time.now());
    }
    poll();
    List<String> mails =
        sns.on(Topic.MAIL).stream()
            .map(Message::body)
            .filter(body -> body.contains("Needs a decision"))
            .toList();
    assertThat(mails.get(1))
        .contains(
            "Plan llm: 50% used, GPUs 40% busy",
            "Last month's cost by cluster",
            "prod: 5,880.00 USD for 5880 instance-hours",
            "(idle): 5,880.00 USD");
    assertThat(mails.get(2))
        .contains("of plan llm, 50% used, GPUs 40% busy")
        .doesNotContain("by cluster", "Use in the last 30 days");
  }

  @Test
  void aStateStaysSmallThoughGroupsAndQuotasChangeAllTheTime() {
    List<FakeGoverned> quotas =
        IntStream.range(0, 14).mapToObj(team -> account.quota("team-" + team).on(prod)).toList();
    for (int poll = 0; poll < 400; poll++) {
      plan.inUse = group.target = group.current = 1 + poll % 16;
      quotas.get(poll % 14).promising(true, 1 + poll % 5, null).update("Count", poll);
      pollAfter("3h");
    }
    assertThat(Json.write(store.load(HOME).resources().get(plan.arn).memory().meter()).length())
        .isLessThan(20_000);
  }
}
