package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyRulesTest extends Harness {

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
  void aResolvedIdlePeriodHasItsWholeCostAtEachCountAndRate() {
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
}
