package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.Plan;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Trait;
import io.hpmon.rules.reserved.Idleness;
import java.util.Set;

/** Too few of a plan's running instances have been in use, for too long. */
record Idle(Stake stake, Idleness idleness) implements PlanFact {
  @Override
  public Plan plan() {
    return idleness.plan();
  }

  @Override
  public Set<Trait> traits() {
    return idleness.traits();
  }

  @Override
  public Basis basis() {
    return idleness.basis();
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_IDLE;
  }

  @Override
  public void word(Draft draft) {
    idleness.word(begin(draft, "is idle"), "Plan " + plan().name());
    if (idleness.lastDay()) {
      draft.step(
          "The plan ends within 24 hours, too soon to move work onto it. Size the next one by what"
              + " this one used.");
    } else {
      fill(draft, this, stake);
    }
  }

  static void fill(Draft draft, PlanFact fact, Stake stake) {
    for (Use use : stake.uses()) {
      draft.step(
          use == Use.HYPERPOD && !stake.groupsWant()
              ? "No instance group wants instances from it: give one its TrainingPlanArn and a"
                  + " target count."
              : use.fill());
    }
    draft.step(
        fact.borrowed(draft)
            ? "If your teams have no use for it, tell " + fact.owner() + " which pays for it."
            : "If your teams have no use for it, share it with another account through AWS RAM.");
  }
}
