package io.hpmon.poll.commit;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Store;
import io.hpmon.poll.Writes;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Stores updates in transactions. A rejected change does not block the others. */
@Internal
public final class Committer {
  public enum Result {
    /** No other run interfered. {@link #requireAllStored} tells whether every change fitted. */
    STORED,
    /** Another run has changed the scope since it was loaded. */
    SUPERSEDED,
    /** Another account may have claimed an alert about a shared plan since the claim was read. */
    CLAIM_TAKEN
  }

  private final Store store;
  private final Routing routing;
  private final Deadline deadline;
  private final Deque<List<Change>> transactions = new ArrayDeque<>();
  private final List<Change> stored = new ArrayList<>();
  private final Set<Lane> lanes = new LinkedHashSet<>();

  /** By ARN, why a resource's change was not stored. */
  private final Map<String, String> unstored = new LinkedHashMap<>();

  /** The resources whose later changes this call of {@link #commit} leaves out. */
  private final Set<String> refused = new HashSet<>();

  private ScopeState state;

  public Committer(Store store, Routing routing, ScopeState state, Deadline deadline) {
    this.store = store;
    this.routing = routing;
    this.state = state;
    this.deadline = deadline;
  }

  public ScopeState state() {
    return state;
  }

  public List<Change> stored() {
    return stored;
  }

  /** The lanes to which the stored transactions added alerts. */
  public Set<Lane> lanes() {
    return lanes;
  }

  /**
   * Stops at the first transaction that conflicts with another run.
   *
   * @param each changes the head in every transaction
   * @param last also changes the head in the last transaction, unless anything was left unstored
   * @param justLoaded the state is not from the cache, so a conflict may have another cause
   */
  public Result commit(
      List<ResourceUpdate> updates,
      UnaryOperator<ScopeHead> each,
      UnaryOperator<ScopeHead> last,
      boolean justLoaded) {
    return commitAll(new TransactionPacker(routing).pack(updates), each, last, justLoaded);
  }

  /** Stores one change that fits in a transaction. */
  public Result commit(Change change, UnaryOperator<ScopeHead> each) {
    return commitAll(List.of(List.of(change)), each, head -> head, true);
  }

  /** The ARNs of the resources that have a change which was not stored. */
  public Set<String> unstored() {
    return unstored.keySet();
  }

  private Result commitAll(
      List<List<Change>> packed,
      UnaryOperator<ScopeHead> each,
      UnaryOperator<ScopeHead> last,
      boolean justLoaded) {
    refused.clear();
    transactions.clear();
    transactions.addAll(packed);
    if (transactions.isEmpty()) {
      transactions.add(List.of());
    }
    do {
      List<Change> changes =
          transactions.remove().stream().filter(change -> !refused.contains(change.arn())).toList();
      ScopeHead head = each.apply(state.head());
      boolean complete = transactions.isEmpty() && unstored.isEmpty();
      Commit commit = commitOf(complete ? last.apply(head) : head, changes);
      try {
        if (Writes.persist(deadline.time(), () -> store.commit(commit))) {
          state = commit.applyTo(state);
          stored.addAll(changes);
          commit.envelopes().stream()
              .map(Envelope::lane)
              .filter(lane -> !lane.equals(Lane.HELD))
              .forEach(lanes::add);
        } else if (!justLoaded || store.head(head.scope()).revision() != commit.basis()) {
          return Result.SUPERSEDED;
        } else if (changes.stream().anyMatch(change -> !change.claims().isEmpty())) {
          return Result.CLAIM_TAKEN;
        } else {
          split(changes, "the table holds an item under its key that the monitor did not load");
        }
      } catch (RejectedWrite e) {
        ErrorLog.log("storing a poll of " + head.scope().id(), e);
        split(changes, ErrorLog.reason(e));
      }
    } while (!transactions.isEmpty() && !deadline.passed());
    transactions.stream()
        .flatMap(List::stream)
        .forEach(change -> unstored.putIfAbsent(change.arn(), "the poll ran out of time"));
    return Result.STORED;
  }

  /** Throws if anything was left unstored. */
  public void requireAllStored() {
    if (!unstored.isEmpty()) {
      var first = unstored.entrySet().iterator().next();
      throw new IllegalStateException(
          "could not store what was seen of %s, such as %s: %s"
              .formatted(
                  Words.count(unstored.size(), "resource"), first.getKey(), first.getValue()));
    }
  }

  /** Queues both halves of a refused transaction, to find the change that the table refuses. */
  private void split(List<Change> changes, String reason) {
    if (changes.size() > 1) {
      List<List<Change>> halves = Batches.halves(changes);
      transactions.addFirst(halves.get(1));
      transactions.addFirst(halves.get(0));
    } else {
      String arn = changes.isEmpty() ? state.scope().id() : changes.get(0).arn();
      refused.add(arn);
      unstored.putIfAbsent(arn, reason);
    }
  }

  private Commit commitOf(ScopeHead head, List<Change> changes) {
    ScopeHead before = state.head();
    boolean revised =
        !changes.isEmpty()
            || before.revision() == 0
            || head.retired() != before.retired()
            || head.retiring() != before.retiring()
            || !head.baselined().equals(before.baselined());
    return new Commit(
        before.revision(), revised ? head.revised(deadline.time().now()) : head, changes, routing);
  }
}
