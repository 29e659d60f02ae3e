package io.hpmon.rules.plan;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.money.Extension;
import io.hpmon.review.Draft;

/** An extension that people may be counting on has failed. */
record ExtensionFailed(Plan plan, Extension extension) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_EXTENSION_FAILED;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(plan).withPart(extension.id());
  }

  @Override
  public void writeText(Draft draft) {
    Block last = plan.lastBlock().filter(block -> !block.over(draft.now())).orElse(null);
    begin(draft, "was not extended")
        .say(
            "The extension of plan "
                + plan.name()
                + ofHardware()
                + " to "
                + draft.when(extension.end())
                + " has failed, so the end at "
                + draft.when(extension.start())
                + " stands."
                + (last == null ? "" : new PlanBlock(plan, last).until(draft)))
        .detail("endTime", extension.end())
        .detail("currentEndTime", extension.start());
    forOwner(draft, "check the payment method and limits under Billing.");
    if (last != null && plan.extensible(last, draft.now()) && !ownedByAnotherAccount(draft)) {
      draft.step(
          "Then try again before "
              + draft.when(plan.extendBy(last).orElseThrow())
              + ". This only searches:",
          SAGEMAKER,
          "search-training-plan-offerings",
          "--training-plan-arn",
          plan.arn());
    }
    draft.step("Tell whoever counts on the extra time that it is not coming.");
  }
}
