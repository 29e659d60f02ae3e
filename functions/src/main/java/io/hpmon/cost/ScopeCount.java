package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.money.PlanUser;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.money.UsageTally;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one scope has counted of one plan.
 *
 * @param tallies by start time
 * @param users by the ids that the tallies have
 */
@Internal
public record ScopeCount(
    Scope scope, NavigableMap<Instant, UsageTally> tallies, Map<String, PlanUser> users) {
  /** A later tally replaces an earlier one with the same start. */
  static ScopeCount of(Scope scope, List<UsageTally> tallies, Map<String, PlanUser> users) {
    var byStart = new TreeMap<Instant, UsageTally>();
    tallies.forEach(tally -> byStart.put(tally.from(), tally));
    return new ScopeCount(scope, byStart, users);
  }

  public static ScopeCount of(Scope scope, @Nullable UsageMeter meter) {
    return meter == null
        ? of(scope, List.of(), Map.of())
        : of(scope, meter.tallies(), meter.usersOrEmpty());
  }

  /** The tallies that may have time in the period. */
  Collection<UsageTally> overlapping(Instant from, Instant to) {
    return tallies.subMap(requireNonNullElse(tallies.floorKey(from), from), to).values();
  }

  UsageTally sum(Instant from, Instant to) {
    var sum = new UsageTally(from, to, 0, 0, 0);
    for (UsageTally tally : overlapping(from, to)) {
      sum = sum.plus(tally.within(from, to));
    }
    return sum;
  }
}
