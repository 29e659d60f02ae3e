package io.hpmon.rules;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Extension;
import io.hpmon.model.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyRulesTest extends Harness {
  private String words(AlertType type) {
    return found(type).summary() + "\n" + String.join("\n", found(type).nextSteps());
  }

  private List<String> over(int polls, String step) {
    return IntStream.range(0, polls)
        .mapToObj(poll -> pollAfter(step))
        .flatMap(List::stream)
        .toList();
  }

  private long asked(Lookup.Operation operation) {
    return account.lookups.stream().filter(operation::equals).count();
  }

  @Test
  void onlyThisAccountsOwnNewPlanIsAPurchase() {
    account.plan("old", "-9d", "90d");
    assertThat(poll()).isEmpty();
    account.plan("lent", "9d", "90d").shared();
    account.plan("past", "-9d", "-1d");
    account.plan("declined", "9d", "90d").all("Failed");
    account.plan("new", "9d", "90d");
    assertThat(poll()).containsExactlyInAnyOrder("plan.purchased notice", "plan.failed notice");
    assertThat(details(AlertType.PLAN_PURCHASED))
        .containsEntry("plan", "new")
        .containsEntry("fee", new BigDecimal("300000.00"));
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"-9d,31d,false,1", "-9d,29d,false,0", "-9d,31d,true,0", "1d,31d,false,0"})
  void aRenewalIsForALongPlanSeenToComeNearItsEndWithNoSuccessor(
      String start, String end, boolean successor, int notices) {
    account.plan("llm", start, end);
    if (successor) {
      account.plan("next", end, "200d");
    }
    assertThat(over(5, "12h")).filteredOn("plan.renewal notice"::equals).hasSize(notices);
  }

  @Test
  void aRenewalWaitsUntilThePlanCanBeReadAndComesAgainForANewEnd() {
    var plan = account.plan("llm", "-9d", "31d");
    poll();
    account.fail("ListTrainingPlans", Cause.FAILED);
    assertThat(pollAt("2d")).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("plan.renewal notice");
    plan.extend(7, "1", "Scheduled");
    assertThat(over(9, "1d")).containsExactly("reservation.extended notice", "plan.renewal notice");
  }

  @ParameterizedTest
  @CsvSource({"11,90d,75,7 37 67", "12,90d,75,''", "11,74d,75,7 37", "9,90d,0,''"})
  void underuseIsToldAfterAKnownWeekThenMonthlyButNotInTheLastWeek(
      int inUse, String end, String below, String days) {
    environment.put("UNDERUSED_BELOW_PERCENT", below);
    account.plan("llm", "-9d", end).inUse = inUse;
    assertThat(
            IntStream.range(0, 90)
                .filter(day -> pollAt(day == 0 ? "0" : day + "d").contains("plan.underused notice"))
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" ")))
        .isEqualTo(days);
  }

  @Test
  void aPlanThatWasSeenAWeekAheadIsNotUnderusedInItsFirstHour() {
    var plan = account.plan("llm", "8d", "90d");
    plan.inUse = 0;
    poll();
    plan.all("Active");
    assertThat(pollAt(FakeTime.at("8d").plusSeconds(600)))
        .containsExactly("reservation.started notice");
  }

  @Test
  void aResolvedIdleSpellHasItsWholeCostAtEachCountAndRate() {
    var plan = account.plan("llm", "0", "50d");
    plan.fee = String.valueOf(16 * 50 * 24);
    plan.inUse = 10;
    pollAt("0");
    plan.inUse = 6;
    pollAt("1d");
    plan.extend(50, String.valueOf(2 * 16 * 50 * 24), "Scheduled");
    plan.inUse = 0;
    pollAt("2d");
    plan.inUse = 16;
    pollAt("51d");
    assertThat(details(AlertType.PLAN_IDLE))
        .containsEntry("idleCost", BigDecimal.valueOf(24 * (10 + 48 * 16 + 2 * 16) * 100, 2));
  }

  @Test
  void aPendingExtensionThatFailsPagesOnceWhateverALaggingHistorySays() {
    var plan = account.plan("llm", "-9d", "2d").offering(7, "1");
    plan.extend(14, "100", "Pending");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .containsKey("pendingExtension")
        .doesNotContainKey("extensionOffers");
    assertThat(words(AlertType.RESERVATION_EXPIRING)).doesNotContain("extend-training-plan");
    plan.extend(14, "100", "Failed");
    assertThat(over(5, "1m")).containsExactly("plan.extension-failed notice");
    for (String status : List.of("Pending", "Failed")) {
      plan.extend(14, "100", status);
      assertThat(pollAfter("5m")).isEmpty();
    }
    assertThat(asked(Lookup.Operation.SearchTrainingPlanOfferings)).isZero();
  }

  @Test
  void aFailureThatIsOldOrAlreadyMadeGoodIsNoNews() {
    var plan = account.plan("llm", "-9d", "20d");
    plan.extend(1, "100", "Failed");
    assertThat(poll()).isEmpty();
    plan.extend(2, "100", "Failed");
    plan.extend(3, "100", "Scheduled");
    assertThat(poll()).containsExactly("reservation.extended notice");
  }

  @ParameterizedTest
  @CsvSource({
    "true,Failed,plan.extension-failed notice",
    "false,Failed,plan.extension-failed notice",
    "true,Scheduled,reservation.extended notice",
    "false,Scheduled,reservation.extended notice"
  })
  void anEndThatOnlyThePlanShowsCountsOnceItIsPaidFor(boolean blocks, String status, String alert) {
    var plan = account.plan("llm", "-9d", "2d");
    plan.start = plan.first().start;
    plan.end = plan.first().end;
    plan.blocks.removeIf(block -> !blocks);
    poll();
    plan.end = FakeTime.at("16d");
    plan.history.add(new Extension("a", FakeTime.at("2d"), plan.end, "Pending", "1", "USD"));
    assertThat(over(3, "5m")).isEmpty();
    plan.history.set(0, new Extension("a", FakeTime.at("2d"), plan.end, status, "1", "USD"));
    assertThat(over(3, "5m")).filteredOn(one -> one.endsWith("notice")).containsExactly(alert);
    assertThat(store.load(HOME).openConditions()).hasSize(status.equals("Failed") ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({"90d,0", "50d,2", "2d,24"})
  void theHistoryIsReadAsOftenAsTheEndIsNear(String end, int inTwoHours) {
    account.plan("llm", "-9d", end);
    account.plan("over", "-9d", "-1d");
    poll();
    over(120, "1m");
    assertThat(asked(Lookup.Operation.DescribeTrainingPlanExtensionHistory))
        .isEqualTo(1 + inTwoHours);
    assertThat(asked(Lookup.Operation.SearchTrainingPlanOfferings))
        .isEqualTo(end.equals("2d") ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({"FAILED,true", "DENIED,false"})
  void aHistoryThatCouldNotBeReadIsAskedForAgainUnlessItWasDenied(Cause cause, boolean again) {
    account.plan("llm", "-9d", "90d");
    account.fail(".*History", cause);
    poll();
    account.heal();
    account.lookups.clear();
    assertThat(over(20, "1m")).isEmpty();
    assertThat(asked(Lookup.Operation.DescribeTrainingPlanExtensionHistory))
        .isEqualTo(again ? 1 : 0);
    assertThat(store.lookups()).hasSize(again ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"training-job,training-job", "endpoint,endpoint", "studio-apps,studio-app"})
  void anExpiryHasItsOffersAndWhatRunsOnItAndItsEndHasNeither(String target, String kind) {
    var plan = account.plan("llm", "-9d", "2d").offering(14, "100800.00");
    plan.targets = List.of(target);
    plan.workloads.add("ours");
    account.plan("other", "-9d", "90d").workloads.add("theirs");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .containsEntry("workloads", List.of(Map.of("kind", kind, "name", "ours")))
        .containsKey("extensionOffers");
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains(
            "spends 100,800.00 USD and cannot be undone",
            "--training-plan-extension-offering-id tpeo-14");
    plan.extend(14, "100800.00", "Scheduled");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .doesNotContainKeys("workloads", "extensionOffers");
  }

  @Test
  void ofManyOffersTheTextHasTheShortestAndTheLongest() {
    var plan = account.plan("llm", "-9d", "2d");
    IntStream.rangeClosed(1, 14).forEach(days -> plan.offering(days, "1"));
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains("  1 day more", "  14 days more", "And 8 more");
  }

  @Test
  void lookupsThatHangHoldAnAlertForFiveSecondsInAll() {
    account.plan("llm", "-9d", "2d").forJobs();
    SageMaker hanging =
        Intercepted.of(
            SageMaker.class,
            account,
            (method, arguments, real) -> {
              if (method.equals("lookUp")) {
                time.sleep((Duration) arguments[1]);
                throw new ReadException("lookup", Cause.FAILED, "timed out");
              }
              return real.proceed();
            });
    raised =
        monitor(store, scope -> hanging).lead(HOME, List.of(), "run", deadline()).poll().alerts();
    assertThat(sns.accepted.get(0).at()).isLessThanOrEqualTo(Duration.ofSeconds(5));
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains(
            "Offers to extend it could not be looked up",
            "Which training jobs run on it could not be looked up",
            "search-training-plan-offerings");
  }
}
