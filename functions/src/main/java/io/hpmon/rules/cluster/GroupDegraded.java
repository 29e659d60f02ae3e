package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group is broken, or has been short for too long.
 *
 * @param outage the group's outage is open, or its wait is running
 * @param stalled it has been short, and has got no instance, for longer than a change should take
 */
record GroupDegraded(ScopeView view, Cluster cluster, Group group, boolean outage, boolean stalled)
    implements ShortGroupFact {
  @Override
  public Set<TriageHint> hints() {
    var hints = EnumSet.noneOf(TriageHint.class);
    if (outage) {
      hints.add(TriageHint.OUTAGE);
    }
    if (stalled) {
      hints.add(TriageHint.STALLED);
    }
    // Nothing routine explains a group that has failed, and one repair does not explain ten missing
    // nodes.
    if ("Failed".equals(group.status())) {
      return hints;
    }
    if (view.events().underRepair(cluster.arn(), view.now()) >= Math.max(1, group.missing())) {
      hints.add(TriageHint.AFTER_REPAIR);
    } else if (group.belowTarget() && !stalled && (group.inProgress() || cluster.inProgress())) {
      hints.add(TriageHint.IN_PROGRESS);
    }
    return hints;
  }

  @Override
  public AlertType type() {
    return AlertType.CLUSTER_DEGRADED;
  }

  @Override
  public Stake stake() {
    return new Stake(
        Stake.Scale.STEPS, group.missing(), requireNonNullElse(group.targetCount(), 0), null);
  }

  @Override
  public @Nullable Duration worseAfter(Thresholds thresholds) {
    return cluster.deleting(group) ? null : thresholds.stuckAfter();
  }

  @Override
  public void writeText(Draft draft) {
    String size =
        requireNonNullElse(group.currentCount(), "?")
            + " of "
            + (group.targetCount() == null
                ? "? instances"
                : Words.count(group.targetCount(), "instance"));
    begin(
            draft,
            group.belowTarget()
                ? (group.instances() == 0 ? "has " : "has only ") + size
                : "is " + group.status())
        .say(
            named()
                + " has "
                + size
                + (group.status() == null ? "" : " and is " + group.status())
                + "."
                + chips(group.missing()).map(chips -> " It is " + chips + " short.").orElse(""))
        .detail("currentCount", group.currentCount());
    sayEffect(draft);
    sayCost(draft, group.missing());
    listNodes(draft)
        .step(
            "Look for a lack of capacity, a service quota, free subnet addresses or a failing"
                + " lifecycle script.");
  }
}
