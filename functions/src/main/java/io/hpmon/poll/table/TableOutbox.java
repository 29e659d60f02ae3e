package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Silence;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.health.UnreadableItem.Content;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.poll.Writes;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.support.Batches;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The outbox's partition of the table, which holds the silences and the waiting events too. */
@Internal
public abstract class TableOutbox implements MonitorStore {
  static final int PAGE = 1000;

  /** A glance is one call with up to this many silences. */
  private static final int GLANCE = 500;

  static final int TRANSACTION = 100;
  private static final int BATCH = 25;

  final Table table;
  final UnreadableItems skipped = new UnreadableItems();

  /** The keys of the envelopes that have no destination here, which are as good as unreadable. */
  private final Set<String> strays = ConcurrentHashMap.newKeySet();

  TableOutbox(Table table) {
    this.table = table;
  }

  @Override
  public Glance glance() {
    var silences = new ArrayList<Silence>();
    var lanes = new ArrayList<Lane>();
    var missing = new ArrayList<MissingSubscription>();
    int seen = 0;

    for (Item item : table.query(TableFormat.OUTBOX, TableFormat.FIRST, TableFormat.LAST, GLANCE)) {
      seen++;
      if (item.sk().equals(TableFormat.MISSING_SUBSCRIPTIONS)) {
        skipped
            .read(
                item,
                Content.HISTORY,
                one -> one.data(TableFormat.MissingSubscriptions.class).lapses())
            .ifPresent(missing::addAll);
        continue;
      }
      if (item.sk().startsWith(TableFormat.SILENCE)) {
        silence(item).ifPresent(silences::add);
        continue;
      }
      if (item.sk().startsWith(TableFormat.EVENT)) {
        // Events sort last, and the poll reads them itself, so the first one ends the glance.
        if (event(item).isPresent() || seen >= GLANCE) {
          return new Glance(silences, !lanes.isEmpty(), lanes, 1, missing);
        }
        continue;
      }
      if (lanes.isEmpty()
          || !item.sk().startsWith(TableFormat.outboxKey(lanes.get(lanes.size() - 1), ""))) {
        envelope(item).ifPresent(envelope -> lanes.add(envelope.lane()));
      }
      if (seen >= GLANCE && item.sk().compareTo(TableFormat.SILENCE) > 0) {
        return new Glance(silences, true, null, 0, missing);
      }
    }
    return new Glance(silences, !lanes.isEmpty(), lanes, 0, missing);
  }

  @Override
  public void save(List<MissingSubscription> missing) {
    persist(
        missing.isEmpty()
            ? Write.delete(
                TableFormat.OUTBOX, TableFormat.MISSING_SUBSCRIPTIONS, WriteCondition.NONE)
            : Write.put(
                Item.keyed(TableFormat.OUTBOX, TableFormat.MISSING_SUBSCRIPTIONS)
                    .withData(new TableFormat.MissingSubscriptions(missing))));
  }

  @Override
  public List<PendingEvent> events(int limit) {
    var events = new ArrayList<PendingEvent>();
    for (Item item :
        table.query(
            TableFormat.OUTBOX, TableFormat.EVENT, TableFormat.EVENT + TableFormat.LAST, PAGE)) {
      event(item).ifPresent(events::add);
      if (events.size() == limit) {
        break;
      }
    }
    return events;
  }

  @Override
  public List<Silence> silences() {
    var silences = new ArrayList<Silence>();
    table
        .query(
            TableFormat.OUTBOX, TableFormat.SILENCE, TableFormat.SILENCE + TableFormat.LAST, PAGE)
        .forEach(item -> silence(item).ifPresent(silences::add));
    return silences;
  }

  @Override
  public void addSilence(Silence silence) {
    persist(Write.put(TableFormat.of(silence)));
  }

  @Override
  public boolean removeSilence(String id) {
    return persist(
        Write.delete(
            TableFormat.OUTBOX,
            TableFormat.SILENCE + id,
            new WriteCondition.Is("pk", TableFormat.OUTBOX)));
  }

  @Override
  public Optional<Lane> nextLane(@Nullable Lane after) {
    String from =
        after == null
            ? TableFormat.SILENCE + TableFormat.LAST
            : TableFormat.outboxKey(after, TableFormat.LAST);
    for (Item item :
        table.query(
            TableFormat.OUTBOX, from, Collections.max(List.of(from, TableFormat.EVENT)), 1)) {
      // Only the key is needed, so an item of a later format hides no lane.
      Optional<Lane> lane = TableFormat.lane(item);
      if (lane.isPresent()) {
        return lane;
      }
      envelope(item);
    }
    return Optional.empty();
  }

  @Override
  public boolean claim(Lane lane, String sender, Instant now, Instant until) {
    // The sender's own claim passes, because the SDK repeats a write whose reply was lost.
    return persist(
        Write.put(
            TableFormat.claim(lane, sender, until),
            new WriteCondition.Either(
                new WriteCondition.NotAfter("until", now),
                new WriteCondition.Is("sender", sender))));
  }

  @Override
  public void release(Lane lane, String sender) {
    persist(Write.delete(TableFormat.CLAIMS, lane.id(), new WriteCondition.Is("sender", sender)));
  }

  @Override
  public List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit) {
    var envelopes = new ArrayList<Envelope>();
    String from =
        TableFormat.outboxKey(lane, afterPosition == null ? "" : afterPosition + TableFormat.FIRST);
    for (Item item :
        table.query(
            TableFormat.partition(lane),
            from,
            TableFormat.outboxKey(lane, TableFormat.LAST),
            Math.min(limit, PAGE))) {
      envelope(item).ifPresent(envelopes::add);
      if (envelopes.size() == limit) {
        break;
      }
    }
    return envelopes;
  }

  /**
   * In order, and in transactions where a key comes twice, so that a crash never leaves a firing
   * behind its resolution.
   */
  @Override
  public void markSent(List<Envelope> envelopes) {
    for (List<Envelope> batch : Batches.of(envelopes, TRANSACTION)) {
      List<Write> deletes = batch.stream().map(TableFormat::delete).toList();
      boolean independent =
          batch.size() <= BATCH
              && batch.stream().map(envelope -> envelope.alert().key()).distinct().count()
                  == batch.size();
      Writes.persist(
          Time.SYSTEM, () -> independent ? table.deleteEach(deletes) : table.transact(deletes));
    }
  }

  @Override
  public void skip(Envelope envelope, String reason) {
    String key = TableFormat.outboxKey(envelope.lane(), envelope.position());
    table
        .get(TableFormat.OUTBOX, key)
        .ifPresent(item -> skipped.add(item, Content.WAITING_ALERT, reason));
    strays.add(key);
  }

  boolean persist(Write write) {
    return Writes.persist(Time.SYSTEM, () -> table.write(write));
  }

  private Optional<Silence> silence(Item item) {
    return skipped.read(item, Content.SILENCE, one -> one.data(Silence.class));
  }

  private Optional<PendingEvent> event(Item item) {
    return skipped.read(item, Content.WAITING_ALERT, TableFormat::event);
  }

  private Optional<Envelope> envelope(Item item) {
    return strays.contains(item.sk())
        ? Optional.empty()
        : skipped.read(item, Content.WAITING_ALERT, TableFormat::envelope);
  }
}
