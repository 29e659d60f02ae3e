package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class PlanCommandTest {
  @Test
  void anUnknownPlanNameFailsWithTheKnownNames() {
    CommandResult.of("plan", "llm", "--demo").assertFailedWith("llm-pretrain");
  }

  @Test
  void aPlanThatIsStillToStartShowsEachCheck() {
    assertThat(
            Json.parse(CommandResult.of("plan", "llm-next", "--demo", "--output", "json").out())
                .children("checks"))
        .extracting(check -> check.text("check") + " " + check.text("result"))
        .containsExactly(
            "zone failed", "instance-type passed", "quota passed", "addresses unknown");
  }

  @Test
  void aCapacityBlockShowsItsFeeWorkloadsAndOffers() {
    assertThat(CommandResult.of("plan", "cr-0d4b8f2a6c1e93057", "--demo").out())
        .containsSubsequence(
            "Capacity Block",
            "aws ec2 purchase-capacity-block-extension",
            "13,214.88",
            "inference-tests",
            "26,429.76");
  }

  @Test
  void aPlanShowsTheDecisionFirstAndThenItsGroupsFeesExtensionsAndUse() {
    assertThat(CommandResult.of("plan", "vision-finetune", "--demo").out())
        .containsSubsequence(
            "100% in use",
            "% busy",
            "The highest use at one time was 8",
            "extend it before",
            "246,489.60",
            "45.85",
            "45.85",
            "tpeo-",
            "Plans that can take its work",
            "h200-reserved",
            "64 H200 GPUs",
            "123,244.80",
            "Failed",
            "Scheduled",
            "by UTC day",
            "8,803.20");
  }

  @Test
  void moreThanFourteenDaysAreSummedUpByWeekAndTheJsonHasBoth() {
    assertThat(CommandResult.of("plan", "llm-ablations", "--demo").out())
        .contains("by week")
        .doesNotContain("by UTC day");
    Document plan =
        Json.parse(CommandResult.of("plan", "llm-ablations", "--demo", "--output", "json").out());
    assertThat(plan.children("days")).hasSize(31);
    assertThat(plan.children("weeks"))
        .hasSizeBetween(5, 6)
        .allMatch(week -> LocalDate.parse(week.text("week")).getDayOfWeek() == DayOfWeek.MONDAY);
    assertThat(
            plan.children("weeks").stream()
                .map(week -> new BigDecimal(week.fields().get("cost").toString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add))
        .isEqualByComparingTo("113270.40");
  }
}
