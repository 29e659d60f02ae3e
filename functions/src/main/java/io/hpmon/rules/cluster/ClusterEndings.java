package io.hpmon.rules.cluster;

import static io.hpmon.model.alert.ConditionOutcome.RECOVERED;
import static io.hpmon.model.alert.ConditionOutcome.SUPERSEDED;
import static java.util.Objects.requireNonNull;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.OpenCondition;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import java.util.Objects;

/** How a condition of a cluster or of one of its groups has ended. */
record ClusterEndings(Review review, Cluster cluster) {
  Ending of(OpenCondition open) {
    if (review.gone()) {
      return Ending.gone(cluster);
    }
    String group = open.basis().group();
    if (group != null) {
      return new GroupEndings(review, cluster, group).of(open.finding().type());
    }
    return switch (open.finding().type()) {
      case CLUSTER_STUCK -> ofStuck();
      case CLUSTER_GPUS_IDLE -> new GpuIdleRule(review, cluster).ending();
      case CLUSTER_IMAGE_UNSUPPORTED ->
          Ending.of(RECOVERED, cluster, "no longer runs an unsupported image");
      default -> Ending.recovered(cluster);
    };
  }

  private Ending ofStuck() {
    Cluster before = requireNonNull(review.previous(Cluster.class));
    if (Objects.equals(before.status(), cluster.status())) {
      return Ending.of(
          RECOVERED, cluster, "is making progress again, and is still " + cluster.status());
    }
    if (!cluster.has("InService")) {
      return Ending.of(SUPERSEDED, cluster, "was stuck, and is now " + cluster.status());
    }
    boolean newFailure =
        cluster.failureMessage() != null
            && !cluster.failureMessage().equals(before.failureMessage());
    boolean undone =
        before.has("RollingBack")
            || newFailure
            || cluster.groups().stream().anyMatch(group -> changeFailed(before, group));
    return undone
        ? Ending.of(SUPERSEDED, cluster, "is InService, but the change did not succeed")
        : Ending.of(RECOVERED, cluster, "has finished and is InService");
  }

  private static boolean changeFailed(Cluster previous, Group group) {
    Group before = previous.group(group.name()).orElse(null);
    return GroupRules.scalingAbandoned(before, group) || GroupRules.patchFailed(before, group);
  }
}
