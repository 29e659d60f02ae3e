package io.hpmon.cost;

import static io.hpmon.testing.FakeTime.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Plan;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.UsageTally;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCostsTest {
  private static UsageTally hour(long used, long idle) {
    return new UsageTally(at("0"), at("1h"), used, idle, 0);
  }

  /** One instance for an hour, at a cent a second. */
  private static Charge charge(UsageTally... counts) {
    var terms =
        new BillingTerms(
            "arn",
            "llm",
            "USD",
            List.of(new BillingTerms.Span(at("0"), at("1h"), 1)),
            List.of(new BillingTerms.Rate(at("0"), at("1h"), new BigDecimal("36"), 3600, false)));
    return new PlanCosts(
            Harness.HOME,
            terms,
            Stream.of(counts)
                .map(tally -> ScopeCount.of(Harness.HOME, List.of(tally), Map.of()))
                .toList())
        .over(at("0"), at("1h"));
  }

  @ParameterizedTest
  @CsvSource({"10,0,1,20,1", "5,20,10,0,5", "5,5,10,0,5"})
  void theAccountThatSawMoreTimeIsUsedAndTheOwnerWinsATie(
      int ownersUsed, int ownersIdle, int used, int idle, int counted) {
    assertThat(charge(hour(ownersUsed, ownersIdle), hour(used, idle)).used()).isEqualTo(counted);
  }

  @ParameterizedTest
  @CsvSource({"1800,600,18.00 6.00 12.00", "3000,3000,30.00 6.00 0.00"})
  void theCostIsSplitByTimeAndNeverExceedsTheReservedTime(int used, int idle, String costs) {
    Charge charge = charge(hour(used, idle));
    assertThat(charge.usedCost() + " " + charge.idleCost() + " " + charge.unknownCost())
        .isEqualTo(costs);
  }

  @ParameterizedTest
  @CsvSource({"Active,Pending,1", "Pending,Pending,2", "Active,Scheduled,2"})
  void anUnpaidBlockCountsOnlyWhileNoneIsPaid(String first, String second, int days) {
    var plan = new FakeAccount(Harness.HOME).plan("llm", "0", "1d", "1d", "2d", "3d", "3d");
    plan.all(second).first().is(first);
    BillingTerms terms = BillingTerms.of((Plan) plan.view(true));
    assertThat(terms.end()).contains(at(days + "d"));
    assertThat(terms.openEnded()).isFalse();
    assertThat(terms.endingAt(at("1h")).spans())
        .containsExactly(new BillingTerms.Span(at("0"), at("1h"), 16));
  }

  @Test
  void anObservedHourWinsOverTheOwnersEstimate() {
    Charge charge = charge(new UsageTally(at("0"), at("1h"), 3600, 0, 3600), hour(0, 3600));
    assertThat(List.of(charge.idle(), charge.estimated())).containsExactly(3600L, 0L);
  }

  @Test
  void eachPartOfADayComesFromTheAccountThatObservedIt() {
    Charge charge =
        charge(
            new UsageTally(at("0"), at("20m"), 1200, 0, 0),
            new UsageTally(at("20m"), at("50m"), 0, 1800, 0));
    assertThat(List.of(charge.used(), charge.idle(), charge.unknown()))
        .containsExactly(1200L, 1800L, 600L);
  }
}
