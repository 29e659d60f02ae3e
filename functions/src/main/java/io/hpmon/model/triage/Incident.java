package io.hpmon.model.triage;

import io.hpmon.Internal;
import java.time.Duration;

/**
 * The alerts about one cluster, one plan or the monitor, from the first until all is quiet again.
 *
 * @param about the name of that cluster or plan
 */
@Internal
public record Incident(String id, String about) {
  /** An incident ends when nothing of it has been open, and no notice has come, for this long. */
  public static final Duration QUIET = Duration.ofMinutes(30);

  public static final String MONITOR = "the monitor";
}
