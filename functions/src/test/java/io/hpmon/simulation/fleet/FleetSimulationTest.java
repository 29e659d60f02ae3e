package io.hpmon.simulation.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Text;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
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
    Long only = Long.getLong("seed");
    long count = Math.min(Long.getLong("histories", 200) / 10, 2000);
    var faults = new AtomicLong();
    var alerts = new AtomicLong();
    var events = new AtomicLong();
    var longestStorm = new AtomicLong();
    var scenarios = new ConcurrentSkipListMap<FleetScenario, Integer>();
    var failures = new ConcurrentSkipListMap<Long, Throwable>();
    (only != null ? LongStream.of(only) : LongStream.range(0, count))
        .parallel()
        .forEach(
            seed -> {
              try {
                FleetSimulation history = new FleetSimulation(seed, FleetDefect.NONE).run();
                faults.addAndGet(history.faults);
                alerts.addAndGet(history.referee.alerts);
                events.addAndGet(history.referee.events);
                longestStorm.accumulateAndGet(history.referee.events, Math::max);
                history.referee.scenarios.forEach(
                    scenario -> scenarios.merge(scenario, 1, Integer::sum));
              } catch (RuntimeException | AssertionError e) {
                System.out.printf(
                    "Failed (%s), and repeats with: bin/test --seed %s%n",
                    Text.clip(Text.line(String.valueOf(e.getMessage())), 500), seed);
                failures.put(seed, e);
              }
            });
    System.out.printf(
        "Simulation of a fleet: %s faults, %s alerts, %s node events, at most %s in one"
            + " storm%nScenarios, by histories: %s%n",
        faults, alerts, events, longestStorm, scenarios);
    if (!failures.isEmpty()) {
      throw new AssertionError(
          "Failing seeds, with the first one's cause: " + failures.keySet(),
          failures.firstEntry().getValue());
    }
    assertThat(alerts).hasPositiveValue();
    if (only == null && count >= 200) {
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
    assertThat(
            LongStream.range(0, 300)
                .mapToObj(seed -> failureMessage(seed, defect))
                .filter(Pattern.compile(defect.symptom).asPredicate())
                .findFirst())
        .isPresent();
  }

  private static String failureMessage(long seed, FleetDefect defect) {
    try {
      new FleetSimulation(seed, defect).run();
      return "";
    } catch (AssertionError e) {
      return e.getMessage();
    }
  }

  private static List<Store.History> describeHistory() {
    FleetSimulation history = new FleetSimulation(1, FleetDefect.NONE).run();
    return FleetWorld.SHARING.stream()
        .map(scope -> history.store().history(scope, Instant.EPOCH, history.time.now()))
        .toList();
  }
}
