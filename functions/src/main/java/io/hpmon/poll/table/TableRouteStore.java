package io.hpmon.poll.table;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.route.OpenOnRoute;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.poll.Writes;
import io.hpmon.support.Batches;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What the table holds about routes. */
record TableRouteStore(TableStore store) implements RouteStore {
  /** An alert can be 96 KiB, and a transaction 4 MB. */
  private static final int ALERTS_AT_ONCE = 35;

  @Override
  public List<RouteStatus> statuses() {
    return store.all(TableFormat.ROUTES, RouteStatus.class);
  }

  @Override
  public void save(RouteStatus status) {
    store.persist(Table.Write.put(TableFormat.of(status)));
  }

  @Override
  public List<OpenOnRoute> opened(String route) {
    return store.all(TableFormat.openedPartition(route), OpenOnRoute.class);
  }

  @Override
  public void track(String route, Collection<OpenOnRoute> open, Collection<String> closedKeys) {
    var writes = new ArrayList<Table.Write>();
    open.forEach(one -> writes.add(Table.Write.put(TableFormat.of(route, one))));
    closedKeys.forEach(
        key ->
            writes.add(
                Table.Write.delete(
                    TableFormat.openedPartition(route), Text.hash(key), WriteCondition.NONE)));
    Batches.of(writes, ALERTS_AT_ONCE).forEach(this::transact);
  }

  @Override
  public void forget(String route) {
    track(route, List.of(), opened(route).stream().map(one -> one.alert().key()).toList());
    store.persist(Table.Write.delete(TableFormat.ROUTES, Text.hash(route), WriteCondition.NONE));
  }

  @Override
  public void move(List<Move> moves) {
    record Sized(Table.Write write, int bytes) {}
    var writes = new ArrayList<Sized>();
    for (Move move : moves) {
      int bytes = move.to().isEmpty() ? 0 : Text.bytes(Json.write(move.from().alert()));
      move.to()
          .forEach(
              envelope -> writes.add(new Sized(Table.Write.put(TableFormat.of(envelope)), bytes)));
      // The delete comes last, so that a move that takes several transactions is never lost
      // halfway.
      if (!move.to().contains(move.from())) {
        writes.add(new Sized(TableFormat.delete(move.from()), 0));
      }
    }
    Batches.of(
            writes,
            one -> new Batches.Size(1, one.bytes()),
            new Batches.Size(TableOutbox.TRANSACTION, ALERTS_AT_ONCE * Bounds.MAX_BYTES))
        .forEach(batch -> transact(batch.stream().map(Sized::write).toList()));
  }

  @Override
  public ScopeState state(Scope scope) {
    return store.load(scope);
  }

  private void transact(List<Table.Write> writes) {
    Writes.persist(Time.SYSTEM, () -> store.table.transact(writes));
  }
}
