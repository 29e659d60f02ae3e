package io.hpmon.rules.plan;

import static io.hpmon.model.alert.ConditionOutcome.EXPIRED;
import static io.hpmon.model.alert.ConditionOutcome.EXTENDED;
import static io.hpmon.model.alert.ConditionOutcome.GONE;
import static io.hpmon.model.alert.ConditionOutcome.RECOVERED;
import static io.hpmon.model.alert.ConditionOutcome.SUPERSEDED;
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
import io.hpmon.rules.reserved.ExtensionOffers;
import io.hpmon.rules.reserved.Idleness;
import org.jspecify.annotations.Nullable;

/** How a condition of a plan or of one of its blocks has ended. */
record PlanEndings(Review review, Plan plan, OpenCondition open) {
  Ending ending() {
    AlertType type = open.finding().type();
    if (type == AlertType.RESERVATION_EXPIRING || type == AlertType.RESERVATION_LATE) {
      return ofBlock(type);
    }
    boolean idle = type == AlertType.PLAN_IDLE;
    Ending ending = ofPlan(idle);
    return idle
        ? ending.and(
            draft ->
                Idleness.sayCost(
                    review,
                    plan,
                    draft.detail("missingInstances", null).detail("spareInstances", null)))
        : ending;
  }

  private Ending ofBlock(AlertType type) {
    boolean late = type == AlertType.RESERVATION_LATE;
    for (Block block : plan.blocks()) {
      var planBlock = new PlanBlock(plan, block);
      if (review.key(type, planBlock.subject()).equals(open.finding().key())) {
        Ending ending = late ? ofLate(block) : ofCountdown(outcome(block));
        return ending.and(draft -> draft.details(planBlock.details()));
      }
    }
    return late ? ofLate(null) : ofCountdown(GONE);
  }

  private Ending ofPlan(boolean idle) {
    String trouble = idle ? "idle" : "unhealthy";
    if (review.gone() && plan.hasTimeLeft(review.now())) {
      return Ending.gone(plan);
    }
    if (plan.has("Failed")) {
      return Ending.of(SUPERSEDED, plan, "had " + trouble + " instances, and has now failed");
    }
    if (idle ? plan.runningBlocks(review.now()).isEmpty() : !plan.active(review.now())) {
      return Ending.of(EXPIRED, plan, "stopped running with instances still " + trouble);
    }
    return idle ? ofIdle() : ofUnhealthy();
  }

  private Ending ofIdle() {
    Integer inUseBefore = open.basis().inUse();
    if (inUseBefore == null
        ? !blockJustEnded()
        : requireNonNullElse(plan.instancesInUse(), 0) > inUseBefore) {
      return Ending.of(RECOVERED, plan, "is in use again");
    }
    return blockJustEnded()
        ? Ending.of(
            EXPIRED, plan, "is not used more than before, but its idle instances have expired")
        : Ending.of(SUPERSEDED, plan, "is not used more than before, but no longer counts as idle");
  }

  private Ending ofUnhealthy() {
    return blockJustEnded()
        ? Ending.of(EXPIRED, plan, "had unhealthy instances until one of its blocks expired")
        : Ending.of(RECOVERED, plan, "reports no unhealthy instances");
  }

  private boolean blockJustEnded() {
    return plan.validBlocks().stream()
        .filter(block -> block.over(review.now()))
        .anyMatch(block -> review.storedMark(BlockRules.expiredMark(plan, block)) == null);
  }

  private Ending ofLate(@Nullable Block block) {
    if (block == null || review.gone()) {
      return late(GONE, "is gone, and never started");
    } else if (block.has("Active")) {
      return late(RECOVERED, "has started");
    } else if (plan.lost(block)) {
      return late(SUPERSEDED, "has failed");
    }
    return block.over(review.now())
        ? late(EXPIRED, "expired without ever starting")
        : late(SUPERSEDED, "has not started, and its dates have changed");
  }

  private Ending late(ConditionOutcome outcome, String title) {
    return new Ending(
        outcome, draft -> draft.title("The late block of plan " + plan.name() + " " + title));
  }

  private Ending ofCountdown(ConditionOutcome outcome) {
    String verb = outcome == EXTENDED ? "was" : outcome == GONE ? "is" : "has";
    String title =
        "No more expiry warnings for plan %s: the reservation %s %s"
            .formatted(plan.name(), verb, outcome.label());
    return new Ending(outcome, draft -> ExtensionOffers.removeDetails(draft).title(title));
  }

  private ConditionOutcome outcome(Block block) {
    Stretch stretch =
        plan.stretches().stream()
            .filter(candidate -> candidate.blocks().contains(block))
            .findFirst()
            .orElse(null);
    if (stretch == null) {
      return block.has("Expired") ? EXPIRED : GONE;
    }
    if (stretch.last().over(review.now())) {
      return EXPIRED;
    }
    return stretch.end().isAfter(requireNonNull(open.basis().progress()).moment())
        ? EXTENDED
        : GONE;
  }
}
