package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.IdleFact;
import io.hpmon.rules.reserved.Idleness;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Too few of a plan's running instances have been in use, for too long.
 *
 * @param missing how many of the idle instances the plan's groups want and do not have
 * @param costly the idle period has cost enough to page
 * @param cost what the idle period has cost so far; null if IdleCostPage is off or there is no
 *     price
 */
record PlanIdle(
    Plan plan,
    Dependents dependents,
    Idleness idleness,
    int missing,
    Set<TriageHint> hints,
    boolean costly,
    @Nullable BigDecimal cost)
    implements PlanFact, IdleFact {

  @Override
  public Severity severity() {
    return costly ? Severity.CRITICAL : Severity.WARNING;
  }

  @Override
  public String fingerprint() {
    return costly ? "costly" : "";
  }

  /**
   * Becoming costly counts as separate news, so any account can page, not only the one that warned.
   */
  @Override
  public @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + (costly ? " costly" : "");
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_IDLE;
  }

  @Override
  public void writeText(Draft draft) {
    idleness.writeText(begin(draft, "is idle"));
    int spare = plan.spareInstances(draft.now());
    if (spare > 0) {
      draft
          .say("UltraServers keep " + spare + " of them as spares.")
          .detail("spareInstances", spare);
    }
    if (missing > 0) {
      Object wanted = missing == idleness.usage().idle() ? "all" : missing;
      draft
          .say("Instance groups on the plan are waiting for " + wanted + " of the idle instances.")
          .detail("missingInstances", missing)
          .step(
              "Find out why the groups lack instances. hpmon status shows an alert for each of"
                  + " these groups.");
    }
    if (missing > 0 && hints.contains(TriageHint.GROUPS_SHORT)) {
      // The instances are idle because of a fault, so do not advise adding work or sharing them.
      return;
    }
    if (spare + missing > 0) {
      draft.say(
          "That leaves "
              + Words.count(idleness.usage().idle() - spare - missing, "instance")
              + " that you can use.");
    }
    if (idleness.lastDay()) {
      draft.step(
          "The plan ends within 24 hours, which is too soon to move work onto it. When you buy the"
              + " next plan, choose its size from the use of this plan.");
    } else {
      adviseMoreUse(draft, this, dependents);
    }
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    if (costly && cost != null) {
      String amount = Words.money(cost, plan.currency());
      draft
          .say(
              "This idle period has cost "
                  + amount
                  + " so far, which is enough to page (IdleCostPage).")
          .detail("idleCost", cost);
    }
  }

  static void adviseMoreUse(Draft draft, PlanFact fact, Dependents dependents) {
    for (PlanTarget target : dependents.targets()) {
      if (target != PlanTarget.HYPERPOD || dependents.groupsWant()) {
        draft.step(target.usageAdvice());
      } else if (dependents.groups().isEmpty()) {
        draft.step(
            "No instance group of this account is on the plan. Give a group the plan's"
                + " TrainingPlanArn and a target count.");
      } else {
        draft.step(PlanTarget.scaleUpAdvice(dependents.groups()));
      }
    }
    draft.step(
        fact.ownedByAnotherAccount(draft)
            ? "If your teams do not need the plan, tell " + fact.owner() + " which pays for it."
            : "If your teams do not need the plan, share it with another account through AWS RAM.");
  }
}
