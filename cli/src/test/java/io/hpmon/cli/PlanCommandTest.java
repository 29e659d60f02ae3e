package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlanCommandTest {
  @Test
  void aNameThatIsNotKnownIsAnsweredWithThoseThatAre() {
    Run.of("plan", "llm", "--demo").failedWith("llm-pretrain");
  }

  @Test
  void aPlanShowsWhatItsRenewalNeeds() {
    assertThat(Run.of("plan", "vision-finetune", "--demo").out())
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
