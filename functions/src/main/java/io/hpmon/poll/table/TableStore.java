package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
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
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Writes;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The store, in one table. An item that cannot be read is skipped, and reported later. */
@Internal
public class TableStore extends TableOutbox {
  /** An unreadable item is replaced only if these attributes are still as they were read. */
  private static final List<String> COMPARED_ATTRIBUTES =
      List.of("pk", "format", "version", "revision", "polledAt", "data");

  private final Duration historyLifetime;
  private final TableHeldAlerts heldAlerts = new TableHeldAlerts(this);
  private final TableLedger ledger;

  public TableStore(Table table, Duration historyLifetime) {
    super(table);
    this.historyLifetime = historyLifetime;
    this.ledger = new TableLedger(this, historyLifetime);
  }

  @Override
  public List<ScopeHead> scopes() {
    return readAll(TableFormat.SCOPES, Content.SCOPE, TableFormat::head);
  }

  @Override
  public ScopeHead head(Scope scope) {
    return table
        .get(TableFormat.SCOPES, scope.id())
        .flatMap(item -> unreadable.read(item, Content.SCOPE, TableFormat::head))
        .orElse(ScopeHead.unpolled(scope));
  }

  @Override
  public ScopeState load(Scope scope) {
    // Read the head first, so that a commit that happens during this load makes ours fail.
    ScopeHead head = head(scope);
    var resources = new LinkedHashMap<String, Tracked>();
    readAll(TableFormat.statePartition(scope), Content.STATE, TableFormat::tracked)
        .forEach(tracked -> resources.put(tracked.resource().arn(), tracked));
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
    // By key, because a transaction may write an item only once.
    var claims = new LinkedHashMap<String, NotificationClaim>();
    var nodes = new LinkedHashMap<Integer, NodeFaults>();
    for (Change change : commit.changes()) {
      // A query can see half of a transaction, so each item's own version is checked as well.
      WriteCondition unchanged = WriteCondition.counter("version", change.version());
      writes.add(
          change.after() == null
              ? Write.delete(
                  TableFormat.statePartition(scope), TableFormat.stateKey(change.arn()), unchanged)
              : Write.put(TableFormat.of(scope, change.after()), unchanged));
      for (String id : change.events()) {
        writes.add(Write.delete(TableFormat.OUTBOX, TableFormat.EVENT + id));
      }
      if (change.page() != null) {
        writes.add(Write.put(TableFormat.of(change.page(), historyLifetime)));
      }
      if (change.transition() != null) {
        String sequence = commit.sequence(writes.size());
        writes.add(Write.put(TableFormat.of(change.transition(), sequence, historyLifetime)));
      }
      change.claims().forEach(claim -> claims.put(claim.sharedAs(), claim));
      change.nodes().forEach(node -> nodes.put(node.slot(), node));
      change.shares().forEach(share -> writes.add(TableFormat.write(share)));
    }
    nodes.values().forEach(node -> writes.add(Write.put(TableFormat.of(scope, node))));
    for (NotificationClaim claim : claims.values()) {
      WriteCondition notTaken = WriteCondition.notAbove("version", claim.version() - 1);
      writes.add(Write.put(TableFormat.of(claim), notTaken));
    }
    for (Commit.Numbered numbered : commit.alerts()) {
      writes.add(Write.put(TableFormat.of(numbered.alert(), numbered.sequence(), historyLifetime)));
    }
    commit.envelopes().forEach(envelope -> writes.add(Write.put(TableFormat.of(envelope))));
    return table.transact(writes);
  }

  @Override
  public void retire(Scope scope) {
    rewriteHead(scope, head -> head.withRetired(true));
  }

  /** Checks the format too, because a later release may change it and keep the revision. */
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
  public List<NodeFaults> nodeFaults(Scope scope) {
    return readAll(
        TableFormat.nodesPartition(scope), Content.HISTORY, item -> item.data(NodeFaults.class));
  }

  @Override
  public List<Envelope> held(int limit) {
    return heldAlerts.uncovered(limit);
  }

  @Override
  public @Nullable String dropCovered() {
    return heldAlerts.dropCovered();
  }

  @Override
  public boolean dropHeld(Deadline deadline) {
    return heldAlerts.dropAll(deadline);
  }

  @Override
  public Outcome postDigest(
      Alert digest,
      List<Envelope> envelopes,
      Instant quietUntil,
      List<Envelope> covered,
      @Nullable String lastDigestId) {
    Write quiet = quiet(digest.key(), digest.time(), quietUntil);
    return heldAlerts.cover(
        digest,
        covered,
        lastDigestId,
        covering -> post(List.of(quiet, covering), digest, envelopes));
  }

  @Override
  public List<PlanShare> shares(String arn) {
    return readAll(
        TableFormat.sharesPartition(arn), Content.HISTORY, item -> item.data(PlanShare.class));
  }

