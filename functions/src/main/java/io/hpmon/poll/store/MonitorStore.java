package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.delivery.DeliveryRecords;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.poll.Store;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Everything that the monitor stores: the released {@link Store}, and all that came after it. */
@Internal
public interface MonitorStore
    extends Store, EventStore, DigestStore, HealthStore, SharingStore, DeliveryRecords {
  /** Every page of the ledger that has not expired. {@code progress} is told how many were read. */
  List<LedgerPage> pages(Instant now, IntConsumer progress);

  /** Makes one plan's pages last as long as the page that the scope wrote last. */
  void renewPages(Scope scope, String arn, Deadline deadline);

  /** Does the same for every plan, across scopes. False if time ran out. */
  boolean renewPages(Deadline deadline);

  /** The ids of the destinations that have accepted a test alert. */
  List<String> acceptedBy(Alert test);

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
