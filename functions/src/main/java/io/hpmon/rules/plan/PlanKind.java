package io.hpmon.rules.plan;

import io.hpmon.Internal;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.ListedKind;
import io.hpmon.rules.engine.Need;
import io.hpmon.rules.engine.Review;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Training plans. */
@Internal
public final class PlanKind implements ListedKind<Plan> {
  @Override
  public Class<Plan> type() {
    return Plan.class;
  }

  @Override
  public String storedAs() {
    return "plan";
  }

  @Override
  public Plan merge(Plan listed, @Nullable Plan stored) {
    return stored == null ? listed : listed.with(stored.health());
  }

  @Override
  public Need need(Plan known, @Nullable Plan stored, Memory memory, Instant now) {
    return known.active(now) ? Need.REFRESH : Need.NONE;
  }

  /** The listing has all but the health, and one source keeps the blocks' identities steady. */
  @Override
  public Plan described(Plan known, Plan described) {
    return known.with(described.health());
  }

  @Override
  public boolean finished(Plan stored, Instant now) {
    return !stored.hasTimeLeft(now);
  }

  /** A plan that is no longer shared with us is denied, not unknown. */
  @Override
  public boolean deniedMeansGone() {
    return true;
  }

  @Override
  public void review(Review review, Plan plan) {
    new PlanRules(review, plan).apply();
  }

  @Override
  public Ending ending(Review review, Plan plan, OpenCondition open) {
    return new PlanEndings(review, plan, open).ending();
  }
}
