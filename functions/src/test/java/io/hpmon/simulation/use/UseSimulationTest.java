package io.hpmon.simulation.use;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.simulation.Seeds;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs a twentieth of {@code -Dhistories=N} histories, and 2,000 at most. {@code -Dseed=S} runs
 * just one.
 */
class UseSimulationTest {
  @Test
  void theGuaranteesHoldInEveryHistory() {
    long count = Math.min(Long.getLong("histories", 200) / 20, 2000);
    var seen = new ConcurrentSkipListMap<String, Integer>();
    Seeds.checkAllPass(
        count,
        seed ->
            new UseSimulation(seed, UseDefect.NONE)
                .run()
                .referee
                .seen
                .forEach(alert -> seen.merge(alert, 1, Integer::sum)),
        () -> System.out.println("Simulation of use. Alerts about GPUs, by histories: " + seen));
    if (Long.getLong("seed") == null) {
      assertThat(seen).containsKeys("FIRING null", "RESOLVED RECOVERED", "RESOLVED GONE");
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void aPlantedDefectIsCaught(UseDefect defect) {
    Seeds.checkOneFailsWith(defect.symptom, 50, seed -> new UseSimulation(seed, defect).run());
  }
}
