package io.hpmon.poll.table;

import static io.hpmon.poll.table.TableFormat.EVENT;
import static io.hpmon.poll.table.TableFormat.FIRST;
import static io.hpmon.poll.table.TableFormat.LAST;
import static io.hpmon.poll.table.TableFormat.MISSING_SUBSCRIPTIONS;
import static io.hpmon.poll.table.TableFormat.OUTBOX;
import static io.hpmon.poll.table.TableFormat.SILENCE;
import static io.hpmon.poll.table.TableFormat.outboxKey;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Silence;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.health.UnreadableItem.Content;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.poll.Writes;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.poll.table.TableFormat.MissingSubscriptions;
import io.hpmon.support.Batches;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The outbox's partition of the table, which also holds the silences and the pending events. */
@Internal
public abstract class TableOutbox implements MonitorStore {
  private static final int PAGE_SIZE = 1000;

  /** {@link #glance} stops after this many items, one page, unless there are more silences. */
  private static final int GLANCE_ITEMS = 500;

  static final int MAX_TRANSACTION_ITEMS = 100;
  private static final int MAX_BATCH_ITEMS = 25;

  final Table table;
  final UnreadableItems unreadable = new UnreadableItems();

  /** Envelopes for a destination that this version does not know are skipped as unreadable. */
  private final Set<String> undeliverableKeys = ConcurrentHashMap.newKeySet();

  TableOutbox(Table table) {
    this.table = table;
  }

  @Override
  public Glance glance() {
    var silences = new ArrayList<Silence>();
    var lanes = new ArrayList<Lane>();
    var missing = new ArrayList<MissingSubscription>();
    int seen = 0;
    for (Item item : table.query(OUTBOX, FIRST, LAST, GLANCE_ITEMS)) {
      seen++;
      if (item.sk().equals(MISSING_SUBSCRIPTIONS)) {
        unreadable
            .data(item, Content.HISTORY, MissingSubscriptions.class)
            .ifPresent(stored -> missing.addAll(stored.lapses()));
      } else if (item.sk().startsWith(SILENCE)) {
        silence(item).ifPresent(silences::add);
      } else if (item.sk().startsWith(EVENT)) {
        // Events sort last, and the poll reads them separately, so stop at the first event.
        if (event(item).isPresent() || seen >= GLANCE_ITEMS) {
          return new Glance(silences, !lanes.isEmpty(), lanes, 1, missing);
        }
      } else {
        if (lanes.isEmpty() || !item.sk().startsWith(outboxKey(lanes.get(lanes.size() - 1), ""))) {
          envelope(item).ifPresent(envelope -> lanes.add(envelope.lane()));
        }
        if (seen >= GLANCE_ITEMS && item.sk().compareTo(SILENCE) > 0) {
          return new Glance(silences, true, null, 0, missing);
        }
      }
    }
    return new Glance(silences, !lanes.isEmpty(), lanes, 0, missing);
  }

  @Override
  public void save(List<MissingSubscription> missing) {
    Item item =
        Item.keyed(OUTBOX, MISSING_SUBSCRIPTIONS).withData(new MissingSubscriptions(missing));
    persist(missing.isEmpty() ? Write.delete(item.pk(), item.sk()) : Write.put(item));
  }

  @Override
  public List<PendingEvent> events(int limit) {
    return read(query(OUTBOX, EVENT, EVENT + LAST), limit, this::event);
  }

  @Override
  public List<Silence> silences() {
    return read(query(OUTBOX, SILENCE, SILENCE + LAST), Integer.MAX_VALUE, this::silence);
  }

  @Override
  public void addSilence(Silence silence) {
    persist(Write.put(TableFormat.of(silence)));
  }

  @Override
  public boolean removeSilence(String id) {
    return persist(Write.delete(OUTBOX, SILENCE + id, new WriteCondition.Is("pk", OUTBOX)));
  }

  @Override
  public Optional<Lane> nextLane(@Nullable Lane after) {
    String from = after == null ? SILENCE + LAST : outboxKey(after, LAST);
    for (Item item : table.query(OUTBOX, from, Collections.max(List.of(from, EVENT)), 1)) {
      // Only the key is read, so that a lane is found even if its first item has a later format.
      Optional<Lane> lane = TableFormat.lane(item);
      if (lane.isPresent()) {
        return lane;
      }
      envelope(item); // Notes the item as unreadable.
    }
    return Optional.empty();
  }

