package io.hpmon.poll;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.Digest;
import io.hpmon.support.Time;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Stores the digest. Each alert that was held back appears in exactly one digest. */
@Internal
public record DigestWriter(MonitorStore store, Routing routing, ZoneId zone, Time time) {
  /** The most alerts that one digest covers. Any others wait for the next digest. */
  public static final int MOST = 10_000;

  /** False if the digest of this scheduled time is already stored. */
  public boolean post(Scope home, List<ScopeState> states, Instant scheduled) {
    PeriodCosts lastMonth = lastMonth(states, time.now());
    return Writes.persist(time, () -> attempt(home, states, lastMonth, scheduled));
  }

  /** Empty unless this is the month's first digest. */
  private PeriodCosts lastMonth(List<ScopeState> watched, Instant now) {
    ZonedDateTime month = now.atZone(ZoneOffset.UTC).withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS);
    Instant end = month.toInstant();
    if (store.lastDigest().filter(last -> !last.isBefore(end)).isPresent()) {
      return PeriodCosts.NONE;
    }
    return PeriodCosts.of(
        store.ledger(watched, now, pages -> {}), month.minusMonths(1).toInstant(), end);
  }

  /** Reads the held alerts on each try, since another digest may have covered some of them. */
  private Store.Outcome attempt(
      Scope home, List<ScopeState> states, PeriodCosts lastMonth, Instant scheduled) {
    String lastDigestId = store.dropCovered();
    List<Envelope> held = store.held(MOST);
    List<Alert> alerts =
        held.stream().map(Envelope::alert).sorted(Comparator.comparing(Alert::time)).toList();
    Alert digest =
        Bounds.fit(Digest.of(home, states, alerts, lastMonth, scheduled, time.now(), zone));
    Instant quietUntil = digest.time().plus(Notices.RETRY_WINDOW);
    var envelopes = new ArrayList<>(Envelope.ofNotice(digest, routing));
    // Only a poll knows the routes. It makes each team's own digest from these rows.
    envelopes.replaceAll(
        envelope ->
            envelope.lane().equals(Lane.ROUTES)
                ? envelope.with(
                    digest.with(
                        requireNonNull(digest.handling())
                            .withDigestRows(
                                Digest.rowsByAudience(
                                    states, alerts, lastMonth, digest.time(), zone))))
                : envelope);
    return store.postDigest(digest, envelopes, quietUntil, held, lastDigestId);
  }
}
