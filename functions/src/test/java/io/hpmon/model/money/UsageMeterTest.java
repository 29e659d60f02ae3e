package io.hpmon.model.money;

import static io.hpmon.testing.FakeTime.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsageMeterTest {
  private static final BillingTerms TERMS =
      new BillingTerms(
          "arn",
          "llm",
          null,
          List.of(
              new BillingTerms.Span(at("0"), at("20h"), 2),
              new BillingTerms.Span(at("21h"), at("99d"), 2)),
          List.of());

  private UsageMeter meter = UsageMeter.start(at("0"), 1);

  private void read(String offset, Integer inUse) {
    meter = meter.countedUntil(TERMS, at(offset), at(offset)).withCount(inUse);
  }

  @Test
  void aTallyGrowsUntilMidnightAndOnlyOverReservedTimeThatWasSeen() {
    read("1h", 2);
    read("16h", null);
    read("17h", 1);
    read("22h", 1);
    assertThat(meter.tallies())
        .containsExactly(
            new UsageTally(at("0"), at("15h"), 29 * 3600, 3600, 0),
            new UsageTally(at("15h"), at("16h"), 2 * 3600, 0, 0),
            new UsageTally(at("17h"), at("20h"), 3 * 3600, 3 * 3600, 0),
            new UsageTally(at("21h"), at("22h"), 3600, 3600, 0));
  }

  @Test
  void aGapIsLongerThanAnHourAndIncludesReservedTime() {
    assertThat(meter.hasGap(TERMS, at("0"), at("1h"))).isFalse();
    assertThat(meter.hasGap(TERMS, at("0"), at("61m"))).isTrue();
    assertThat(meter.hasGap(TERMS, at("99d"), at("100d"))).isFalse();
  }

  @Test
  void aPageIsClosedAfterFourWeeksAndTheMeterKeepsThirtyDays() {
    read("27d", 1);
    assertThat(meter.afterPageStored().page(Harness.HOME, TERMS).from()).isEqualTo(at("0"));
    read("28d", 1);
    meter = meter.afterPageStored();
    read("32d", 1);
    assertThat(meter.page(Harness.HOME, TERMS).tallies())
        .first()
        .extracting(UsageTally::from)
        .isEqualTo(at("28d"));
    assertThat(meter.afterPageStored().tallies())
        .first()
        .extracting(UsageTally::from)
        .isEqualTo(at("39h"));
  }
}
