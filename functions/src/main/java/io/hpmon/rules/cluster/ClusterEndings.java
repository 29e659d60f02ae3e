package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.Review;
import java.util.Objects;

/** How a condition of a cluster or of one of its groups has ended. */
record ClusterEndings(Review review, Cluster cluster) {
  Ending of(OpenCondition open) {
    if (review.gone()) {
      return Ending.gone(cluster);
    }
    String group = open.basis().group();
    if (group != null) {
      return ofGroup(group, open.finding().type() == AlertType.CLUSTER_STRANDED);
    }
    return open.finding().type() == AlertType.CLUSTER_STUCK ? ofStuck() : Ending.recovered(cluster);
  }

  private Ending ofStuck() {
    Cluster before = requireNonNull(review.previous(Cluster.class));
    if (Objects.equals(before.status(), cluster.status())) {
      return Ending.of(
          Outcome.RECOVERED, cluster, "is making progress again, and is still " + cluster.status());
    }
    if (!cluster.has("InService")) {
      return Ending.of(Outcome.SUPERSEDED, cluster, "was stuck, and is now " + cluster.status());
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
        ? Ending.of(Outcome.SUPERSEDED, cluster, "is InService, but the change did not go through")
        : Ending.of(Outcome.RECOVERED, cluster, "has finished and is InService");
  }

  private Ending ofGroup(String name, boolean stranded) {
    String named = "Group " + name + " of cluster " + cluster.name() + " ";
    Group group = cluster.group(name).orElse(null);
    if (group == null) {
      return new Ending(Outcome.GONE, draft -> draft.title(named + "is gone"));
    }
    Group before = requireNonNull(review.previous(Cluster.class)).group(name).orElse(group);
    int target = requireNonNullElse(group.targetCount(), 0);
    Outcome outcome;
    String title;
    if (group.belowTarget() || group.broken()) {
      outcome = Outcome.SUPERSEDED;
      title =
          stranded
              ? "has other capacity to wait for, and is still short"
              : (group.belowTarget() ? "is still short" : "is still " + group.status())
                  + ", and its plan gives it nothing now";
    } else if (before.belowTarget()
        && target < requireNonNull(before.targetCount())
        && Math.min(group.instances(), target) <= before.instances()) {
      outcome = Outcome.TARGET_LOWERED;
      title = "never got its " + before.targetCount() + " instances, and now wants " + target;
    } else {
      outcome = Outcome.RECOVERED;
      title = "is at its target size";
    }
    return new Ending(
        outcome,
        draft ->
            draft
                .title(named + title)
                .detail("currentCount", group.currentCount())
                .detail("targetCount", group.targetCount()));
  }
}
