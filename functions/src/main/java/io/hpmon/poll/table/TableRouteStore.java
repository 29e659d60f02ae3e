package io.hpmon.poll.table;

import static io.hpmon.poll.table.TableFormat.openedPartition;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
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
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** What the table holds about routes. */
record TableRouteStore(TableStore store) implements RouteStore {
  /** An alert can be 96 KiB, and a transaction 4 MB. */
  private static final int ALERTS_AT_ONCE = 35;

  private static final Size TRANSACTION =
      new Size(TableOutbox.MAX_TRANSACTION_ITEMS, ALERTS_AT_ONCE * Bounds.MAX_BYTES);

  private record Sized(Write write, Size size) {}

  @Override
  public List<RouteStatus> statuses() {
    return store.readAll(TableFormat.ROUTES, Content.HISTORY, item -> item.data(RouteStatus.class));
  }

  @Override
  public Optional<RouteStatus> status(String route) {
    return store
        .table
        .get(TableFormat.ROUTES, Text.hash(route))
        .flatMap(item -> store.unreadable.data(item, Content.HISTORY, RouteStatus.class));
  }

  @Override
  public void delete(RouteStatus status) {
    store.persist(Write.delete(TableFormat.ROUTES, Text.hash(status.id())));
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
  public void put(List<Envelope> envelopes) {
    transactAll(
        envelopes.stream().map(envelope -> put(envelope, bytes(envelope.alert()))).toList());
  }

  /**
   * A move is one transaction if it fits in one. Otherwise a route could send its copy while the
   * original still waits, and then get a second copy.
   */
  @Override
  public void move(List<Move> moves) {
    List<List<Sized>> writes = moves.stream().map(TableRouteStore::writes).toList();
    for (List<List<Sized>> batch :
        Batches.of(
            writes,
            ofMove -> ofMove.stream().map(Sized::size).reduce(new Size(0, 0), Size::plus),
            TRANSACTION)) {
      transactAll(batch.stream().flatMap(List::stream).toList());
    }
  }

  private static List<Sized> writes(Move move) {
    var sizes = new HashMap<Alert, Integer>();
    var writes = new ArrayList<Sized>();
    move.to()
        .forEach(
            copy ->
                writes.add(put(copy, sizes.computeIfAbsent(copy.alert(), TableRouteStore::bytes))));
    // Delete last, so that a crash between two transactions cannot lose the alert.
    if (move.to().stream()
        .noneMatch(
            copy ->
                copy.lane().equals(move.from().lane())
                    && copy.position().equals(move.from().position()))) {
      writes.add(new Sized(TableFormat.delete(move.from()), new Size(1, 0)));
    }
    return writes;
  }

  private static Sized put(Envelope envelope, int bytes) {
    return new Sized(Write.put(TableFormat.of(envelope)), new Size(1, bytes));
  }

  private static int bytes(Alert alert) {
    return Text.bytes(Json.write(alert));
  }

  private void transactAll(List<Sized> writes) {
    Batches.of(writes, Sized::size, TRANSACTION)
        .forEach(batch -> transact(batch.stream().map(Sized::write).toList()));
  }

  @Override
  public List<Scope> scopes() {
    return store.items(TableFormat.SCOPES).stream()
        .filter(item -> Scope.isId(item.sk()))
        .filter(
            item ->
                store
                    .unreadable
                    .read(item, Content.SCOPE, TableFormat::head)
                    .filter(ScopeHead::retired)
                    .isEmpty())
        .map(item -> Scope.parse(item.sk()))
        .toList();
  }

  @Override
  public boolean isCurrent(ScopeHead head) {
    return store.head(head.scope()).revision() == head.revision();
  }

  @Override
  public ScopeState state(Scope scope) {
    return store.load(scope);
  }

  private void transact(List<Write> writes) {
    Writes.persist(Time.SYSTEM, () -> store.table.transact(writes));
  }
}
