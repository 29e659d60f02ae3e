package io.hpmon.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A block with the plan and scope that it belongs to, for views across plans. */
public record Holding(
    Scope scope, Plan plan, Block block, Instant start, Instant end, Stretch stretch) {
  /** Every valid block with times, by end. A plan that several scopes see counts once. */
  public static List<Holding> in(List<ScopeState> states) {
    var holdings = new ArrayList<Holding>();
    plans(states)
        .forEach(
            (plan, scope) -> {
              for (Stretch stretch : Stretch.of(plan)) {
                for (Block block : stretch.blocks()) {
                  holdings.add(
                      new Holding(
                          scope,
                          plan,
                          block,
                          requireNonNull(block.start()),
                          requireNonNull(block.end()),
                          stretch));
                }
              }
            });
    holdings.sort(Comparator.comparing(Holding::end));
    return holdings;
  }

  /** Each plan once, with its owner's scope if that is watched. */
  public static Map<Plan, Scope> plans(List<ScopeState> states) {
    var chosen = new LinkedHashMap<String, Map.Entry<Plan, Scope>>();
    for (ScopeState state : states) {
      for (Plan plan : state.live(Plan.class)) {
        if (state.scope().owns(plan.arn()) || !chosen.containsKey(plan.arn())) {
          chosen.put(plan.arn(), Map.entry(plan, state.scope()));
        }
      }
    }
    var plans = new LinkedHashMap<Plan, Scope>();
    chosen.values().forEach(entry -> plans.put(entry.getKey(), entry.getValue()));
    return plans;
  }

  /** False for a block that takes over from an earlier one. */
  public boolean opens() {
    return !stretch.continues(block);
  }

  /** False for a block that a later one takes over from. */
  public boolean closes() {
    return end.equals(stretch.end());
  }

  public Instant reclaimTime() {
    return plan.reclaimTime(block, end);
  }
}
