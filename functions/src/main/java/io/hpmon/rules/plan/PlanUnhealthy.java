package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A plan has had unhealthy instances for too long.
 *
 * @param total the instances that it has now; zero if that is not known
 */
record PlanUnhealthy(
    Plan plan, Plan.Health health, int total, Instant since, Set<TriageHint> traits)
    implements PlanFact {
  /** What goes on in the clusters with a group on the plan may explain it. */
  static Set<TriageHint> routine(ScopeView view, Plan plan, Plan.Health health) {
    var hints = EnumSet.noneOf(TriageHint.class);
    long underRepair = 0;
    for (Cluster cluster : view.live(Cluster.class).toList()) {
      List<Group> groups =
          cluster.groups().stream().filter(group -> plan.arn().equals(group.planArn())).toList();
      if (!groups.isEmpty()) {
        underRepair += view.events().underRepair(cluster.arn(), view.now());
        if (cluster.inProgress() || groups.stream().anyMatch(Group::inProgress)) {
          hints.add(TriageHint.IN_PROGRESS);
        }
      }
    }
    if (underRepair >= health.unhealthy()) {
      hints.add(TriageHint.AFTER_REPAIR);
    }
    return hints;
  }

  @Override
  public Stake stake() {
    return new Stake(Stake.Scale.STEPS, health.unhealthy(), total, health.spare());
  }

  @Override
  public Duration worseAfter(Thresholds thresholds) {
    return thresholds.stuckAfter();
  }

  @Override
  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofShortage(null, health.unhealthy());
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_UNHEALTHY;
  }

  @Override
  public void writeText(Draft draft) {
    // Only UltraServers come with spares.
    boolean noSpareLeft =
        Objects.equals(health.spare(), 0) && plan.blocks().stream().anyMatch(Block::ultraServer);
    begin(
            draft,
            "has "
                + Words.count(health.unhealthy(), "unhealthy instance")
                + (noSpareLeft ? ", and no spare left" : ""))
        .say(
            "Plan "
                + plan.name()
                + " has had unhealthy instances since "
                + draft.when(since)
                + (total == 0 ? "" : ": now " + health.unhealthy() + " of its " + total)
                + ". They are paid for and cannot run work.")
        .quote(
            "Spare instances available", health.spare() == null ? null : health.spare().toString())
        .detail("unhealthyInstances", health.unhealthy())
        .detail("spareInstances", health.spare());
    if (noSpareLeft) {
      draft.say("With no spare left, the next fault takes an instance away from the work on it.");
    }
    describe(draft, "See whether AWS has replaced them yet:");
    forOwner(
        draft, "open a case with AWS Support if the count stays above zero, quoting the plan ARN.");
  }
}
