package io.hpmon.poll.commit;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The commits of one poll, and what they have stored so far. */
@Internal
public final class PollCommits {
  private final MonitorStore store;
  private final Routing routing;
  private final Deadline deadline;
  private final List<Alert> alerts = new ArrayList<>();
  private final Set<Lane> lanes = new LinkedHashSet<>();
  private final List<Committer> finished = new ArrayList<>();

  /** The ARNs of the plans whose end has changed. */
  private final Set<String> movedEnds = new LinkedHashSet<>();

  private int transitions;

  /** {@code state} is the scope's after the transactions that were stored. */
  public record Done(Committer.Result result, ScopeState state) {}

  public PollCommits(MonitorStore store, Routing routing, Deadline deadline) {
    this.store = store;
    this.routing = routing;
    this.deadline = deadline;
  }

  public List<Alert> alerts() {
    return alerts;
  }

  /** The lanes to which alerts were added. */
  public Set<Lane> lanes() {
    return lanes;
  }

  public int transitions() {
    return transitions;
  }

  /** Counts a notice that was stored outside these commits. */
  public void add(Alert notice) {
    alerts.add(notice);
    lanes.addAll(routing.lanes(notice));
  }

  public Done run(ScopeState state, Function<Committer, Committer.Result> commits) {
    var committer = new Committer(store, routing, state, deadline);
    Committer.Result result = commits.apply(committer);
    lanes.addAll(committer.lanes());
    for (Change change : committer.stored()) {
      alerts.addAll(change.alerts());
      transitions += change.transition() == null ? 0 : 1;
      if (movesTheEnd(change, state.resources().get(change.arn()))) {
        movedEnds.add(change.arn());
      }
    }
    if (result == Committer.Result.STORED) {
      finished.add(committer);
    }
    return new Done(result, committer.state());
  }

  /** A failure costs no alert, and the upkeep of the table makes up for it. */
  public void renewLedgerPages(Scope scope) {
    for (String arn : movedEnds) {
      try {
        store.renewPages(scope, arn, deadline);
      } catch (RuntimeException e) {
        ErrorLog.log("renewing the ledger's pages of " + arn, e);
      }
    }
  }

  /** Throws if anything was left unstored. */
  public void requireAllStored() {
    finished.forEach(Committer::requireAllStored);
  }

  private static boolean movesTheEnd(Change change, @Nullable Tracked before) {
    return change.page() != null
        && before != null
        && before.resource() instanceof Reserved reserved
        && !reserved.terms().end().equals(change.page().terms().end());
  }
}
