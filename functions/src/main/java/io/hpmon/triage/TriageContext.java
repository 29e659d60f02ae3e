package io.hpmon.triage;

import io.hpmon.model.Severity;
import io.hpmon.model.alert.AlertIdentity;
import java.time.Instant;

/**
 * What triage knows about one piece of news, besides the news itself.
 *
 * @param enabled whether the Triage parameter is on
 * @param clusterFailed the cluster of its incident has the status {@code Failed}
 */
record TriageContext(
    boolean enabled, boolean silenced, boolean clusterFailed, SharedAlert shared, Instant at) {
  /** Rule 3: while a cluster is {@code Failed}, its other warnings wait. */
  boolean waitsForItsCluster(AlertIdentity identity) {
    return clusterFailed && identity.severity() == Severity.WARNING;
  }

  SharedAlert.Told toldElsewhere() {
    return enabled ? shared.told() : SharedAlert.Told.NOBODY;
  }
}
