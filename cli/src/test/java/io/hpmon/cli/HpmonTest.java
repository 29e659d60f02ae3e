package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HpmonTest {

  @Test
  void shellCompletionKnowsTheCommands() {
    assertThat(CommandResult.of("generate-completion").out())
        .contains("complete -F", "test-alert", "--since");
  }
}
