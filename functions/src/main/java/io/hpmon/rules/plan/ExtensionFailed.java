package io.hpmon.rules.plan;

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
    String newEnd = draft.when(extension.end());
    String oldEnd = draft.when(extension.start());
    String reclaim = last == null ? "" : new PlanBlock(plan, last).reclaimSentence(draft);
    begin(draft, "was not extended")
        .say(
            "The extension of plan %s%s to %s has failed, so the plan still ends at %s.%s"
                .formatted(plan.name(), ofHardware(), newEnd, oldEnd, reclaim))
        .detail("endTime", extension.end())
        .detail("currentEndTime", extension.start());
    forOwner(draft, "check the payment method and limits under Billing.");
    if (last != null && plan.extensible(last, draft.now()) && !ownedByAnotherAccount(draft)) {
      String by = draft.when(plan.extendBy(last).orElseThrow());
      searchExtensions(draft, "Then try again before " + by + ". This command only searches:");
    }
    draft.step("Tell the people who need the extra time that the extension failed.");
  }
}
