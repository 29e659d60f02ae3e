package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.e2e.Moto;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Transition;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Store;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a table with today's store and writes it to a new table, to find what gets lost. */
@SuppressWarnings("deprecation")
final class TableCopy {
  /** The beginnings of the keys of the items that are copied through the store. */
  static final List<String> COPIED =
      List.of(
          "scopes",
          "state#",
          "history#",
          "ledger",
          "held DIGEST:",
          "outbox !silence#",
          "outbox EVENT:",
          "outbox MAIL:",
          "outbox CHAT:",
          "outbox ROUTES:");

  private final Store from;
  private final String table = Moto.createTable();
  private final Store to = Scenario.storeOn(table);

  private TableCopy(Store from) {
    this.from = from;
  }

  /**
   * Returns the keys of the items that lose a value. The store cannot list or write every kind of
   * item directly, so for the other kinds only the record in the item is read and written again.
   */
  static List<String> losses(SavedTable original, Map<String, Class<?>> records) {
    List<Map<String, Object>> copies =
        new TableCopy(Scenario.storeOn(original.restore()))
            .copy().items().stream().map(TableCopy::content).toList();
    return original.items().stream()
        .filter(
            item ->
                COPIED.stream().anyMatch(item::in)
                    ? !containedInAny(copies, content(item))
                    : recordLosesAValue(item, records))
        .map(SavedItem::key)
        .toList();
  }

  private static boolean recordLosesAValue(SavedItem item, Map<String, Class<?>> records) {
    // The monitor never reads its copy of an unreadable item.
    if (!item.attributes().containsKey("data") || item.in("unreadable#")) {
      return false;
    }
    var stored = item.records().entrySet().iterator().next();
    Object read = Json.read(records.get(stored.getKey()), Json.write(stored.getValue()));
    return !contains(Json.parse(Json.write(read)).fields(), stored.getValue());
  }

  private SavedTable copy() {
    from.scopes().forEach(this::copyScope);
    from.glance().silences().forEach(to::addSilence);
    for (Optional<Lane> lane = from.nextLane(null);
        lane.isPresent();
        lane = from.nextLane(lane.get())) {
      copyLane(lane.get());
    }
    copyLane(Lane.HELD);
    return SavedTable.scan(table);
  }

  private void copyLane(Lane lane) {
    from.waiting(lane, null, 1000).forEach(one -> post(one.alert(), List.of(one)));
  }

  private void copyScope(ScopeHead head) {
    Store.History history = from.history(head.scope(), Instant.EPOCH, FakeTime.START);
    history.alerts().forEach(alert -> post(alert, List.of()));
    long revision = 0;
    for (Transition transition : history.transitions()) {
      var next =
          new ScopeHead(head.scope(), revision + 1, head.polledAt(), head.baselined(), false);
      commit(revision++, next, List.of(new Change("none", 0, null, transition, List.of())));
    }
    for (Change page : InternalCalls.ledgerPages(from, head.scope(), FakeTime.START)) {
      commit(
          revision, new ScopeHead(head.scope(), ++revision, null, Set.of(), false), List.of(page));
    }
    commit(
        revision,
        head,
        from.load(head.scope()).resources().values().stream()
            .map(tracked -> new Change(tracked.resource().arn(), 0, tracked, null, List.of()))
            .toList());
  }

  private void commit(long basis, ScopeHead head, List<Change> changes) {
    assertThat(to.commit(new Commit(basis, head, changes, false))).isEqualTo(Store.Outcome.STORED);
  }

  private void post(Alert alert, List<Envelope> envelopes) {
    assertThat(to.post(alert, envelopes, Instant.EPOCH)).isEqualTo(Store.Outcome.STORED);
  }

  /**
   * Leaves out the format number, which may rise, and the sort key of history, which is new in a
   * copy.
   */
  private static Map<String, Object> content(SavedItem item) {
    Map<String, Object> content = item.json();
    content.put("data", item.data().fields());
    content.remove("format");
    if (item.in("history#")) {
      content.remove("sk");
    }
    // The page of a reservation without an end no longer expires, which loses nothing.
    if (item.in("ledger") && item.text("data").contains("9999-01-01")) {
      content.remove("expiresAt");
    }
    return content;
  }

  private static boolean containedInAny(List<Map<String, Object>> copies, Object original) {
    return copies.stream().anyMatch(copy -> contains(copy, original));
  }

  /** Whether the copy has every value of the original. It may have more fields. */
  private static boolean contains(Object copy, Object original) {
    if (original instanceof Map<?, ?> fields && copy instanceof Map<?, ?> copied) {
      return fields.keySet().stream()
          .allMatch(name -> contains(copied.get(name), fields.get(name)));
    }
    if (original instanceof List<?> items && copy instanceof List<?> copied) {
      return items.size() == copied.size()
          && IntStream.range(0, items.size())
              .allMatch(at -> contains(copied.get(at), items.get(at)));
    }
    return original.equals(copy);
  }
}
