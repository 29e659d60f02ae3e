package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The test starts on 1 March at 09:00. Each plan costs 16 an hour, which is 384 a day. */
class ForecastTest extends Harness {
  private FakePlan plan(String name, int firstDay, int lastDay) {
    var plan = account.plan(name, 24 * firstDay - 9 + "h", 24 * lastDay - 9 + "h");
    plan.fee = String.valueOf(384 * (lastDay - firstDay));
    return plan;
  }

  /** Each row as "month currency committed ifRenewed", with the amounts in days of one plan. */
  private List<String> forecast() {
    poll();
    List<ScopeState> states = List.of(store.load(HOME));
    return Forecast.of(store.ledger(states, time.now(), pages -> {}).plans(), states, time.now(), 3)
        .stream()
        .map(
            row ->
                "%s %s %s %s"
                    .formatted(
                        row.month(), row.currency(), days(row.committed()), days(row.ifRenewed())))
        .toList();
  }

  private static String days(BigDecimal cost) {
    return Words.amount(cost.doubleValue() / 384);
  }

  @Test
  void aRunningPlanGoesOnAtItsRate() {
    plan("llm", -5, 41);
    assertThat(forecast())
        .containsExactly("2027-03 USD 31 31", "2027-04 USD 10 30", "2027-05 USD 0 31");
  }

  @Test
  void neitherAPlanWithASuccessorNorOneThatHasNotStartedIsRenewed() {
    plan("llm", -5, 41);
    plan("next", 41, 66).inUse = 0;
    assertThat(forecast())
        .containsExactly("2027-03 USD 31 31", "2027-04 USD 30 30", "2027-05 USD 5 5");
  }

  @Test
  void anExtensionIsCommittedAtItsOwnPrice() {
    plan("llm", -5, 31).extend(10, String.valueOf(2 * 3840), "Scheduled");
    assertThat(forecast()).contains("2027-04 USD 20 40");
  }

  @Test
  void currenciesStayApartAndPlansThatFailedEndedOrHaveNoPriceAreLeftOut() {
    plan("usd", -5, 10);
    var euro = plan("eur", 35, 36);
    euro.currency = "EUR";
    plan("failed", 20, 30).all("Failed");
    plan("old", -20, -10).currency = "JPY";
    plan("bare", -5, 5).fee = null;
    assertThat(forecast())
        .containsExactly(
            "2027-03 EUR 0 0",
            "2027-03 USD 10 31",
            "2027-04 EUR 1 1",
            "2027-04 USD 0 30",
            "2027-05 EUR 0 0",
            "2027-05 USD 0 31");
  }

  @Test
  void aPlanThatIsEmptyAtTheMomentHasNoSuccessorInOneThatIsFull() {
    plan("llm", -5, 31).inUse = 0;
    plan("full", -5, 92);
    assertThat(forecast()).contains("2027-04 USD 30 60");
  }

  @Test
  void aPlanThatIsNoLongerSharedCostsNothingFromNowOn() {
    var shared = plan("llm", -5, 92).shared();
    poll();
    account.remove(shared);
    time.set(FakeTime.at("2319m").plusSeconds(1200));
    assertThat(forecast()).contains("2027-03 USD 2 2", "2027-04 USD 0 0");
  }

  @ParameterizedTest
  @CsvSource({"31,8,false", "31,7,true", "50,8,true", "-5,8,true"})
  void aCapacityBlockIsRenewedUnlessOneAsLargeIsBookedToFollowIt(
      int nextFirstDay, int nextCount, boolean renewed) {
    environment.put("EC2_RESERVATIONS", "on");
    account.ec2("cr-1", "-129h", 24 * 31 - 9 + "h").feeTag = 384 * 36 + " USD";
    account.ec2("cr-2", 24 * nextFirstDay - 9 + "h", "200d").count = nextCount;
    assertThat(forecast()).contains("2027-04 USD 0 " + (renewed ? 30 : 0));
  }
}
