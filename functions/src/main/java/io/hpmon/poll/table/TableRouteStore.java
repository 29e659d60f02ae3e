package io.hpmon.poll.table;

import static io.hpmon.poll.table.TableFormat.openedPartition;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.route.OpenOnRoute;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.UnreadableItem.Content;
import io.hpmon.poll.Writes;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.support.Batches;
import io.hpmon.support.Batches.Size;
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
    return store.readAll(TableFormat.ROUTES, Content.HISTORY, item -> item.data(RouteStatus.class));
  }

  @Override
  public void save(RouteStatus status) {
    store.persist(Write.put(TableFormat.of(status)));
  }

  @Override
  public List<OpenOnRoute> opened(String route) {
    return store.readAll(
        openedPartition(route), Content.HISTORY, item -> item.data(OpenOnRoute.class));
  }

  @Override
  public void track(String route, Collection<OpenOnRoute> open, Collection<String> closedKeys) {
    var writes = new ArrayList<Write>();
    open.forEach(condition -> writes.add(Write.put(TableFormat.of(route, condition))));
    closedKeys.forEach(key -> writes.add(Write.delete(openedPartition(route), Text.hash(key))));
    Batches.of(writes, ALERTS_AT_ONCE).forEach(this::transact);
  }

  @Override
  public void forget(String route) {
    track(route, List.of(), opened(route).stream().map(open -> open.alert().key()).toList());
    store.persist(Write.delete(TableFormat.ROUTES, Text.hash(route)));
  }

  @Override
  public void move(List<Move> moves) {
    record Sized(Write write, int bytes) {}
    var writes = new ArrayList<Sized>();
    for (Move move : moves) {
      int bytes = move.to().isEmpty() ? 0 : Text.bytes(Json.write(move.from().alert()));
      move.to().forEach(to -> writes.add(new Sized(Write.put(TableFormat.of(to)), bytes)));
      // Delete last, so that a crash between two transactions cannot lose the alert.
      if (!move.to().contains(move.from())) {
        writes.add(new Sized(TableFormat.delete(move.from()), 0));
      }
    }
    var limit = new Size(TableOutbox.MAX_TRANSACTION_ITEMS, ALERTS_AT_ONCE * Bounds.MAX_BYTES);
    Batches.of(writes, write -> new Size(1, write.bytes()), limit)
        .forEach(batch -> transact(batch.stream().map(Sized::write).toList()));
  }

  @Override
  public ScopeState state(Scope scope) {
    return store.load(scope);
  }

  private void transact(List<Write> writes) {
    Writes.persist(Time.SYSTEM, () -> store.table.transact(writes));
  }
}
