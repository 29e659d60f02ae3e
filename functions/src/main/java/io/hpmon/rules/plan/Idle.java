package io.hpmon.rules.plan;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/** Too few of a plan's running instances have been in use, for too long. */
record Idle(Plan plan, Usage usage, BigDecimal belowPercent, Instant since) implements PlanFact {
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
        .detail("currency", plan.currency())
        .step(
            "Raise the target count of an instance group on the plan, or start jobs that name it.")
        .step("If your teams have no use for it, share it with another account through AWS RAM.");
  }
}
