package io.hpmon.rules.plan;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Trait;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Too few of a plan's running instances have been in use, for too long. */
record Idle(
    Plan plan, Stake stake, Usage usage, BigDecimal belowPercent, Instant since, boolean lastDay)
    implements PlanFact {
  /** Too late to move work onto a plan. */
  static boolean lastDay(Plan plan, Instant now) {
    return plan.validBlocks().stream()
        .allMatch(block -> block.over(now.plus(Duration.ofHours(24))));
  }

  @Override
  public Set<Trait> traits() {
    return lastDay ? Set.of(Trait.LAST_DAY) : Set.of();
  }

  @Override
  public Basis basis() {
    return Basis.ofUse(usage.inUse());
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_IDLE;
  }

  @Override
  public void word(Draft draft) {
    BigDecimal cost = usage.idleCostPerHour();
    String burn = cost == null ? "" : Words.money(cost, plan.currency()) + " an hour";
    List<Block> running = plan.runningBlocks(draft.now());
    Accelerator chip = running.get(0).accelerator();
    boolean countable =
        chip.perInstance() > 0
            && running.stream().allMatch(block -> block.accelerator().equals(chip));
    begin(
            draft,
            "has "
                + usage.idle()
                + " of "
                + Words.count(usage.running(), "instance")
                + " idle"
                + (cost == null ? "" : ": " + burn))
        .say(
            "Plan "
                + plan.name()
                + " has been under "
                + belowPercent.toPlainString()
                + "% in use since "
                + draft.when(since)
                + ".")
        .say(
            "Idle now: "
                + Words.count(usage.idle(), "instance")
                + (countable
                    ? " (" + usage.idle() * chip.perInstance() + " " + chip.plural() + ")"
                    : "")
                + (cost == null
                    ? ", paid for in advance."
                    : ", paid for in advance at " + burn + "."))
        .detail("idleInstances", usage.idle())
        .detail("idleCostPerHour", cost == null ? null : Fields.number(cost.doubleValue()))
        .detail("currency", plan.currency());
    if (lastDay) {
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
