package io.hpmon.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.reserved.ReservedBlock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A block with the plan and scope that it belongs to, for views across plans. Reserved capacity
 * that is no plan is presented as a plan with one block, which ends in the year 9999 if it has no
 * end.
 *
 * @deprecated It is kept for programs written against an earlier release. The monitor itself uses
 *     {@link ReservedBlock}.
 */
@Deprecated
public record Holding(
    Scope scope, Plan plan, Block block, Instant start, Instant end, Stretch stretch) {
  private static final String SYNTHETIC_TYPE = "SageMakerCapacityReservation";
  private static final Instant NO_END = Instant.parse("9999-01-01T00:00:00Z");

  /** Every valid block with times, earliest end first. A plan in several scopes counts once. */
  public static List<Holding> in(List<ScopeState> states) {
    var holdings = new ArrayList<Holding>();
    for (Map.Entry<Plan, Scope> owned : plans(states).entrySet()) {
      for (Stretch stretch : owned.getKey().stretches()) {
        for (Block block : stretch.blocks()) {
          Instant start = requireNonNull(block.start());
          Instant end = requireNonNull(block.end());
          holdings.add(new Holding(owned.getValue(), owned.getKey(), block, start, end, stretch));
        }
      }
    }
    holdings.sort(Comparator.comparing(Holding::end));
    return holdings;
  }

  /** Each plan and Capacity Reservation once, with its owner's scope if that is watched. */
  public static Map<Plan, Scope> plans(List<ScopeState> states) {
    var plans = new LinkedHashMap<Plan, Scope>();
    ReservedBlock.owners(states)
        .forEach(
            (reserved, scope) ->
                plans.put(reserved instanceof Plan plan ? plan : asPlan(reserved), scope));
    return plans;
  }

  /** False for a block that takes over from an earlier one. */
  public boolean opens() {
    return !stretch.continues(block);
  }

  /** False for a block that a later one takes over from, or that has no end. */
  public boolean closes() {
    return !end.equals(NO_END) && end.equals(stretch.end());
  }

  public Instant reclaimTime() {
    return plan.reclaimTime(block, end);
  }

  /** A block that this class made is not reclaimed early, and cannot be extended. */
  static boolean isSynthetic(Block block) {
    return SYNTHETIC_TYPE.equals(block.capacityType());
  }

  private static Plan asPlan(Reserved reserved) {
    Block real = reserved.blocks().get(0);
    var block =
        new Block(
            real.arn(),
            real.status(),
            SYNTHETIC_TYPE,
            real.instanceType(),
            real.instanceCount(),
            null,
            null,
            real.availabilityZone(),
            null,
            real.start(),
            requireNonNullElse(real.end(), NO_END));
    return new Plan(
        reserved.arn(),
        reserved.name(),
        reserved.status(),
        null,
        real.start(),
        real.end(),
        null,
        null,
        reserved.instancesInUse(),
        List.of(),
        List.of(block),
        null);
  }
}
