package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.delivery.UnknownDestinations;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Everything that the monitor stores: the released {@link Store}, and all that came after it. */
@Internal
public interface MonitorStore
    extends Store, EventStore, DigestStore, HealthStore, UnknownDestinations {
  /** The stored claim, or a claim without a holder. A new claim is stored by {@link #commit}. */
  NotificationClaim notificationClaim(String sharedAs);

  /** Every page of the ledger that has not expired. {@code progress} is told how many were read. */
  List<LedgerPage> pages(Instant now, IntConsumer progress);

  RouteStore routeStore();

  /** The ledger of the {@code watched} scopes, and of those that are retired. */
  default Ledger ledger(List<ScopeState> watched, Instant now, IntConsumer progress) {
    return Ledger.of(
        pages(now, progress),
        Stream.concat(
                watched.stream(),
                scopes().stream().filter(ScopeHead::retired).map(head -> load(head.scope())))
            .toList(),
        now);
  }
}