  @Override
  public boolean claim(Lane lane, String sender, Instant now, Instant until) {
    var expired = new WriteCondition.NotAfter("until", now);
    // A sender may replace its own claim, because the SDK repeats a write whose reply was lost.
    var free = new WriteCondition.Either(expired, new WriteCondition.Is("sender", sender));
    return persist(Write.put(TableFormat.claim(lane, sender, until), free));
  }

  @Override
  public void release(Lane lane, String sender) {
    persist(Write.delete(TableFormat.CLAIMS, lane.id(), new WriteCondition.Is("sender", sender)));
  }

  @Override
  public List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit) {
    return waitingBetween(lane, afterPosition == null ? "" : afterPosition + FIRST, LAST, limit);
  }

  /** Both positions are included. */
  List<Envelope> waitingBetween(Lane lane, String from, String to, int limit) {
    Iterable<Item> items =
        table.query(
            TableFormat.partition(lane),
            outboxKey(lane, from),
            outboxKey(lane, to),
            Math.min(limit, PAGE_SIZE));
    return read(items, limit, this::envelope);
  }

  /**
   * Deletes in order, and in a transaction if an alert's key occurs twice. Otherwise a crash could
   * delete a resolution but leave its firing alert, which would then be sent again.
   */
  @Override
  public void markSent(List<Envelope> envelopes) {
    for (List<Envelope> batch : Batches.of(envelopes, MAX_TRANSACTION_ITEMS)) {
      List<Write> deletes = batch.stream().map(TableFormat::delete).toList();
      long keys = batch.stream().map(envelope -> envelope.alert().key()).distinct().count();
      boolean independent = batch.size() <= MAX_BATCH_ITEMS && keys == batch.size();
      Writes.persist(
          Time.SYSTEM, () -> independent ? table.deleteEach(deletes) : table.transact(deletes));
    }
  }

  @Override
  public void skip(Envelope envelope, String reason) {
    String key = outboxKey(envelope.lane(), envelope.position());
    table.get(OUTBOX, key).ifPresent(item -> unreadable.add(item, Content.WAITING_ALERT, reason));
    undeliverableKeys.add(key);
  }

  @Override
  public void accepted(Alert test, String destination) {
    persist(Write.put(TableFormat.accepted(test, destination)));
  }

  @Override
  public List<String> acceptedBy(Alert test) {
    return readAll(TableFormat.acceptedPartition(test.id()), Content.HISTORY, Item::sk);
  }

  boolean persist(Write write) {
    return Writes.persist(Time.SYSTEM, () -> table.write(write));
  }

  Iterable<Item> query(String partition, String from, String to) {
    return table.query(partition, from, to, PAGE_SIZE);
  }

  /** Reads every readable item of a partition. */
  <T> List<T> readAll(String partition, Content content, Function<Item, T> reader) {
    return read(
        query(partition, FIRST, LAST),
        Integer.MAX_VALUE,
        item -> unreadable.read(item, content, reader));
  }

  /** Every item of the partition, whether or not it can be read. */
  List<Item> items(String partition) {
    return read(query(partition, FIRST, LAST), Integer.MAX_VALUE, Optional::of);
  }

  /** Stops at the limit, so that no further page is requested. */
  private static <T> List<T> read(
      Iterable<Item> items, int limit, Function<Item, Optional<T>> reader) {
    var records = new ArrayList<T>();
    for (Item item : items) {
      reader.apply(item).ifPresent(records::add);
      if (records.size() == limit) {
        break;
      }
    }
    return records;
  }

  private Optional<Silence> silence(Item item) {
    return unreadable.data(item, Content.SILENCE, Silence.class);
  }

  private Optional<PendingEvent> event(Item item) {
    return unreadable.read(item, Content.WAITING_ALERT, TableFormat::event);
  }

  private Optional<Envelope> envelope(Item item) {
    return undeliverableKeys.contains(item.sk())
        ? Optional.empty()
        : unreadable.read(item, Content.WAITING_ALERT, TableFormat::envelope);
  }
}
