package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.Review;

/** How a condition of a plan or of one of its blocks has ended. */
record PlanEndings(Review review, Plan plan, OpenCondition open) {
  Ending ending() {
    AlertType type = open.finding().type();
    if (type == AlertType.RESERVATION_EXPIRING || type == AlertType.RESERVATION_LATE) {
      return this::ofBlock;
    }
    if (review.gone()) {
      return Ending.gone(plan);
    }
    String state =
        type == AlertType.PLAN_UNHEALTHY
            ? "reports no unhealthy instances"
            : plan.runningBlocks(review.now()).isEmpty()
                ? "has stopped running"
                : "is in use again";
    return draft -> draft.title("Plan " + plan.name() + " " + state);
  }

  private void ofBlock(Draft draft) {
    Finding was = open.finding();
    Block block =
        plan.blocks().stream()
            .filter(
                any -> review.key(was.type(), new PlanBlock(plan, any).subject()).equals(was.key()))
            .findFirst()
            .orElse(null);
    if (block != null) {
      draft.details(new PlanBlock(plan, block).details());
    }
    if (was.type() == AlertType.RESERVATION_LATE) {
      boolean started = block != null && block.has("Active") && !review.gone();
      draft.title(
          "The late block of plan "
              + plan.name()
              + (started ? " has started" : " is no longer awaited"));
      return;
    }
    String outcome = block == null ? "gone" : outcome(block);
    draft
        .detail("outcome", outcome)
        .title(
            "The countdown of plan "
                + plan.name()
                + " is over: the reservation "
                + (outcome.equals("extended") ? "was " : outcome.equals("gone") ? "is " : "has ")
                + outcome);
  }

  private String outcome(Block block) {
    Stretch stretch =
        Stretch.of(plan).stream()
            .filter(any -> any.blocks().contains(block))
            .findFirst()
            .orElse(null);
    if (stretch == null) {
      return block.has("Expired") ? "expired" : "gone";
    }
    if (stretch.last().over(review.now())) {
      return "expired";
    }
    return !review.gone() && stretch.end().isAfter(requireNonNull(open.basis().progress()).moment())
        ? "extended"
        : "gone";
  }
}
