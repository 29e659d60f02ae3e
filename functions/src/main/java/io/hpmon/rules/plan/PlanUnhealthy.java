package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;

/**
 * A plan has had unhealthy instances for too long.
 *
 * @param total the instances that it has now; zero if that is not known
 */
record PlanUnhealthy(Plan plan, Plan.Health health, int total, Instant since, Set<TriageHint> hints)
    implements PlanFact {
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
    String title = "has " + Words.count(health.unhealthy(), "unhealthy instance");
    String share = total == 0 ? "" : ": now " + health.unhealthy() + " of its " + total;
    begin(draft, title + (noSpareLeft ? ", and no spare left" : ""))
        .say(
            "Plan %s has had unhealthy instances since %s%s. They are paid for and cannot run work."
                .formatted(plan.name(), draft.when(since), share))
        .quote("Spare instances available", Objects.toString(health.spare(), null))
        .detail("unhealthyInstances", health.unhealthy())
        .detail("spareInstances", health.spare());
    if (noSpareLeft) {
      draft.say(
          "No spare is left, so after the next fault your work will have one instance fewer.");
    }
    describe(draft, "See whether AWS has replaced them yet:");
    forOwner(
        draft, "open a case with AWS Support if instances stay unhealthy, and give the plan ARN.");
  }
}
