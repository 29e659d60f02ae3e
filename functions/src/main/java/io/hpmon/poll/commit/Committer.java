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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Stores one evaluation, a transaction at a time. A change that can never be stored costs no other.
 */
@Internal
public final class Committer {
  public enum Result {
    STORED,
    /** Another run has changed the scope since it was loaded. */
    SUPERSEDED,
    /** Another account may have claimed an alert about a shared plan since the claim was read. */
    CLAIM_TAKEN
  }

  private final Store store;
  private final Routing routing;
  private final Deadline deadline;
  private final List<Change> stored = new ArrayList<>();
  private final Set<Lane> lanes = new LinkedHashSet<>();

  /** By ARN, why a resource's change was not stored. */
  private final Map<String, String> unstored = new LinkedHashMap<>();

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

  /** The lanes in which it put something. */
  public Set<Lane> lanes() {
    return lanes;
  }

  /**
   * Stops at the first transaction that another run has overtaken.
   *
   * @param each how the head differs after every transaction
   * @param last how it differs once all is stored
   * @param justLoaded the state is fresh from the table, so a conflict need not be another run's
   */
  public Result commit(
      List<ResourceUpdate> updates,
      UnaryOperator<ScopeHead> each,
      UnaryOperator<ScopeHead> last,
      boolean justLoaded) {
    Deque<List<Change>> packs = new ArrayDeque<>(new TransactionPacker(routing).pack(updates));
    if (packs.isEmpty()) {
      packs.add(List.of());
    }
    do {
      List<Change> pack =
          packs.remove().stream().filter(change -> !unstored.containsKey(change.arn())).toList();
      ScopeHead head = each.apply(state.head());
      Commit commit = commit(packs.isEmpty() && unstored.isEmpty() ? last.apply(head) : head, pack);
      try {
        if (Writes.persist(deadline.time(), () -> store.commit(commit))) {
          state = commit.applyTo(state);
          stored.addAll(pack);
          commit.envelopes().stream()
              .map(Envelope::lane)
              .filter(lane -> !lane.equals(Lane.HELD))
              .forEach(lanes::add);
        } else if (!justLoaded || store.head(head.scope()).revision() != commit.basis()) {
          return Result.SUPERSEDED;
        } else if (pack.stream().anyMatch(change -> !change.claims().isEmpty())) {
          return Result.CLAIM_TAKEN;
        } else {
          split(pack, packs, "the table holds an item under its key that the monitor did not load");
        }
      } catch (RejectedWrite e) {
        ErrorLog.log("storing a poll of " + head.scope().id(), e);
        split(pack, packs, ErrorLog.reason(e));
      }
    } while (!packs.isEmpty() && !deadline.passed());
    packs.forEach(
        pack ->
            pack.forEach(change -> unstored.putIfAbsent(change.arn(), "the poll ran out of time")));
    return Result.STORED;
  }

  /** Throws if anything was left unstored. */
  public void requireAllStored() {
    if (!unstored.isEmpty()) {
      var first = unstored.entrySet().iterator().next();
      throw new IllegalStateException(
          "could not store what was seen of "
              + Words.count(unstored.size(), "resource")
              + ", such as "
              + first.getKey()
              + ": "
              + first.getValue());
    }
  }

  /** Halving finds the change that the table objects to. */
  private void split(List<Change> pack, Deque<List<Change>> packs, String reason) {
    if (pack.size() > 1) {
      List<List<Change>> halves = Batches.halves(pack);
      packs.addFirst(halves.get(1));
      packs.addFirst(halves.get(0));
    } else {
      unstored.put(pack.isEmpty() ? state.scope().id() : pack.get(0).arn(), reason);
    }
  }

  private Commit commit(ScopeHead head, List<Change> changes) {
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
