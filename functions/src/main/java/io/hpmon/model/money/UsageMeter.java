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
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * Counts a plan's use. It changes only when the count does, or after a gap: the time since then is
 * worked out when it is needed.
 *
 * @param inUse the count from {@code since} on; null if it is not known
 * @param unreadSince the last poll that read the plan, if later ones could not
 * @param pageFrom the start of the ledger's open page; null if that is {@code since}
 * @param tallies those of the open page, and of the last 30 days
 * @param idleCost a running total until {@code since}, of which only differences mean anything
 */
@Internal
public record UsageMeter(
    Instant since,
    @Nullable Integer inUse,
    @Nullable Instant unreadSince,
    @Nullable Instant pageFrom,
    List<UsageTally> tallies,
    BigDecimal idleCost) {
  public static final Duration RECENT = Duration.ofDays(30);
  public static final Duration PAGE = Duration.ofDays(28);
  public static final Duration GAP = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);

  public static UsageMeter start(Instant now, @Nullable Integer inUse) {
    return new UsageMeter(
        now.truncatedTo(ChronoUnit.SECONDS), inUse, null, null, List.of(), BigDecimal.ZERO);
  }

  /** Whether reserved time has gone unseen for over an hour. */
  public boolean hasGap(BillingTerms terms, Instant lastPoll, Instant now) {
    Instant seen = lastSeen(lastPoll);
    return now.isAfter(seen.plus(GAP)) && terms.instanceSeconds(seen, now) > 0;
  }

  /** With the time until {@code now} counted, at the count that it has. */
  public UsageMeter countedUntil(BillingTerms terms, Instant lastPoll, Instant now) {
    Instant end = now.truncatedTo(ChronoUnit.SECONDS);
    Instant seen = hasGap(terms, lastPoll, now) ? lastSeen(lastPoll) : end;
    return count(terms, seen, false).count(terms, end, true);
  }

  public UsageMeter withCount(@Nullable Integer count) {
    return new UsageMeter(since, count, null, pageFrom, tallies, idleCost);
  }

  public UsageMeter markedUnread(Instant lastPoll) {
    return new UsageMeter(since, inUse, lastSeen(lastPoll), pageFrom, tallies, idleCost);
  }

  public LedgerPage page(Scope scope, BillingTerms terms) {
    Instant from = openFrom();
    return new LedgerPage(
        scope,
        from,
        since,
        terms,
        tallies.stream().filter(tally -> !tally.from().isBefore(from)).toList());
  }

  /** Once its page is stored: a full one is closed, and what is old is dropped. */
  public UsageMeter afterPageStored() {
    return new UsageMeter(
        since,
        inUse,
        unreadSince,
        since.isBefore(openFrom().plus(PAGE)) ? pageFrom : null,
        tallies.stream().filter(tally -> tally.to().isAfter(since.minus(RECENT))).toList(),
        idleCost);
  }

  private Instant openFrom() {
    return requireNonNullElse(pageFrom, since);
  }

  /** The last poll that saw its count. */
  public Instant lastSeen(Instant lastPoll) {
    return Collections.max(
        List.of(since, requireNonNullElse(unreadSince, lastPoll).truncatedTo(ChronoUnit.SECONDS)));
  }

  private UsageMeter count(BillingTerms terms, Instant end, boolean estimated) {
    if (!end.isAfter(since)) {
      return this;
    }
    NavigableSet<Instant> edges = terms.changeTimes();
    edges.add(openFrom());
    var all = new ArrayList<>(tallies);
    BigDecimal cost = idleCost;
    for (Instant from = since; inUse != null && from.isBefore(end); ) {
      Instant to =
          cut(from, Collections.min(List.of(end, requireNonNullElse(edges.higher(from), end))));
      long reserved = terms.instanceSeconds(from, to);
      long used = Math.min(reserved, Math.max(0, inUse) * Duration.between(from, to).toSeconds());
      if (reserved > 0) {
        var tally = new UsageTally(from, to, used, reserved - used, estimated ? reserved : 0);
        boolean joins =
            !all.isEmpty()
                && all.get(all.size() - 1).to().equals(from)
                && !midnight(from)
                && !edges.contains(from);
        all.add(joins ? all.remove(all.size() - 1).plus(tally) : tally);
        cost =
            cost.add(
                terms
                    .rateAt(from)
                    .map(rate -> rate.priceOf(tally.idle(), 6))
                    .orElse(BigDecimal.ZERO));
      }
      from = to;
    }
    return new UsageMeter(end, inUse, unreadSince, openFrom(), all, cost);
  }

  /** The end of the day, or of all the whole days, that {@code from} begins. */
  private static Instant cut(Instant from, Instant limit) {
    Instant next = from.truncatedTo(ChronoUnit.DAYS).plus(DAY);
    return !next.isBefore(limit)
        ? limit
        : midnight(from) ? limit.truncatedTo(ChronoUnit.DAYS) : next;
  }

  private static boolean midnight(Instant time) {
    return time.getEpochSecond() % DAY.toSeconds() == 0;
  }
}
