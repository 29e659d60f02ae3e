package io.hpmon.poll.fleet;

import io.hpmon.Internal;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.commit.Committer;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.rules.Evaluation;
import io.hpmon.support.Deadline;
import io.hpmon.triage.Triage;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Stops watching a scope and resolves its conditions, or starts watching it again. */
@Internal
public record ScopeRetirement(MonitorStore store, Routing routing, ZoneId zone, boolean triage) {
  /** False if a worker committed first. After the first transaction, workers skip the scope. */
  public boolean retire(Scope scope, Deadline deadline) {
    ScopeState state = store.load(scope);
    var policy = new Triage.Policy(store.silences(), triage);
    Evaluation evaluation = Evaluation.unwatched(state, policy, zone, deadline.time().now());
    evaluation.requireNoFailure();
    return commit(state, evaluation.updates(), true, deadline);
  }

  public boolean restore(ScopeHead head, Deadline deadline) {
    return commit(new ScopeState(head, Map.of()), List.of(), false, deadline);
  }

  private boolean commit(
      ScopeState state, List<ResourceUpdate> updates, boolean retired, Deadline deadline) {
    var committer = new Committer(store, routing, state, deadline);
    UnaryOperator<ScopeHead> each = head -> retired ? head.beingRetired() : head;
    var result = committer.commit(updates, each, head -> head.withRetired(retired), true);
    committer.requireAllStored();
    return result == Committer.Result.STORED;
  }
}
