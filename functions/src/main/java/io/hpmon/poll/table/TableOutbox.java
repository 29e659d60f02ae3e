package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Lapse;
import io.hpmon.model.Received;
import io.hpmon.model.Silence;
import io.hpmon.model.Unreadable.Holds;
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
  final PassedOver passedOver = new PassedOver();

  /** The keys of the envelopes that have no destination here, which are as good as unreadable. */
  private final Set<String> strays = ConcurrentHashMap.newKeySet();

  TableOutbox(Table table) {
    this.table = table;
  }

  @Override
  public Glance glance() {
    var silences = new ArrayList<Silence>();
    var lanes = new ArrayList<Lane>();
    var lapses = new ArrayList<Lapse>();
    int seen = 0;

    for (Item item : table.query(Items.OUTBOX, Items.FIRST, Items.LAST, GLANCE)) {
      seen++;
      if (item.sk().equals(Items.LAPSES)) {
        passedOver
            .read(item, Holds.HISTORY, one -> one.data(Items.Lapses.class).lapses())
            .ifPresent(lapses::addAll);
        continue;
      }
      if (item.sk().startsWith(Items.SILENCE)) {
        silence(item).ifPresent(silences::add);
        continue;
      }
      if (item.sk().startsWith(Items.EVENT)) {
        // Events sort last, and the poll reads them itself, so the first one ends the glance.
        if (event(item).isPresent() || seen >= GLANCE) {
          return new Glance(silences, !lanes.isEmpty(), lanes, 1, lapses);
        }
        continue;
      }
      if (lanes.isEmpty()
          || !item.sk().startsWith(Items.outboxKey(lanes.get(lanes.size() - 1), ""))) {
        envelope(item).ifPresent(envelope -> lanes.add(envelope.lane()));
      }
      if (seen >= GLANCE && item.sk().compareTo(Items.SILENCE) > 0) {
        return new Glance(silences, true, null, 0, lapses);
      }
    }
    return new Glance(silences, !lanes.isEmpty(), lanes, 0, lapses);
  }

  @Override
  public void note(List<Lapse> lapses) {
    persist(
        lapses.isEmpty()
            ? Write.delete(Items.OUTBOX, Items.LAPSES, Condition.NONE)
            : Write.put(Item.keyed(Items.OUTBOX, Items.LAPSES).withData(new Items.Lapses(lapses))));
  }

  @Override
  public List<Received> events(int limit) {
    var events = new ArrayList<Received>();
    for (Item item : table.query(Items.OUTBOX, Items.EVENT, Items.EVENT + Items.LAST, PAGE)) {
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
        .query(Items.OUTBOX, Items.SILENCE, Items.SILENCE + Items.LAST, PAGE)
        .forEach(item -> silence(item).ifPresent(silences::add));
    return silences;
  }

  @Override
  public void addSilence(Silence silence) {
    persist(Write.put(Items.of(silence)));
  }

  @Override
  public boolean removeSilence(String id) {
    return persist(
        Write.delete(Items.OUTBOX, Items.SILENCE + id, new Condition.Is("pk", Items.OUTBOX)));
  }

  @Override
  public Optional<Lane> nextLane(@Nullable Lane after) {
    String from = after == null ? Items.SILENCE + Items.LAST : Items.outboxKey(after, Items.LAST);
    for (Item item :
        table.query(Items.OUTBOX, from, Collections.max(List.of(from, Items.EVENT)), 1)) {
      // Only the key is needed, so an item of a later format hides no lane.
      Optional<Lane> lane = Items.lane(item);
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
            Items.claim(lane, sender, until),
            new Condition.Either(
                new Condition.Lapsed("until", now), new Condition.Is("sender", sender))));
  }

  @Override
  public void release(Lane lane, String sender) {
    persist(Write.delete(Items.CLAIMS, lane.id(), new Condition.Is("sender", sender)));
  }

  @Override
  public List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit) {
    var envelopes = new ArrayList<Envelope>();
    String from = Items.outboxKey(lane, afterPosition == null ? "" : afterPosition + Items.FIRST);
    for (Item item :
        table.query(
            Items.partition(lane),
            from,
            Items.outboxKey(lane, Items.LAST),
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
      List<Write> deletes = batch.stream().map(Items::delete).toList();
      boolean independent =
          batch.size() <= BATCH
              && batch.stream().map(envelope -> envelope.alert().key()).distinct().count()
                  == batch.size();
      Writes.persist(
          Time.SYSTEM, () -> independent ? table.deleteEach(deletes) : table.transact(deletes));
    }
  }

  @Override
  public void passOver(Envelope envelope, String reason) {
    String key = Items.outboxKey(envelope.lane(), envelope.position());
    table
        .get(Items.OUTBOX, key)
        .ifPresent(item -> passedOver.add(item, Holds.WAITING_ALERT, reason));
    strays.add(key);
  }

  boolean persist(Write write) {
    return Writes.persist(Time.SYSTEM, () -> table.write(write));
  }

  private Optional<Silence> silence(Item item) {
    return passedOver.read(item, Holds.SILENCE, one -> one.data(Silence.class));
  }

  private Optional<Received> event(Item item) {
    return passedOver.read(item, Holds.WAITING_ALERT, Items::event);
  }

  private Optional<Envelope> envelope(Item item) {
    return strays.contains(item.sk())
        ? Optional.empty()
        : passedOver.read(item, Holds.WAITING_ALERT, Items::envelope);
  }
}
