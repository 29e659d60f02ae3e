package io.hpmon.poll.table;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.health.UnreadableItem.Content;
import io.hpmon.poll.Store.Outcome;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The alerts that wait for the digest. A digest may cover more alerts than a transaction holds, so
 * it is stored with a list of them, and they are deleted afterwards.
 */
final class TableHeldAlerts {
  private static final int DROP_AT_ONCE = 500;

  private record Posted(String digestId, List<Envelope> covered) {}

  private final TableOutbox store;

  /** The digest that this process has just stored, whose alerts it need not read again. */
  private volatile @Nullable Posted posted;

  TableHeldAlerts(TableOutbox store) {
    this.store = store;
  }

  List<Envelope> uncovered(int limit) {
    Set<String> covered = Set.copyOf(covered(lastDigestItem()).hashes());
    return store.waiting(Lane.HELD, null, limit + covered.size()).stream()
        .filter(envelope -> !covered.contains(TableFormat.hash(envelope)))
        .limit(limit)
        .toList();
  }

  /** {@code post} stores the digest together with the write that it is given. */
  Outcome cover(
      Alert digest,
      List<Envelope> covered,
      @Nullable String lastDigestId,
      Function<Write, Outcome> post) {
    var stillLast = new WriteCondition.Is("digest", lastDigestId);
    Outcome outcome =
        post.apply(Write.put(TableFormat.covering(digest.id(), digest.time(), covered), stillLast));
    if (outcome == Outcome.STORED) {
      posted = new Posted(digest.id(), covered);
    }
    return outcome == Outcome.SUPERSEDED
            && !stillLast.holds(lastDigestItem().map(Item::attributes).orElse(Map.of()))
        ? Outcome.BUSY
        : outcome;
  }

  @Nullable String dropCovered() {
    Optional<Item> last = lastDigestItem();
    String id = last.map(item -> item.text("digest")).filter(text -> !text.isEmpty()).orElse(null);
    TableFormat.Covered covered = covered(last);
    Posted known = posted;
    posted = null;
    if (id != null && !covered.hashes().isEmpty()) {
      store.markSent(
          known != null && known.digestId().equals(id) ? known.covered() : find(covered));
      // The list is emptied, so that the next digest does not search for these alerts again.
      Item emptied = TableFormat.covering(id, time(last.orElseThrow()), List.of());
      store.persist(Write.put(emptied, new WriteCondition.Is("digest", id)));
    }
    return id;
  }

  boolean dropAll(Deadline deadline) {
    while (!deadline.passed()) {
      List<Envelope> held = store.waiting(Lane.HELD, null, DROP_AT_ONCE);
      store.markSent(held);
      if (held.size() < DROP_AT_ONCE) {
        lastDigestItem().ifPresent(item -> store.persist(Write.delete(item.pk(), item.sk())));
        return true;
      }
    }
    return false;
  }

  Optional<Instant> lastDigest() {
    return lastDigestItem().map(TableHeldAlerts::time);
  }

  /** Reads no further than the last covered alert, unless an earlier release wrote the list. */
  private List<Envelope> find(TableFormat.Covered covered) {
    Set<String> hashes = Set.copyOf(covered.hashes());
    return store
        .waitingBetween(
            Lane.HELD, "", requireNonNullElse(covered.last(), TableFormat.LAST), Integer.MAX_VALUE)
        .stream()
        .filter(held -> hashes.contains(TableFormat.hash(held)))
        .toList();
  }

  private Optional<Item> lastDigestItem() {
    return store.table.get(TableFormat.HELD, TableFormat.COVERED);
  }

  private TableFormat.Covered covered(Optional<Item> digest) {
    return digest
        .flatMap(item -> store.unreadable.data(item, Content.HISTORY, TableFormat.Covered.class))
        .orElse(new TableFormat.Covered(List.of(), null));
  }

  private static Instant time(Item digest) {
    return Instant.ofEpochMilli(digest.number("at"));
  }
}
