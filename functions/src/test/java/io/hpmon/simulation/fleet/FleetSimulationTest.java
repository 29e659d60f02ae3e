package io.hpmon.simulation.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.poll.Store;
import io.hpmon.simulation.Seeds;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the fleet's histories. They are much longer than those of {@code SimulationTest}, so it runs
 * a tenth of {@code -Dhistories=N}, and 2,000 at most. {@code -Dseed=S} runs just one.
 */
class FleetSimulationTest {
  @Test
  void theGuaranteesHoldInEveryHistory() {
    long count = Math.min(Long.getLong("histories", 200) / 10, 2000);
    var faults = new AtomicLong();
    var alerts = new AtomicLong();
    var events = new AtomicLong();
    var longestStorm = new AtomicLong();
    var scenarios = new ConcurrentSkipListMap<FleetScenario, Integer>();
    Seeds.checkAllPass(
        count,
        seed -> {
          FleetSimulation history = new FleetSimulation(seed, FleetDefect.NONE).run();
          faults.addAndGet(history.faults);
          alerts.addAndGet(history.referee.alerts);
          events.addAndGet(history.referee.events);
          longestStorm.accumulateAndGet(history.referee.events, Math::max);
          history.referee.scenarios.forEach(scenario -> scenarios.merge(scenario, 1, Integer::sum));
        },
        () ->
            System.out.printf(
                "Simulation of a fleet: %s faults, %s alerts, %s node events, at most %s in one"
                    + " storm%nScenarios, by histories: %s%n",
                faults, alerts, events, longestStorm, scenarios));
    assertThat(alerts).hasPositiveValue();
    if (Long.getLong("seed") == null && count >= 200) {
      assertThat(scenarios.keySet())
          .as("scenarios that occur")
          .containsExactly(FleetScenario.values());
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameHistory() {
    assertThat(describeHistory()).isEqualTo(describeHistory());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void aPlantedDefectIsCaught(FleetDefect defect) {
    Seeds.checkOneFailsWith(defect.symptom, 300, seed -> new FleetSimulation(seed, defect).run());
  }

  private static List<Store.History> describeHistory() {
    FleetSimulation history = new FleetSimulation(1, FleetDefect.NONE).run();
    return FleetWorld.SHARING.stream()
        .map(scope -> history.store().history(scope, Instant.EPOCH, history.time.now()))
        .toList();
  }
}
