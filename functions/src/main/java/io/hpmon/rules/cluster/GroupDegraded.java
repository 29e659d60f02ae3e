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
 * A group is {@code Failed} or {@code Degraded}, or has been below its target for too long.
 *
 * @param outage the group has an open outage, or a loss that will become one if it lasts
 * @param stalled the group has been short for an hour without gaining an instance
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
    // A repair or an update never explains a Failed group.
    if ("Failed".equals(group.status())) {
      return hints;
    }
    // Repairs explain a shortage only if there is one for each missing node.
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
    Integer target = group.targetCount();
    String wanted = target == null ? "? instances" : Words.count(target, "instance");
    String size = requireNonNullElse(group.currentCount(), "?") + " of " + wanted;
    String status = group.status() == null ? "" : " and is " + group.status();
    String shortBy =
        chips(group.missing()).map(chips -> " It is missing " + chips + ".").orElse("");
    String hasSize = (group.instances() == 0 ? "has " : "has only ") + size;
    begin(draft, group.belowTarget() ? hasSize : "is " + group.status())
        .say(groupInWords() + " has " + size + status + "." + shortBy)
        .detail("currentCount", group.currentCount());
    sayEffect(draft);
    sayCost(draft, group.missing());
    addListNodesStep(draft, "See which nodes are missing or failing:")
        .step(
            "Look for the cause: no capacity, a low service quota, too few free subnet addresses,"
                + " or a failing lifecycle script.");
  }
}
