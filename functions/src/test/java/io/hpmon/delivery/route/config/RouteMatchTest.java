package io.hpmon.delivery.route.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Severity;
import io.hpmon.testing.Samples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteMatchTest {
  @ParameterizedTest
  @CsvSource({"CRITICAL,critical,true", "WARNING,critical,false", "WARNING,warning,true"})
  void aSeverityFilterPassesOnlyThatSeverity(Severity severity, String wanted, boolean passes) {
    var match = new RouteMatch(Map.of("severity", List.of(wanted)));
    assertThat(match.passes(Samples.firing("vision", severity))).isEqualTo(passes);
  }
}
