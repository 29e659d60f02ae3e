package io.hpmon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.Harness;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the simulation. {@code -Dhistories=N} sets how many seeds run, and {@code -Dseed=S} runs
 * just one.
 */
class SimulationTest {
  @Test
  void theGuaranteesHoldInEveryHistory() {
    var histories = new AtomicLong();
    var faults = new AtomicLong();
    var alerts = new AtomicLong();
    var duplicates = new AtomicLong();
    var digested = new AtomicLong();
    var outages = new AtomicLong();
    var others = new AtomicLong();
    var scenarios = new ConcurrentSkipListMap<RequiredScenario, Integer>();
    Seeds.checkAllPass(
        Long.getLong("histories", 200),
        seed -> {
          Simulation history = new Simulation(seed, Defect.NONE).run();
          histories.incrementAndGet();
          faults.addAndGet(history.faults);
          alerts.addAndGet(history.referee.alerts);
          duplicates.addAndGet(history.referee.duplicates);
          digested.addAndGet(history.referee.coverage.digested);
          outages.addAndGet(history.referee.notifications.blindAnnouncedAfterWait);
          others.addAndGet(history.referee.notifications.othersAnnouncedAfterWait);
          history.referee.coverage.scenarios.forEach(
              (scenario, count) -> scenarios.merge(scenario, count, Integer::sum));
        },
        () -> {
          System.out.printf(
              "Simulation: %s histories, %s faults, %s alerts, %s duplicates after a hidden"
                  + " acceptance%n",
              histories, faults, alerts, duplicates);
          System.out.printf(
              "Triage: %s alerts held for a digest; %s outages and %s other conditions outlasted a"
                  + " wait%n",
              digested, outages, others);
          System.out.println("Scenarios: " + scenarios);
        });
    assertThat(alerts).hasPositiveValue();
    if (histories.get() >= 200) {
      assertThat(List.of(digested, outages, others))
          .as("the simulation makes alerts wait, and waits end")
          .allMatch(count -> count.get() > 0);
      assertThat(RequiredScenario.values())
          .as("scenarios that occur")
          .allMatch(scenario -> scenarios.getOrDefault(scenario, 0) > 0);
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameHistory() {
    for (long seed = 0; seed < 10; seed++) {
      assertThat(describeHistory(seed)).isEqualTo(describeHistory(seed));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void aPlantedDefectIsCaught(Defect defect) {
    Seeds.checkOneFailsWith(defect.symptom, 3000, seed -> new Simulation(seed, defect).run());
  }

  private static String describeHistory(long seed) {
    Simulation history = new Simulation(seed, Defect.NONE).run();
    return history.faults
        + " "
        + history.store().history(Harness.HOME, Instant.EPOCH, history.time.now());
  }
}
