package io.hpmon.rules.cluster;

import static io.hpmon.model.alert.ConditionOutcome.RECOVERED;
import static io.hpmon.model.alert.ConditionOutcome.SUPERSEDED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Words;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;

/** How a condition of one group has ended. */
record GroupEndings(Review review, Cluster cluster, String name) {
  Ending of(AlertType type) {
    Group group = cluster.group(name).orElse(null);
    if (group == null) {
      return titled(ConditionOutcome.GONE, "is gone");
    }
    Group before = requireNonNull(review.previous(Cluster.class)).group(name).orElse(group);
    Ending ending =
        type == AlertType.CLUSTER_OUTAGE
            // The number of missing accelerators is out of date, so it is left out.
            ? ofOutage(group, before)
                .and(draft -> draft.detail("accelerator", group.accelerator().details(0)))
            : ofShortage(group, before, type);
    return ending.and(
        draft ->
            draft
                .detail("currentCount", group.currentCount())
                .detail("targetCount", group.targetCount()));
  }

  private Ending ofShortage(Group group, Group before, AlertType type) {
    if (group.belowTarget() || group.broken()) {
      return titled(
          SUPERSEDED,
          type == AlertType.CLUSTER_STRANDED
              ? "still lacks instances, and now waits for other capacity"
              : (group.belowTarget() ? "still lacks instances" : "is still " + group.status())
                  + ", and its plan has no instances for it now");
    }
    return onlyTargetFell(group, before)
        ? targetLowered(group, before)
        : titled(RECOVERED, "is at its target size");
  }

  private Ending ofOutage(Group group, Group before) {
    int previous =
        PreviousCount.parse(requireNonNull(review.storedMark(OutageRule.mark(name)))).count();
    int wanted = Math.min(previous, requireNonNullElse(group.targetCount(), previous));
    if (review.thresholds().outagePercent().signum() == 0) {
      return titled(SUPERSEDED, "no longer counts as an outage")
          .and(draft -> draft.say("OutagePercent is now 0, which turns this alert off."));
    } else if (OutageRule.continues(review.thresholds(), wanted, group.instances())) {
      String reason =
          "AWS is reclaiming the instances of the group's plan, or the group now has another plan"
              + " or instance type.";
      return titled(SUPERSEDED, "still lacks instances, but its capacity is changing")
          .and(draft -> draft.say(reason));
    } else if (onlyTargetFell(group, before)) {
      return targetLowered(group, before);
    } else if (group.instances() <= before.instances()) {
      return titled(
          SUPERSEDED, "still lacks the lost instances, but this no longer counts as an outage");
    }
    String target = Words.count(requireNonNullElse(group.targetCount(), previous), "instance");
    return titled(RECOVERED, "is back to " + group.instances() + " of " + target);
  }

  private static boolean onlyTargetFell(Group group, Group before) {
    int target = requireNonNullElse(group.targetCount(), 0);
    return before.belowTarget()
        && target < requireNonNull(before.targetCount())
        && Math.min(group.instances(), target) <= before.instances();
  }

  private Ending targetLowered(Group group, Group before) {
    String targets =
        requireNonNullElse(group.targetCount(), 0) + " instead of " + before.targetCount();
    return titled(
        ConditionOutcome.TARGET_LOWERED, "got no more instances, and its target is now " + targets);
  }

  private Ending titled(ConditionOutcome outcome, String statement) {
    String title = "Group " + name + " of cluster " + cluster.name() + " " + statement;
    return new Ending(
        outcome, draft -> draft.title(title).detail("costPerHour", null).detail("currency", null));
  }
}
