package io.hpmon.model;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import java.time.Duration;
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

  /** Each plan and Capacity Reservation once, with its owner's scope if that is watched. */
  public static Map<Plan, Scope> plans(List<ScopeState> states) {
    var chosen = new LinkedHashMap<String, Map.Entry<Plan, Scope>>();
    for (ScopeState state : states) {
      for (Plan plan : state.reserved()) {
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

  /** False for a block that a later one takes over from, or that has no end. */
  public boolean closes() {
    return !block.openEnded() && end.equals(stretch.end());
  }

  public Instant reclaimTime() {
    return plan.reclaimTime(block, end);
  }

  /** Whether views draw the eye to instances that have this long left. */
  @Internal
  public static boolean soon(Duration left) {
    return left.toDays() < 7;
  }

  /** As in "128 H100 GPUs of plan llm". */
  @Internal
  public String inWords() {
    return Words.chips(block) + " of " + plan.named();
  }

  /** What its instances do at its end, of which AWS promises nothing for a Capacity Reservation. */
  @Internal
  public String fate() {
    return block.reservation() ? "stop being reserved" : "are reclaimed";
  }
}
