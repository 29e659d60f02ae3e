package io.hpmon.lambda;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class PreloadTest {
  /** The handler never waits for the result, so nothing else would show a failure. */
  @Test
  void runsToItsEnd() {
    assertThatNoException().isThrownBy(Preload::pollClasses);
  }
}
