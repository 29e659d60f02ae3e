package io.hpmon.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StageTest {
  @ParameterizedTest
  @CsvSource({"15m, 15", "3M, 3", "1h30m, 90", "1h0m, 60", "1w, 10080", "1W2d3h4m, 13144"})
  void aDurationIsTheSumOfItsParts(String text, long minutes) {
    assertThat(Stage.parse(text).lead()).isEqualTo(Duration.ofMinutes(minutes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "0m", "0w0d", "30m1h", "1h1h", "1h 30m", "1.5h", "1y", "h"})
  void anythingElseIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Stage.parse(text))
        .withMessageContaining("1h30m");
  }
}
