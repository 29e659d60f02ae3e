package io.hpmon.model.money;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.testing.FakeTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
  private static Instant day(int number) {
    return FakeTime.START.plus(Duration.ofDays(number));
  }

  private static Extension extension(int from, int to, String status, String fee, String currency) {
    return new Extension("e" + from, day(from), day(to), status, fee, currency);
  }

  /**
   * The rates of a plan with one instance for 30 days, whose end was day {@code seenEnd} when the
   * monitor first saw it. Each rate is given as its days and its daily price, with "?" for an
   * estimate.
   */
  private static List<String> rates(
      String fee, int seenEnd, List<Block> more, Extension... history) {
    var blocks = new ArrayList<>(more);
    blocks.add(
        new Block(
            "b", "Active", null, "ml.p5.48xlarge", 1, null, null, null, null, day(0), day(30)));
    Plan plan =
        new Plan(
                "arn", "llm", "Active", null, day(0), day(30), fee, "USD", 1, List.of(), blocks,
                null)
            .withPurchase(new Purchase(fee, day(seenEnd), List.of(history), null));
    return BillingTerms.of(plan).rates().stream()
        .map(
            rate ->
                Duration.between(rate.from(), rate.to()).toDays()
                    + "d at "
                    + rate.priceOf(86_400, 0)
                    + (rate.estimated() ? "?" : ""))
        .toList();
  }

  @Test
  void timeWithoutAReadableFeeIsPricedAtThePreviousRate() {
    Extension last = extension(20, 30, "Extended", "300", "USD");

    assertThat(rates("100", 10, List.of(), extension(10, 20, "Extended", "200", null), last))
        .containsExactly("10d at 10", "10d at 20", "10d at 30");
    for (Extension unusable :
        List.of(
            extension(10, 20, "Extended", "200", "EUR"),
            extension(10, 20, "Failed", "200", "USD"))) {
      assertThat(
              rates(
                  "100", 10, List.of(), unusable, last, extension(30, 40, "Extended", "9", "USD")))
          .containsExactly("10d at 10", "10d at 10?", "10d at 30");
    }
  }

  @ParameterizedTest
  @CsvSource({"200,10", "300,10", "250,13", "100,5"})
  void aFeeFirstSeenAfterAnExtensionIsReadTheWayThatIsNearerToItsRate(String fee, int daily) {
    assertThat(rates(fee, 30, List.of(), extension(20, 30, "Extended", "100", "USD")))
        .containsExactly("20d at " + daily, "10d at 10");
  }

  @Test
  void aBlockWithoutTimesTakesItsShareOfTheFee() {
    var untimed =
        new Block(
            "u",
            "Scheduled",
            null,
            "ml.p5.48xlarge",
            2,
            null,
            null,
            null,
            10 * 24 * 60L,
            null,
            null);

    assertThat(rates("500", 30, List.of(untimed))).containsExactly("30d at 10");
  }
}
