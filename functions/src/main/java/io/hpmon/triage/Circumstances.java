package io.hpmon.triage;

import io.hpmon.model.Attention;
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
    boolean on, boolean silenced, boolean clusterFailed, Triage.Elsewhere elsewhere, Instant at) {
  /** Rule 3. */
  boolean waitsForItsCluster(Matter matter) {
    return clusterFailed && matter.severity() == Severity.WARNING;
  }

  /** Rules 1 and 3: a critical alert pages, unless another account has paged for it. */
  Attention attention(Matter matter) {
    return elsewhere == Triage.Elsewhere.NOT_TOLD
        ? Attention.of(matter.severity())
        : Attention.TELL;
  }
}
