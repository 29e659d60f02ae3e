package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.util.List;
import java.util.Optional;

/**
 * A block has ended.
 *
 * @param wasDrained whether the block was unused at the last stage of its countdown. The current
 *     count cannot show this, because nothing runs on a block that has ended
 */
record BlockExpired(
    PlanBlock planBlock, Dependents dependents, boolean wasDrained, List<Successor> successors)
    implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_EXPIRED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "have expired").say("The reservation of " + planBlock.hardware() + " has ended.");
    planBlock.sayNextBlock(draft);
    if (!plan().runningBlocks(draft.now()).isEmpty()) {
      int left = plan().runningInstances(draft.now());
      draft
          .say("The plan's other blocks continue, with " + Words.count(left, "instance") + ".")
          .step(
              "Resize the "
                  + dependents.users()
                  + " on this plan to fit the instances that are left.");
    } else if ((wasDrained || dependents.targets().equals(List.of(PlanTarget.HYPERPOD)))
        && !dependents.groupsWant()) {
      draft
          .say("No work is affected here: no " + dependents.users() + " are waiting for the plan.")
          .step("You do not need to do anything, unless you still meant to run work on the plan.");
    } else {
      dependents.targets().forEach(target -> advise(draft, target));
    }
  }

  private void advise(Draft draft, PlanTarget target) {

    if (target == PlanTarget.ENDPOINTS) {
      draft.say("Serving has stopped on any endpoint that had only this capacity.");
    }
    Optional<Successor> successor =
        successors.stream().filter(next -> next.target() == target).findFirst();
    if (successor.isPresent()) {
      draft.step(successor.get().moveAdvice());
    } else if (target == PlanTarget.HYPERPOD) {
      draft.step(
          plan().resumesAfter(planBlock.block()).isPresent()
              ? "Leave the instance groups on the plan, and resume jobs from their checkpoints when"
                  + " the next block starts."
              : "Move the instance groups on this plan to other capacity, or scale them to zero.");
    } else {
      draft.step(target.recoveryAdvice());
    }
  }
}
