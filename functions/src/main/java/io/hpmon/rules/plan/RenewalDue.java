package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A long plan ends soon enough that a renewal needs approving now, and no other plan takes over.
 */
record RenewalDue(Dependents dependents, ExtensionAdvice advice) implements PlanFact {
  @Override
  public Plan plan() {
    return advice.planBlock().plan();
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_RENEWAL;
  }

  @Override
  public @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + " " + advice.planBlock().end();
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    return advice.lookups(source);
  }

  @Override
  public void writeText(Draft draft) {
    PlanBlock planBlock = advice.planBlock();
    String end = draft.when(planBlock.end());
    begin(draft, "ends " + draft.timeLeft(planBlock.end()) + ": decide whether to renew it")
        .say(
            "The reservation of %s ends at %s.%s No other plan can take this work."
                .formatted(planBlock.hardware(), end, planBlock.reclaimSentence(draft)))
        .detail("endTime", planBlock.end());
    advice.sayUse(draft);
    advice.offer(draft, this, "To keep the instances, ");
    draft.step(
        "If you will let the plan expire, tell the people whose "
            + dependents.users()
            + " use it.");
  }
}
