package io.hpmon.rules.plan;

import io.hpmon.Internal;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.reserved.ReservedBlock;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plans that end within AWS's extension window, for the digest and the command line. */
@Internal
public final class Renewals {
  /**
   * One plan's end.
   *
   * @param monthPrice what 30 more days would cost at the last rate: an estimate, not an AWS offer
   */
  public record Row(
      Scope scope,
      Plan plan,
      Block block,
      Instant end,
      @Nullable Number usedPercent,
      GpuUse gpus,
      @Nullable BigDecimal monthPrice,
      List<String> successors) {
    /** Says whether an extension or another plan covers the work after the end. */
    public String cover() {
      return Purchase.of(plan)
          .pending()
          .map(
              extension ->
                  "an extension to " + Words.utc(extension.end()) + " is waiting for payment")
          .orElse(
              successors.isEmpty()
                  ? "no other plan can take the work"
                  : "the work can move to " + Words.list(successors));
    }
  }

  /** A plan that can take another's work. */
  public record Next(String plan, Instant start, int instances, Duration gap) {}

  private Renewals() {}

  /** The soonest first. */
  public static List<Row> of(List<ScopeState> states, Instant now) {
    var rows = new ArrayList<Row>();
    for (var owned : ReservedBlock.owners(states).entrySet()) {
      if (owned.getKey() instanceof Plan plan) {
        ScopeState owner =
            states.stream()
                .filter(state -> state.scope().equals(owned.getValue()))
                .findFirst()
                .orElseThrow();
        plan.lastBlock()
            .filter(block -> plan.extensible(block, now))
            .ifPresent(
                block ->
                    rows.add(
                        row(
                            owner,
                            new PlanBlock(plan, block),
                            GpuUse.of(states, plan.arn(), now),
                            now)));
      }
    }
    rows.sort(Comparator.comparing(Row::end));
    return rows;
  }

  public static List<Next> successors(ScopeState state, Plan plan, Instant now) {
    return plan.lastBlock().filter(block -> !block.over(now)).stream()
        .map(block -> new PlanBlock(plan, block))
        .flatMap(ending -> Successor.of(state.live(Plan.class).stream(), ending, 0, now).stream())
        .map(next -> new Next(next.plan().name(), next.start(), next.instances(), next.gap()))
        .toList();
  }

  private static Row row(ScopeState state, PlanBlock ending, GpuUse gpus, Instant now) {
    Plan plan = ending.plan();
    BillingTerms terms = plan.terms();
    Number used = PlanCosts.recent(state, plan, now).last30Days(now).usedPercent().orElse(null);
    long instanceSeconds = ending.block().instances() * UsageMeter.RECENT.toSeconds();
    BigDecimal price =
        terms
            .rateAt(ending.end().minusSeconds(1))
            .map(rate -> rate.priceOf(instanceSeconds, 2))
            .orElse(null);
    List<String> successors = successors(state, plan, now).stream().map(Next::plan).toList();
    return new Row(
        state.scope(), plan, ending.block(), ending.end(), used, gpus, price, successors);
  }
}
