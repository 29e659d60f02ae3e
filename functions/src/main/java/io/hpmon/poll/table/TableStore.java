package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.model.health.UnreadableItem.Content;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Writes;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The store, in one table. An item that cannot be read is passed over, and kept for reporting. */
@Internal
public class TableStore extends TableOutbox {
  /** The attributes by which an item that is in the way is known to be still the same. */
  private static final List<String> TELLING =
      List.of("format", "version", "revision", "polledAt", "data");

  private final Duration historyLifetime;

  public TableStore(Table table, Duration historyLifetime) {
    super(table);
    this.historyLifetime = historyLifetime;
  }

  @Override
  public List<ScopeHead> scopes() {
    var heads = new ArrayList<ScopeHead>();
    table
        .query(TableFormat.SCOPES, TableFormat.FIRST, TableFormat.LAST, PAGE)
        .forEach(
            item -> skipped.read(item, Content.SCOPE, TableFormat::head).ifPresent(heads::add));
    return heads;
  }

  @Override
  public ScopeHead head(Scope scope) {
    return table
        .get(TableFormat.SCOPES, scope.id())
        .flatMap(item -> skipped.read(item, Content.SCOPE, TableFormat::head))
        .orElse(ScopeHead.unpolled(scope));
  }

  @Override
  public ScopeState load(Scope scope) {
    // The head first: if anything is committed after it is read, our own commit will fail.
    ScopeHead head = head(scope);
    var resources = new LinkedHashMap<String, Tracked>();
    for (Item item :
        table.query(TableFormat.statePartition(scope), TableFormat.FIRST, TableFormat.LAST, PAGE)) {
      skipped
          .read(item, Content.STATE, TableFormat::tracked)
          .ifPresent(tracked -> resources.put(tracked.resource().arn(), tracked));
    }
    return new ScopeState(head, resources);
  }

  @Override
  public Outcome commit(Commit commit) {
    Scope scope = commit.head().scope();
    Write head = Write.put(TableFormat.of(commit.head()), headAt(commit.basis()));
    if (commit.changes().isEmpty()) {
      return table.write(head);
    }
    var writes = new ArrayList<>(List.of(head));
    for (Change change : commit.changes()) {
      // A query can see half of a transaction, so each item's own version is checked as well.
      WriteCondition unchanged = WriteCondition.counter("version", change.version());
      writes.add(
          change.after() == null
              ? Write.delete(
                  TableFormat.statePartition(scope), TableFormat.stateKey(change.arn()), unchanged)
              : Write.put(TableFormat.of(scope, change.after()), unchanged));
      change
          .events()
          .forEach(
              id ->
                  writes.add(
                      Write.delete(
                          TableFormat.OUTBOX, TableFormat.EVENT + id, WriteCondition.NONE)));
      if (change.page() != null) {
        writes.add(Write.put(TableFormat.of(change.page(), historyLifetime)));
      }
      if (change.transition() != null) {
        writes.add(
            Write.put(
                TableFormat.of(
                    change.transition(), commit.sequence(writes.size()), historyLifetime)));
      }
    }
    // A transaction may write an item only once.
    var claims = new LinkedHashMap<String, NotificationClaim>();
    commit
        .changes()
        .forEach(change -> change.claims().forEach(claim -> claims.put(claim.sharedAs(), claim)));
    claims
        .values()
        .forEach(
            claim ->
                writes.add(
                    Write.put(
                        TableFormat.of(claim),
                        WriteCondition.notAbove("version", claim.version() - 1))));
    commit
        .alerts()
        .forEach(
            numbered ->
                writes.add(
                    Write.put(
                        TableFormat.of(numbered.alert(), numbered.sequence(), historyLifetime))));
    commit.envelopes().forEach(envelope -> writes.add(Write.put(TableFormat.of(envelope))));
    return table.transact(writes);
  }

  @Override
  public void retire(Scope scope) {
    rewriteHead(scope, head -> head.withRetired(true));
  }

  /** A later version may write a head without revising it, which a cached state would not show. */
  private static WriteCondition headAt(long revision) {
    return new WriteCondition.All(
        List.of(
            WriteCondition.counter("revision", revision),
            WriteCondition.notAbove("format", Item.FORMAT)));
  }

