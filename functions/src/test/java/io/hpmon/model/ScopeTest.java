package io.hpmon.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "us-west-2",
        "ap-southeast-7",
        "us-gov-east-1",
        "eusc-de-east-1",
        "cn-northwest-1"
      })
  void realRegionNamesAreAccepted(String region) {
    assertThat(Scope.parse("111122223333/" + region).region()).isEqualTo(region);
  }

  @Test
  void aVeryLongTextIsNoRegionAndDoesNotOverflowTheStack() {
    assertThat(Scope.isId("111122223333/" + "a-".repeat(100_000) + "1")).isFalse();
  }
}
