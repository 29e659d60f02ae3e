package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import java.util.Objects;

/** How a condition of a cluster or of one of its groups has ended. */
record ClusterEndings(Review review, Cluster cluster) {
  Ending of(OpenCondition open) {
    if (review.gone()) {
      return Ending.gone(cluster).withStatus(review);
    }
    String group = open.basis().group();
    if (group != null) {
      return new GroupEndings(review, cluster, group).of(open.finding().type());
    }
    return (open.finding().type() == AlertType.CLUSTER_STUCK
            ? ofStuck()
            : Ending.recovered(cluster))
        .withStatus(review);
  }

  private Ending ofStuck() {
    Cluster before = requireNonNull(review.previous(Cluster.class));
    if (Objects.equals(before.status(), cluster.status())) {
      return Ending.of(
          ConditionOutcome.RECOVERED,
          cluster,
          "is making progress again, and is still " + cluster.status());
    }
    if (!cluster.has("InService")) {
      return Ending.of(
          ConditionOutcome.SUPERSEDED, cluster, "was stuck, and is now " + cluster.status());
    }
    boolean undone =
        before.has("RollingBack")
            || (cluster.failureMessage() != null
                && !cluster.failureMessage().equals(before.failureMessage()))
            || cluster.groups().stream()
                .anyMatch(
                    group ->
                        before
                            .group(group.name())
                            .filter(
                                was ->
                                    GroupRules.abandoned(was, group)
                                        || GroupRules.patchFailed(was, group))
                            .isPresent());
    return undone
        ? Ending.of(
            ConditionOutcome.SUPERSEDED, cluster, "is InService, but the change did not go through")
        : Ending.of(ConditionOutcome.RECOVERED, cluster, "has finished and is InService");
  }
}
