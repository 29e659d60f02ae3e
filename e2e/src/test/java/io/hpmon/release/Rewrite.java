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
import io.hpmon.testing.FakeTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a table through the store and writes it to another, to see what falls out. */
@SuppressWarnings("deprecation")
final class Rewrite {
  private final Store from;
  private final String table = Moto.createTable();
  private final Store to = Story.storeOn(table);

  private Rewrite(Store from) {
    this.from = from;
  }

  /**
   * The keys of the items of which anything is lost. The store cannot list claims or quiet keys.
   */
  static List<String> losses(SavedTable original) {
    List<Map<String, Object>> copies =
        new Rewrite(Story.storeOn(original.restore()))
            .copy().items().stream().map(Rewrite::content).toList();
    return original.items().stream()
        .filter(item -> !item.in("claims") && !item.in("quiet#"))
        .filter(item -> !heldByAny(copies, content(item)))
        .map(SavedItem::key)
        .toList();
  }

  private SavedTable copy() {
    from.scopes().forEach(this::copyScope);
    from.glance().silences().forEach(to::addSilence);
    for (Optional<Lane> lane = from.nextLane(null);
        lane.isPresent();
        lane = from.nextLane(lane.get())) {
      from.waiting(lane.get(), null, 1000).forEach(one -> post(one.alert(), List.of(one)));
    }
    return SavedTable.scan(table);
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
    commit(
        revision,
        head,
        from.load(head.scope()).resources().values().stream()
            .map(tracked -> new Change(tracked.resource().arn(), 0, tracked, null, List.of()))
            .toList());
    if (head.retired()) {
      to.retire(head.scope());
    }
  }

  private void commit(long basis, ScopeHead head, List<Change> changes) {
    assertThat(to.commit(new Commit(basis, head, changes, false))).isEqualTo(Store.Outcome.STORED);
  }

  private void post(Alert alert, List<Envelope> envelopes) {
    assertThat(to.post(alert, envelopes, Instant.EPOCH)).isEqualTo(Store.Outcome.STORED);
  }

  /** Less the format's number, which may rise, and history's sequence, which the copy renews. */
  private static Map<String, Object> content(SavedItem item) {
    Map<String, Object> content = item.json();
    content.put("data", item.data().fields());
    content.remove("format");
    if (item.in("history#")) {
      content.remove("sk");
    }
    return content;
  }

  private static boolean heldByAny(List<Map<String, Object>> copies, Object original) {
    return copies.stream().anyMatch(copy -> holds(copy, original));
  }

  private static boolean holds(Object copy, Object original) {
    if (original instanceof Map<?, ?> fields && copy instanceof Map<?, ?> copied) {
      return fields.keySet().stream().allMatch(name -> holds(copied.get(name), fields.get(name)));
    }
    if (original instanceof List<?> items && copy instanceof List<?> copied) {
      return items.size() == copied.size()
          && IntStream.range(0, items.size()).allMatch(at -> holds(copied.get(at), items.get(at)));
    }
    return original.equals(copy);
  }
}