  private void rewriteHead(Scope scope, UnaryOperator<ScopeHead> change) {
    ScopeHead head = head(scope);
    while (head.revision() > 0
        && !persist(Write.put(TableFormat.of(change.apply(head)), headAt(head.revision())))) {
      head = head(scope);
    }
  }

  @Override
  public Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil) {
    return post(List.of(quiet(notice.key(), notice.time(), quietUntil)), notice, envelopes);
  }

  @Override
  public Outcome receive(PendingEvent event, String key, Instant quietUntil) {
    return table.transact(
        List.of(quiet(key, event.at(), quietUntil), Write.put(TableFormat.of(event))));
  }

  @Override
  public List<Envelope> held(int limit) {
    Set<String> covered = covered(table.get(TableFormat.HELD, TableFormat.COVERED));
    return waiting(Lane.HELD, null, limit + covered.size()).stream()
        .filter(envelope -> !covered.contains(TableFormat.hash(envelope)))
        .limit(limit)
        .toList();
  }

  @Override
  public void dropCovered() {
    drop(covered(table.get(TableFormat.HELD, TableFormat.COVERED)));
  }

  private void drop(Set<String> covered) {
    if (!covered.isEmpty()) {
      markSent(
          waiting(Lane.HELD, null, Integer.MAX_VALUE).stream()
              .filter(envelope -> covered.contains(TableFormat.hash(envelope)))
              .toList());
    }
  }

  private Set<String> covered(Optional<Item> last) {
    return new HashSet<>(
        last.flatMap(
                item ->
                    skipped.read(
                        item, Content.HISTORY, one -> one.data(TableFormat.Covered.class).hashes()))
            .orElse(List.of()));
  }

  /** Too many to delete in the digest's transaction, so that names them, and they go afterwards. */
  @Override
  public Outcome postDigest(
      Alert digest, List<Envelope> envelopes, Instant quietUntil, List<Envelope> covered) {
    Optional<Item> last = table.get(TableFormat.HELD, TableFormat.COVERED);
    drop(covered(last));
    // Another digest may have taken some since they were read, or may before this one is stored.
    if (!covered.isEmpty()
        && !waiting(Lane.HELD, null, Integer.MAX_VALUE).stream()
            .map(Envelope::position)
            .collect(Collectors.toSet())
            .containsAll(covered.stream().map(Envelope::position).toList())) {
      return Outcome.BUSY;
    }
    var stillLast =
        new WriteCondition.Is(
            "digest", last.map(item -> item.attributes().get("digest")).orElse(null));
    Outcome outcome =
        post(
            List.of(
                quiet(digest.key(), digest.time(), quietUntil),
                Write.put(TableFormat.covering(digest, covered), stillLast)),
            digest,
            envelopes);
    return outcome == Outcome.SUPERSEDED
            && !stillLast.holds(
                table
                    .get(TableFormat.HELD, TableFormat.COVERED)
                    .map(Item::attributes)
                    .orElse(Map.of()))
        ? Outcome.BUSY
        : outcome;
  }

  @Override
  public NotificationClaim notificationClaim(String sharedAs) {
    Optional<Item> item = table.get(TableFormat.claimPartition(sharedAs), "-");
    return new NotificationClaim(
        sharedAs,
        item.flatMap(
                one -> skipped.read(one, Content.HISTORY, any -> any.data(NotifyingScope.class)))
            .orElse(null),
        item.map(one -> one.number("version")).orElse(0L));
  }

  /** TTL deletes days late, so the condition checks the time itself. */
  private static Write quiet(String key, Instant now, Instant until) {
    return Write.put(TableFormat.quiet(key, until), new WriteCondition.NotAfter("until", now));
  }

  @Override
  public History history(Scope scope, Instant since, Instant now) {
    var transitions = new ArrayList<Transition>();
    var alerts = new ArrayList<Alert>();
    for (Item item :
        table.query(
            TableFormat.historyPartition(scope),
            TableFormat.historyKey(since),
            TableFormat.LAST,
            PAGE)) {
      if (TableFormat.expired(item, now)) {
        continue;
      }
      if (TableFormat.isTransition(item)) {
        skipped
            .read(item, Content.HISTORY, one -> one.data(Transition.class))
            .ifPresent(transitions::add);
      } else {
        skipped.read(item, Content.HISTORY, one -> one.data(Alert.class)).ifPresent(alerts::add);
      }
    }
    return new History(transitions, alerts);
  }

  @Override
  public List<LedgerPage> pages(Instant now, IntConsumer progress) {
    var pages = new ArrayList<LedgerPage>();
    for (Item item : table.query(TableFormat.LEDGER, TableFormat.FIRST, TableFormat.LAST, PAGE)) {
      if (!TableFormat.expired(item, now)) {
        skipped
            .read(item, Content.HISTORY, one -> one.data(LedgerPage.class))
            .ifPresent(pages::add);
        progress.accept(pages.size());
      }
    }
    return pages;
  }

  @Override
  public Optional<Instant> lastDigest() {
    return table
        .get(TableFormat.HELD, TableFormat.COVERED)
        .map(item -> Instant.ofEpochMilli(item.number("at")));
  }

  @Override
  public void save(LookupStatus status) {
    persist(Write.put(TableFormat.of(status)));
  }

  @Override
  public List<LookupStatus> lookups() {
    return all(TableFormat.LOOKUPS, LookupStatus.class);
  }

  @Override
  public RouteStore routeStore() {
    return new TableRouteStore(this);
  }

  /** The records of a partition that holds one kind. */
  <T> List<T> all(String partition, Class<T> type) {
    var records = new ArrayList<T>();
    table
        .query(partition, TableFormat.FIRST, TableFormat.LAST, PAGE)
        .forEach(
            item ->
                skipped.read(item, Content.HISTORY, one -> one.data(type)).ifPresent(records::add));
    return records;
  }

  @Override
  public List<UnreadableItem> unreadableItems() {
    return skipped.unreported();
  }

  @Override
  public boolean setAside(UnreadableItem unreadable, Alert notice, List<Envelope> envelopes) {
    Item item = skipped.item(unreadable);
    // The copy is also the record that the item has been reported.
    Write copy = Write.put(TableFormat.copy(item, unreadable.digest()), WriteCondition.ABSENT);
    boolean first = Writes.persist(Time.SYSTEM, () -> post(List.of(copy), notice, envelopes));
    if (unreadable.content() == Content.STATE
        && !head(TableFormat.scopeOfState(item)).baselined().isEmpty()) {
      // Whichever poll next reads the resource must not take its past for news.
      rewriteHead(TableFormat.scopeOfState(item), ScopeHead::unbaselined);
    }
    if (unreadable.keyIsNeeded()) {
      var unchanged =
          new ArrayList<WriteCondition>(List.of(new WriteCondition.Is("pk", item.pk())));
      TELLING.forEach(
          name -> unchanged.add(new WriteCondition.Is(name, item.attributes().get(name))));
      persist(
          new Write(
              item.pk(),
              item.sk(),
              replacement(unreadable, item, notice.time()),
              new WriteCondition.All(unchanged)));
    }
    skipped.reported(unreadable);
    return first;
  }

  /** Revisions order the outbox, so a new head starts above any that polls can have counted to. */
  private static @Nullable Item replacement(UnreadableItem unreadable, Item item, Instant now) {
    return unreadable.content() == Content.SCOPE
            && unreadable.sk().matches("\\d{12}/" + Scope.REGION)
        ? TableFormat.of(
            new ScopeHead(
                Scope.parse(unreadable.sk()),
                Math.max(item.number("revision") + 1, now.toEpochMilli() / 100),
                null,
                Set.of(),
                false))
        : null;
  }

  private Outcome post(List<Write> with, Alert notice, List<Envelope> envelopes) {
    var writes = new ArrayList<>(with);
    writes.add(Write.put(TableFormat.of(notice, notice.id(), historyLifetime)));
    envelopes.forEach(envelope -> writes.add(Write.put(TableFormat.of(envelope))));
    return table.transact(writes);
  }
}
