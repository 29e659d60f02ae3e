package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.Idleness;
import org.jspecify.annotations.Nullable;

/** How a condition of a plan or of one of its blocks has ended. */
record PlanEndings(Review review, Plan plan, OpenCondition open) {
  Ending ending() {
    AlertType type = open.finding().type();
    if (type == AlertType.RESERVATION_EXPIRING || type == AlertType.RESERVATION_LATE) {
      Block block =
          plan.blocks().stream()
              .filter(
                  any ->
                      review
                          .key(type, new PlanBlock(plan, any).subject())
                          .equals(open.finding().key()))
              .findFirst()
              .orElse(null);
      Ending ending =
          (type == AlertType.RESERVATION_LATE ? ofLate(block) : ofCountdown(block))
              .withStatus(review);
      return block == null
          ? ending
          : ending.and(draft -> draft.details(new PlanBlock(plan, block).details()));
    }
    Ending ending = ofPlan(type).withStatus(review);
    return type == AlertType.PLAN_IDLE
        ? ending.and(
            draft -> Idleness.sayCost(review, plan, draft.detail("missingInstances", null)))
        : ending;
  }

  private Ending ofPlan(AlertType type) {
    String trouble = type == AlertType.PLAN_IDLE ? "idle" : "unhealthy";
    if (review.gone() && plan.hasTimeLeft(review.now())) {
      return Ending.gone(plan);
    }
    if (plan.has("Failed")) {
      return Ending.of(
          ConditionOutcome.SUPERSEDED, plan, "had " + trouble + " instances, and has now failed");
    }
    if (type == AlertType.PLAN_IDLE
        ? plan.runningBlocks(review.now()).isEmpty()
        : !plan.active(review.now())) {
      return Ending.of(
          ConditionOutcome.EXPIRED, plan, "stopped running with instances still " + trouble);
    }
    return type == AlertType.PLAN_IDLE ? ofIdle() : ofUnhealthy();
  }

  private Ending ofIdle() {
    Integer before = open.basis().inUse();
    if (before == null
        ? !blockJustEnded()
        : requireNonNullElse(plan.instancesInUse(), 0) > before) {
      return Ending.of(ConditionOutcome.RECOVERED, plan, "is in use again");
    }
    return blockJustEnded()
        ? Ending.of(
            ConditionOutcome.EXPIRED, plan, "is no busier, but its idle instances have expired")
        : Ending.of(
            ConditionOutcome.SUPERSEDED, plan, "is no busier, but no longer counts as idle");
  }

  private Ending ofUnhealthy() {
    return blockJustEnded()
        ? Ending.of(
            ConditionOutcome.EXPIRED, plan, "had unhealthy instances until a block of it expired")
        : Ending.of(ConditionOutcome.RECOVERED, plan, "reports no unhealthy instances");
  }

  private boolean blockJustEnded() {
    return plan.validBlocks().stream()
        .anyMatch(
            block ->
                block.over(review.now())
                    && review.storedMark(BlockRules.expiredMark(plan, block)) == null);
  }

  private Ending ofLate(@Nullable Block block) {
    if (block == null || review.gone()) {
      return late(ConditionOutcome.GONE, "is gone, and never started");
    } else if (block.has("Active")) {
      return late(ConditionOutcome.RECOVERED, "has started");
    } else if (plan.lost(block)) {
      return late(ConditionOutcome.SUPERSEDED, "has failed");
    }
    return block.over(review.now())
        ? late(ConditionOutcome.EXPIRED, "ran out without ever starting")
        : late(ConditionOutcome.SUPERSEDED, "has not started, and has other times now");
  }

  private Ending late(ConditionOutcome outcome, String title) {
    return new Ending(
        outcome, draft -> draft.title("The late block of plan " + plan.name() + " " + title));
  }

  private Ending ofCountdown(@Nullable Block block) {
    ConditionOutcome outcome = block == null ? ConditionOutcome.GONE : outcome(block);
    String verb =
        outcome == ConditionOutcome.EXTENDED
            ? "was "
            : outcome == ConditionOutcome.GONE ? "is " : "has ";
    return new Ending(
        outcome,
        draft ->
            ExtensionAdvice.withdraw(draft)
                .title(
                    "The countdown of plan "
                        + plan.name()
                        + " is over: the reservation "
                        + verb
                        + outcome.label()));
  }

  private ConditionOutcome outcome(Block block) {
    Stretch stretch =
        plan.stretches().stream()
            .filter(any -> any.blocks().contains(block))
            .findFirst()
            .orElse(null);
    if (stretch == null) {
      return block.has("Expired") ? ConditionOutcome.EXPIRED : ConditionOutcome.GONE;
    }
    if (stretch.last().over(review.now())) {
      return ConditionOutcome.EXPIRED;
    }
    return !review.gone() && stretch.end().isAfter(requireNonNull(open.basis().progress()).moment())
        ? ConditionOutcome.EXTENDED
        : ConditionOutcome.GONE;
  }
}
