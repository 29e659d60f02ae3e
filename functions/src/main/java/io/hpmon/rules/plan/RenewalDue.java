package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A long plan's end is near enough to begin an approval, and no other plan takes over. */
record RenewalDue(PlanBlock planBlock, Dependents dependents, ExtensionAdvice advice)
    implements PlanFact {
  @Override
  public Plan plan() {
    return planBlock.plan();
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_RENEWAL;
  }

  @Override
  public @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + " " + planBlock.end();
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    return advice.lookups(source);
  }

  @Override
  public void writeText(Draft draft) {
    begin(
            draft,
            "ends in "
                + Words.span(Duration.between(draft.now(), planBlock.end()))
                + ": decide whether to renew it")
        .say(
            "The reservation of "
                + planBlock.hardware()
                + " ends at "
                + draft.when(planBlock.end())
                + "."
                + planBlock.until(draft)
                + " No other plan can take this work.")
        .detail("endTime", planBlock.end());
    advice.sayUse(draft);
    advice.offer(draft, this, "To keep the instances, ");
    draft.step("If it is to run out, tell those whose " + dependents.users() + " are on it.");
  }
}
