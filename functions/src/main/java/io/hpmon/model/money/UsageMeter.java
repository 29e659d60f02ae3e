package io.hpmon.model.money;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts a plan's use. To save writes, it changes only when the count in use or the occupancy does,
 * or after a gap between polls. The time after {@code since} is calculated when it is needed.
 *
 * @param inUse the count from {@code since} on; null if it is not known
 * @param unreadSince the last poll that read the plan, if later polls could not
 * @param pageFrom the start of the ledger's open page; null if that is {@code since}
 * @param tallies the tallies of the open page, and of the last 30 days
 * @param idleCost a running total up to {@code since}; subtract two to get the cost of a period
 * @param occupancy from {@code since} on; null if there is nothing to say
 * @param users those of the occupancy and of the tallies, by id; null if there are none
 */
@Internal
public record UsageMeter(
    Instant since,
    @Nullable Integer inUse,
    @Nullable Instant unreadSince,
    @Nullable Instant pageFrom,
    List<UsageTally> tallies,
    BigDecimal idleCost,
    @Nullable Occupancy occupancy,
    @Nullable Map<String, PlanUser> users) {
  public static final Duration RECENT = Duration.ofDays(30);
  public static final Duration PAGE = Duration.ofDays(28);
  public static final Duration GAP = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);

  public UsageMeter {
    occupancy = Occupancy.NONE.equals(occupancy) ? null : occupancy;
    users = users == null || users.isEmpty() ? null : users;
  }

  public static UsageMeter start(Instant now, @Nullable Integer inUse) {
    return new UsageMeter(
        now.truncatedTo(ChronoUnit.SECONDS),
        inUse,
        null,
        null,
        List.of(),
        BigDecimal.ZERO,
        null,
        null);
  }

  /** Whether no poll has seen the count for over an hour, while instances were reserved. */
  public boolean hasGap(BillingTerms terms, Instant lastPoll, Instant now) {
    Instant seen = lastSeen(lastPoll);
    return now.isAfter(seen.plus(GAP)) && terms.instanceSeconds(seen, now) > 0;
  }

  /** Adds the time until {@code now} at the current count. Time in a gap is marked as estimated. */
  public UsageMeter countedUntil(BillingTerms terms, Instant lastPoll, Instant now) {
    Instant end = now.truncatedTo(ChronoUnit.SECONDS);
    Instant seen = hasGap(terms, lastPoll, now) ? lastSeen(lastPoll) : end;
    return count(terms, seen, false).count(terms, end, true);
  }

  public UsageMeter withCount(@Nullable Integer count) {
    return new UsageMeter(since, count, null, pageFrom, tallies, idleCost, occupancy, users);
  }

  public UsageMeter withOccupancy(Occupancy next) {
    var all = new TreeMap<>(usersOrEmpty());
    next.parts().forEach(part -> all.put(part.user().id(), part.user()));
    return new UsageMeter(since, inUse, unreadSince, pageFrom, tallies, idleCost, next, all);
  }

  public Occupancy occupancyOrNone() {
    return requireNonNullElse(occupancy, Occupancy.NONE);
  }

  /** Whether instance groups of this scope have instances on the plan. */
  public boolean countsGroups() {
    return !occupancyOrNone().parts().isEmpty();
  }

  public boolean hasUnavailableTime() {
    return occupancyOrNone().missing() > 0
        || tallies.stream().anyMatch(tally -> tally.unavailable() != null);
  }

  public Map<String, PlanUser> usersOrEmpty() {
    return requireNonNullElse(users, Map.of());
  }

  public UsageMeter markedUnread(Instant lastPoll) {
    return new UsageMeter(
        since, inUse, lastSeen(lastPoll), pageFrom, tallies, idleCost, occupancy, users);
  }

  public LedgerPage page(Scope scope, BillingTerms terms) {
    Instant from = openPageStart();
    List<UsageTally> onPage =
        tallies.stream().filter(tally -> !tally.from().isBefore(from)).toList();
    return new LedgerPage(scope, from, since, terms, onPage, usersOf(onPage));
  }

  /** Closes the page if it is full, and drops the tallies that are older than 30 days. */
  public UsageMeter afterPageStored() {
    boolean full = !since.isBefore(openPageStart().plus(PAGE));
    List<UsageTally> recent =
        tallies.stream().filter(tally -> tally.to().isAfter(since.minus(RECENT))).toList();
    return new UsageMeter(
            since,
            inUse,
            unreadSince,
            full ? null : pageFrom,
            recent,
            idleCost,
            occupancy,
            usersOf(recent))
        .withOccupancy(occupancyOrNone());
  }

  private Map<String, PlanUser> usersOf(List<UsageTally> some) {
    var named = new TreeMap<>(usersOrEmpty());
    named
        .keySet()
        .removeIf(id -> some.stream().noneMatch(tally -> tally.usersOrEmpty().containsKey(id)));
    return named;
  }

  private Instant openPageStart() {
    return requireNonNullElse(pageFrom, since);
  }

  /** The last poll that saw the count in use. */
  public Instant lastSeen(Instant lastPoll) {
    return Collections.max(
        List.of(since, requireNonNullElse(unreadSince, lastPoll).truncatedTo(ChronoUnit.SECONDS)));
  }

  private UsageMeter count(BillingTerms terms, Instant end, boolean estimated) {
    if (!end.isAfter(since)) {
      return this;
    }
    NavigableSet<Instant> boundaries = terms.changeTimes();
    boundaries.add(openPageStart());
    var all = new ArrayList<>(tallies);
    BigDecimal cost = idleCost;
    for (Instant from = since; (inUse != null || countsGroups()) && from.isBefore(end); ) {
      Instant change = requireNonNullElse(boundaries.higher(from), end);
      Instant to = tallyEnd(from, Collections.min(List.of(end, change)));
      long reserved = terms.instanceSeconds(from, to);
      if (reserved > 0) {
        UsageTally tally = tally(from, to, reserved, estimated);
        boolean joins =
            !all.isEmpty()
                && continues(all.get(all.size() - 1), tally)
                && !midnight(from)
                && !boundaries.contains(from);
        all.add(joins ? all.remove(all.size() - 1).followedBy(tally) : tally);
        Optional<BigDecimal> wasted = terms.rateAt(from).map(rate -> rate.priceOf(tally.idle(), 6));
        cost = cost.add(wasted.orElse(BigDecimal.ZERO));
      }
      from = to;
    }
    return new UsageMeter(end, inUse, unreadSince, openPageStart(), all, cost, occupancy, users);
  }

  /** Without a count in use, it has only the groups' time: another account may know the count. */
  private UsageTally tally(Instant from, Instant to, long reserved, boolean estimated) {
    long length = Duration.between(from, to).toSeconds();
    long known = inUse == null ? 0 : reserved;
    long used = Math.min(known, Math.max(0, requireNonNullElse(inUse, 0)) * length);
    Occupancy current = occupancyOrNone();
    long spare = Math.min(known - used, current.spare() * length);
    long unavailable = Math.min(reserved - used - spare, current.missing() * length);
    return new UsageTally(
        from,
        to,
        used,
        known - used,
        estimated ? known : 0,
        unavailable,
        spare,
        null,
        current.secondsOver(length));
  }

  /**
   * Estimated and unknown time are kept apart, so that what another account observed can replace
   * them.
   */
  private static boolean continues(UsageTally last, UsageTally next) {
    return last.to().equals(next.from())
        && (last.estimated() > 0) == (next.estimated() > 0)
        && (last.known() > 0) == (next.known() > 0);
  }

  /** A tally covers either part of one UTC day or whole days, and ends by {@code limit}. */
  private static Instant tallyEnd(Instant from, Instant limit) {
    Instant next = from.truncatedTo(ChronoUnit.DAYS).plus(DAY);
    return !next.isBefore(limit)
        ? limit
        : midnight(from) ? limit.truncatedTo(ChronoUnit.DAYS) : next;
  }

  private static boolean midnight(Instant time) {
    return time.getEpochSecond() % DAY.toSeconds() == 0;
  }
}
