package io.hpmon.triage;

import io.hpmon.model.Matter;
import io.hpmon.model.Severity;
import java.time.Instant;

/**
 * What bears on one piece of news from outside it.
 *
 * @param on whether triage is
 * @param clusterFailed the own status of its incident's cluster is {@code Failed}
 */
record Circumstances(
    boolean on, boolean silenced, boolean clusterFailed, OtherAccounts otherAccounts, Instant at) {
  /** Rule 3. */
  boolean waitsForItsCluster(Matter matter) {
    return clusterFailed && matter.severity() == Severity.WARNING;
  }

  OtherAccounts.Told toldElsewhere() {
    return on ? otherAccounts.told() : OtherAccounts.Told.NOBODY;
  }
}
