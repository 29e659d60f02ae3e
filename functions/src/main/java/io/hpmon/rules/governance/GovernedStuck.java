package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A policy or quota has been {@code Creating}, {@code Updating} or {@code Deleting} for too long.
 */
record GovernedStuck(Governed governed, @Nullable String clusterName, String status, Instant since)
    implements GovernedFact {
  static AlertType typeFor(Governed governed) {
    return governed.kind() == Kind.SCHEDULER_CONFIG
        ? AlertType.SCHEDULER_CONFIG_STUCK
        : AlertType.COMPUTE_QUOTA_STUCK;
  }

  @Override
  public AlertType type() {
    return typeFor(governed);
  }

  @Override
  public void writeText(Draft draft) {
    String statement = "has been " + status + " since " + draft.when(since);
    begin(
            draft,
            "is stuck in " + status,
            statement + ". The change is not in effect until it finishes.")
        .detail(Detail.STATUS, status)
        .detail("since", since);
    addStep(draft, "See its current status:", "describe")
        .step(
            "Check that the cluster is InService and its task governance add-on is active. If both"
                + " are true, open a case with AWS Support.");
  }
}
