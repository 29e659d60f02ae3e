package io.hpmon.model.triage;

import io.hpmon.Internal;
import java.time.Duration;

/**
 * Alerts that are close in time, and are about one cluster, one plan or the monitor itself.
 *
 * @param about the name of that cluster or plan
 */
@Internal
public record Incident(String id, String about) {
  /** An incident ends after this long with no open condition and no notice. */
  public static final Duration QUIET = Duration.ofMinutes(30);

  public static final String MONITOR = "the monitor";
}
