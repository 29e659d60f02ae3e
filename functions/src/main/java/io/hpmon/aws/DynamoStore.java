package io.hpmon.aws;

import io.hpmon.aws.Table.Condition;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Store;
import io.hpmon.poll.Writes;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/** The store, in one DynamoDB table. */
public final class DynamoStore implements Store {
  /** Below and above every sort key, all of which start with a printable ASCII character. */
  private static final String FIRST = " ";

  private static final String LAST = "\u007f";
  private static final int PAGE = 1000;
  private static final int TRANSACTION = 100;

  private final Table table;
  private final Duration historyLifetime;

  public DynamoStore(Supplier<DynamoDbClient> client, String tableName, Duration historyLifetime) {
    this.table = new Table(client, tableName);
    this.historyLifetime = historyLifetime;
  }

  @Override
  public List<ScopeHead> scopes() {
    var heads = new ArrayList<ScopeHead>();
    table.query(Items.SCOPES, FIRST, LAST, PAGE, item -> heads.add(Items.head(item)));
    return heads;
  }

  @Override
  public ScopeState load(Scope scope) {
    // The head first: if anything is committed after it is read, our own commit will fail.
    ScopeHead head =
        table.get(Items.SCOPES, scope.id()).map(Items::head).orElse(ScopeHead.unpolled(scope));
    var resources = new LinkedHashMap<String, Tracked>();
    table.query(
        Items.statePartition(scope),
        FIRST,
        LAST,
        PAGE,
        item -> {
          Tracked tracked = Items.tracked(item);
          resources.put(tracked.resource().arn(), tracked);
          return true;
        });
    return new ScopeState(head, resources);
  }

  @Override
  public Outcome commit(Commit commit) {
    Scope scope = commit.head().scope();
    Condition unrevised = Condition.counter("revision", commit.basis());
    if (commit.changes().isEmpty()) {
      return table.put(Items.of(commit.head()), unrevised);
    }
    var writes = new ArrayList<>(List.of(table.putting(Items.of(commit.head()), unrevised)));
    for (Change change : commit.changes()) {
      // A query can see half of a transaction, so each item's own version is checked as well.
      writes.add(
          change.after() == null
              ? table.deleting(Items.statePartition(scope), Items.stateKey(change.arn()))
              : table.putting(
                  Items.of(scope, change.after()), Condition.counter("version", change.version())));
      if (change.transition() != null) {
        writes.add(
            adding(Items.of(change.transition(), commit.sequence(writes.size()), historyLifetime)));
      }
    }
    commit
        .alerts()
        .forEach(
            numbered ->
                writes.add(
                    adding(Items.of(numbered.alert(), numbered.sequence(), historyLifetime))));
    commit.envelopes().forEach(envelope -> writes.add(adding(Items.of(envelope))));
    return table.transact(writes);
  }

  @Override
  public void retire(Scope scope) {
    Writes.persist(Time.SYSTEM, () -> table.flag(Items.SCOPES, scope.id(), "retired"));
  }

  @Override
  public Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil) {
    // TTL deletes days late, so the condition checks the time itself.
    var notQuiet =
        new Condition(
            "attribute_not_exists(pk) OR #until <= :now",
            Map.of("#until", "until"),
            Map.of(":now", Item.value(notice.time().toEpochMilli())));
    var writes =
        new ArrayList<>(
            List.of(
                table.putting(Items.quiet(notice, quietUntil), notQuiet),
                adding(Items.of(notice, notice.id(), historyLifetime))));
    envelopes.forEach(envelope -> writes.add(adding(Items.of(envelope))));
    return table.transact(writes);
  }

  @Override
  public Glance glance() {
    var silences = new ArrayList<Silence>();
    var anyWaiting = new AtomicBoolean();
    table.query(
        Items.OUTBOX,
        FIRST,
        LAST,
        10,
        item -> {
          anyWaiting.set(!item.text("sk").startsWith(Items.SILENCE));
          return !anyWaiting.get() && silences.add(item.data(Silence.class));
        });
    return new Glance(silences, anyWaiting.get());
  }

  @Override
  public void addSilence(Silence silence) {
    Writes.persist(Time.SYSTEM, () -> table.put(Items.of(silence), Condition.NONE));
  }

  @Override
  public boolean removeSilence(String id) {
    return Writes.persist(
        Time.SYSTEM,
        () ->
            table.delete(
                Items.OUTBOX,
                Items.SILENCE + id,
                new Condition("attribute_exists(pk)", null, null)));
  }

  @Override
  public History history(Scope scope, Instant since, Instant now) {
    var transitions = new ArrayList<Transition>();
    var alerts = new ArrayList<Alert>();
    table.query(
        Items.historyPartition(scope),
        Items.historyKey(since),
        LAST,
        PAGE,
        item ->
            item.number("expiresAt") <= now.getEpochSecond()
                || (Items.isTransition(item)
                    ? transitions.add(item.data(Transition.class))
                    : alerts.add(item.data(Alert.class))));
    return new History(transitions, alerts);
  }

  @Override
  public Optional<Lane> nextLane(@Nullable Lane after) {
    var found = new ArrayList<Lane>();
    table.query(
        Items.OUTBOX,
        after == null ? Items.SILENCE + LAST : Items.outboxKey(after, LAST),
        LAST,
        1,
        item -> !found.add(Items.envelope(item).lane()));
    return found.stream().findFirst();
  }

  @Override
  public boolean claim(Lane lane, String sender, Instant now, Instant until) {
    // The sender's own claim passes, because the SDK repeats a write whose reply was lost.
    var free =
        new Condition(
            "attribute_not_exists(pk) OR #until <= :now OR sender = :sender",
            Map.of("#until", "until"),
            Map.of(
                ":now", Item.value(now.toEpochMilli()), ":sender", AttributeValue.fromS(sender)));
    Item claim =
        Item.keyed(Items.CLAIMS, lane.id())
            .with("sender", sender)
            .with("until", until.toEpochMilli());
    return Writes.persist(Time.SYSTEM, () -> table.put(claim, free));
  }

  @Override
  public void release(Lane lane, String sender) {
    var own =
        new Condition("sender = :sender", null, Map.of(":sender", AttributeValue.fromS(sender)));
    Writes.persist(Time.SYSTEM, () -> table.delete(Items.CLAIMS, lane.id(), own));
  }

  @Override
  public List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit) {
    var envelopes = new ArrayList<Envelope>();
    String from = Items.outboxKey(lane, afterPosition == null ? "" : afterPosition + FIRST);
    table.query(
        Items.OUTBOX,
        from,
        Items.outboxKey(lane, LAST),
        Math.min(limit, PAGE),
        item -> envelopes.add(Items.envelope(item)) && envelopes.size() < limit);
    return envelopes;
  }

  /** In order and in transactions, so that a crash never leaves a firing behind its resolution. */
  @Override
  public void markSent(List<Envelope> envelopes) {
    for (List<Envelope> batch : Batches.of(envelopes, TRANSACTION)) {
      var deletes =
          batch.stream()
              .map(
                  envelope ->
                      table.deleting(
                          Items.OUTBOX, Items.outboxKey(envelope.lane(), envelope.position())))
              .toList();
      Writes.persist(Time.SYSTEM, () -> table.transact(deletes));
    }
  }

  private TransactWriteItem adding(Item item) {
    return table.putting(item, Condition.NONE);
  }
}
