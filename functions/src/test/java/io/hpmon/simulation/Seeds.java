package io.hpmon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Text;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Runs a simulation's history once for each of many seeds. */
public final class Seeds {
  private Seeds() {}

  /**
   * Runs the first {@code count} seeds, or only that of {@code -Dseed=S}. Then it prints the
   * totals, and fails if any history did.
   */
  public static void checkAllPass(long count, LongConsumer history, Runnable printTotals) {
    Long only = Long.getLong("seed");
    var failures = new ConcurrentSkipListMap<Long, Throwable>();
    (only != null ? LongStream.of(only) : LongStream.range(0, count))
        .parallel()
        .forEach(
            seed -> {
              try {
                history.accept(seed);
              } catch (RuntimeException | AssertionError e) {
                // The run goes on, so that one long run finds every failing seed.
                System.out.printf(
                    "Failed (%s), and repeats with: bin/test --seed %s%n",
                    Text.clip(Text.line(String.valueOf(e.getMessage())), 500), seed);
                failures.put(seed, e);
              }
            });
    printTotals.run();
    if (!failures.isEmpty()) {
      throw new AssertionError(
          "Failing seeds, with the first one's cause: " + failures.keySet(),
          failures.firstEntry().getValue());
    }
  }

  /** Checks that one of the first {@code count} seeds fails with a message that matches. */
  public static void checkOneFailsWith(String symptom, long count, LongConsumer history) {
    assertThat(
            LongStream.range(0, count)
                .mapToObj(seed -> failureMessage(seed, history))
                .filter(Pattern.compile(symptom).asPredicate())
                .findFirst())
        .isPresent();
  }

  private static String failureMessage(long seed, LongConsumer history) {
    try {
      history.accept(seed);
      return "";
    } catch (AssertionError e) {
      return e.getMessage();
    }
  }
}
