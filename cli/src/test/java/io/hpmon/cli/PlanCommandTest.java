package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlanCommandTest {
  @Test
  void anUnknownPlanNameFailsWithTheKnownNames() {
    CommandResult.of("plan", "llm", "--demo").assertFailedWith("llm-pretrain");
  }

  @Test
  void aPlanShowsItsUseFeesExtensionsGroupsAndOffers() {
    assertThat(CommandResult.of("plan", "vision-finetune", "--demo").out())
        .containsSubsequence(
            "100% in use",
            "64 H200 GPUs",
            "123,244.80",
            "Failed",
            "Scheduled",
            "8,803.20",
            "h200-reserved",
            "246,489.60",
            "tpeo-");
  }
}