  @Override
  public ScopeState load(Scope scope, String arn) {
    ScopeHead head = head(scope);
    return new ScopeState(
        head,
        table
            .get(TableFormat.statePartition(scope), TableFormat.stateKey(arn))
            .flatMap(item -> unreadable.read(item, Content.STATE, TableFormat::tracked))
            .map(tracked -> Map.of(arn, tracked))
            .orElse(Map.of()));
  }

  @Override
  public NotificationClaim notificationClaim(String sharedAs) {
    Item item = table.get(TableFormat.claimPartition(sharedAs), "-").orElse(null);
    if (item == null) {
      return new NotificationClaim(sharedAs, null, 0);
    }
    Optional<NotifyingScope> holder = unreadable.data(item, Content.HISTORY, NotifyingScope.class);
    return new NotificationClaim(sharedAs, holder.orElse(null), item.number("version"));
  }

  /** Refuses a repeat of the key. TTL can delete days late, so the condition checks the time. */
  private static Write quiet(String key, Instant now, Instant until) {
    return Write.put(TableFormat.quiet(key, until), new WriteCondition.NotAfter("until", now));
  }

  @Override
  public History history(Scope scope, Instant since, Instant now) {
    var transitions = new ArrayList<Transition>();
    var alerts = new ArrayList<Alert>();
    String from = TableFormat.historyKey(since);
    for (Item item : query(TableFormat.historyPartition(scope), from, TableFormat.LAST)) {
      if (TableFormat.expired(item, now)) {
        continue;
      }
      if (TableFormat.isTransition(item)) {
        unreadable.data(item, Content.HISTORY, Transition.class).ifPresent(transitions::add);
      } else {
        unreadable.data(item, Content.HISTORY, Alert.class).ifPresent(alerts::add);
      }
    }
    return new History(transitions, alerts);
  }

  @Override
  public List<LedgerPage> pages(Instant now, IntConsumer progress) {
    return ledger.pages(now, progress);
  }

  @Override
  public void renewPages(Scope scope, String arn, Deadline deadline) {
    ledger.renew(TableFormat.ledgerKey(scope, arn), deadline);
  }

  @Override
  public boolean renewPages(Deadline deadline) {
    return ledger.renew(TableFormat.FIRST, deadline);
  }

  @Override
  public Optional<Instant> lastDigest() {
    return heldAlerts.lastDigest();
  }

  @Override
  public void save(LookupStatus status) {
    persist(Write.put(TableFormat.of(status)));
  }

  @Override
  public List<LookupStatus> lookups() {
    return readAll(TableFormat.LOOKUPS, Content.HISTORY, item -> item.data(LookupStatus.class));
  }

  @Override
  public RouteStore routeStore() {
    return new TableRouteStore(this);
  }

  @Override
  public List<UnreadableItem> unreadableItems() {
    return unreadable.unreported();
  }

  @Override
  public boolean setAside(UnreadableItem report, Alert notice, List<Envelope> envelopes) {
    Item item = unreadable.item(report);
    // The copy is also the record that the item has been reported.
    Write copy = Write.put(TableFormat.copy(item, report.digest()), WriteCondition.ABSENT);
    boolean firstReport = Writes.persist(Time.SYSTEM, () -> post(List.of(copy), notice, envelopes));
    if (report.content() == Content.STATE
        && !head(TableFormat.scopeOfState(item)).baselined().isEmpty()) {
      // The next poll must take a new baseline, or it would alert on the resource's past.
      rewriteHead(TableFormat.scopeOfState(item), ScopeHead::unbaselined);
    }
    if (report.keyIsNeeded()) {
      List<WriteCondition> unchanged =
          COMPARED_ATTRIBUTES.stream()
              .<WriteCondition>map(name -> new WriteCondition.Is(name, item.attributes().get(name)))
              .toList();
      Item replacement = report.content() == Content.SCOPE ? newHead(item, notice.time()) : null;
      persist(new Write(item.pk(), item.sk(), replacement, new WriteCondition.All(unchanged)));
    }
    unreadable.reported(report);
    return firstReport;
  }

  /** Null if the item's key is not a scope's id. */
  private static @Nullable Item newHead(Item item, Instant now) {
    // Revisions order the outbox, so start above any revision that polls can have reached.
    long revision = Math.max(item.number("revision") + 1, now.toEpochMilli() / 100);
    return item.sk().matches("\\d{12}/" + Scope.REGION)
        ? TableFormat.of(new ScopeHead(Scope.parse(item.sk()), revision, null, Set.of(), false))
        : null;
  }

  private Outcome post(List<Write> otherWrites, Alert notice, List<Envelope> envelopes) {
    var writes = new ArrayList<>(otherWrites);
    writes.add(Write.put(TableFormat.of(notice, notice.id(), historyLifetime)));
    envelopes.forEach(envelope -> writes.add(Write.put(TableFormat.of(envelope))));
    return table.transact(writes);
  }
}
