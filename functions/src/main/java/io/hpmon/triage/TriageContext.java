package io.hpmon.triage;

import io.hpmon.model.Severity;
import io.hpmon.model.alert.AlertIdentity;
import java.time.Instant;

/**
 * What bears on one piece of news from outside it.
 *
 * @param on whether triage is
 * @param clusterFailed the own status of its incident's cluster is {@code Failed}
 */
record TriageContext(
    boolean on, boolean silenced, boolean clusterFailed, SharedAlert shared, Instant at) {
  /** Rule 3. */
  boolean waitsForItsCluster(AlertIdentity identity) {
    return clusterFailed && identity.severity() == Severity.WARNING;
  }

  SharedAlert.Told toldElsewhere() {
    return on ? shared.told() : SharedAlert.Told.NOBODY;
  }
}
