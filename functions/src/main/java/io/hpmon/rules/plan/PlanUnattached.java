package io.hpmon.rules.plan;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A HyperPod plan is about to start with no instance group that wants its instances.
 *
 * @param emptyGroups the groups that are on the plan but have a target count of zero
 */
record PlanUnattached(Plan plan, Instant start, boolean otherAccounts, List<String> emptyGroups)
    implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_UNATTACHED;
  }

  /** Only the owner's account raises this alert, so no other account can repeat it. */
  @Override
  public @Nullable String sharedAs() {
    return null;
  }

  @Override
  public void writeText(Draft draft) {
    String accounts = otherAccounts ? "any watched account" : "this account";
    begin(draft, "starts " + draft.timeLeft(start) + " with no instance group to use it")
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " starts at "
                + draft.when(start)
                + ". No instance group in "
                + accounts
                + " asks for instances from the plan, so you would pay for instances that nobody"
                + " uses.")
        .detail("startTime", start);
    if (emptyGroups.isEmpty()) {
      draft.step(
          "Add an instance group with this TrainingPlanArn to a cluster in the zone of the plan. To"
              + " find a cluster:",
          SAGEMAKER,
          "list-clusters");
    } else {
      draft.step(PlanTarget.scaleUpAdvice(emptyGroups));
    }
    draft.step(
        "You do not need to do anything yet if a group will move to this plan when another plan"
            + " ends, or if an account that is not watched will use it.");
  }
}
