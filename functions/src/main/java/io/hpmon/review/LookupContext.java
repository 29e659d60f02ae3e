package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.read.PollWindow;
import java.time.Instant;

/**
 * What a kind knows when it decides which lookups are due.
 *
 * @param listed this poll's reading of the kinds that every poll lists
 */
@Internal
public record LookupContext(
    Scope scope, PollWindow window, Snapshot listed, Thresholds thresholds) {
  public Instant now() {
    return window.now();
  }
}
