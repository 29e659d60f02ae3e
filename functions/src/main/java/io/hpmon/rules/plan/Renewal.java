package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Lookup;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A long plan's end is near enough to begin an approval, and no other plan takes over. */
record Renewal(PlanBlock at, Dependents dependents, Choice choice) implements PlanFact {
  @Override
  public Plan plan() {
    return at.plan();
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_RENEWAL;
  }

  @Override
  public @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + " " + at.end();
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    return choice.lookups(source);
  }

  @Override
  public void word(Draft draft) {
    begin(
            draft,
            "ends in "
                + Words.span(Duration.between(draft.now(), at.end()))
                + ": decide whether to renew it")
        .say(
            "The reservation of "
                + at.hardware()
                + " ends at "
                + draft.when(at.end())
                + "."
                + at.until(draft)
                + " No other plan can take this work.")
        .detail("endTime", at.end());
    choice.sayUse(draft);
    choice.offer(draft, this, "To keep the instances, ");
    draft.step("If it is to run out, tell those whose " + dependents.users() + " are on it.");
  }
}
