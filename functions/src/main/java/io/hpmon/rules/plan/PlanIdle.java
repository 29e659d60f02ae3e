package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Idleness;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Too few of a plan's running instances have been in use, for too long.
 *
 * @param missing how many of the idle instances its groups want and do not have
 * @param costly the idle period has cost enough to page
 * @param cost of the idle period so far, if idle cost can page
 */
record PlanIdle(
    Plan plan,
    Dependents dependents,
    Idleness idleness,
    int missing,
    Set<TriageHint> traits,
    boolean costly,
    @Nullable BigDecimal cost)
    implements PlanFact {

  @Override
  public Severity severity() {
    return costly ? Severity.CRITICAL : Severity.WARNING;
  }

  @Override
  public String fingerprint() {
    return costly ? "costly" : "";
  }

  /** The first account that finds it costly pages, whichever of them told of the warning. */
  @Override
  public @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + (costly ? " costly" : "");
  }

  @Override
  public Stake stake() {
    return idleness.stake();
  }

  @Override
  public Duration worseAfter(Thresholds thresholds) {
    return thresholds.idleAfter();
  }

  @Override
  public ConditionFacts conditionFacts() {
    return idleness.conditionFacts();
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_IDLE;
  }

  @Override
  public void writeText(Draft draft) {
    idleness.writeText(begin(draft, "is idle"));
    if (missing > 0) {
      draft
          .say(
              "Instance groups on the plan want "
                  + (missing == idleness.usage().idle() ? "all" : missing)
                  + " of them, and have not got them.")
          .detail("missingInstances", missing)
          .step(
              "Find out why the groups are short. Their own alerts, in hpmon status, say which they"
                  + " are.");
    }
    if (missing > 0 && traits.contains(TriageHint.GROUPS_SHORT)) {
      // Broken capacity is not to be filled or given away.
      return;
    }
    if (idleness.lastDay()) {
      draft.step(
          "The plan ends within 24 hours, too soon to move work onto it. Size the next one by what"
              + " this one used.");
    } else {
      fill(draft, this, dependents);
    }
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    if (costly && cost != null) {
      draft
          .say(
              "This idle period has cost "
                  + Words.money(cost, plan().currency())
                  + " so far, which is enough to page (IdleCostPage).")
          .detail("idleCost", cost);
    }
  }

  static void fill(Draft draft, PlanFact fact, Dependents dependents) {
    for (PlanTarget target : dependents.uses()) {
      if (target != PlanTarget.HYPERPOD || dependents.groupsWant()) {
        draft.step(target.fill());
      } else if (dependents.groups().isEmpty()) {
        draft.step(
            "No instance group of this account is on it: give one its TrainingPlanArn and a target"
                + " count.");
      } else {
        draft.step(
            "Raise the target count of "
                + Words.list(dependents.groups())
                + " from zero, with update-cluster.");
      }
    }
    draft.step(
        fact.ownedByAnotherAccount(draft)
            ? "If your teams have no use for it, tell " + fact.owner() + " which pays for it."
            : "If your teams have no use for it, share it with another account through AWS RAM.");
  }
}
