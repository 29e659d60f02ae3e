package io.hpmon.poll.fleet;

import static io.hpmon.poll.commit.Committer.Result.STORED;

import io.hpmon.Internal;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.commit.Committer;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.Evaluation;
import io.hpmon.support.Deadline;
import io.hpmon.triage.Triage;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Stops watching a scope and resolves its conditions, or starts watching it again. */
@Internal
public record ScopeRetirement(MonitorStore store, Routing routing, ZoneId zone, boolean triage) {
  /** False if a worker committed first. After the first transaction, workers skip the scope. */
  public boolean retire(Scope scope, Deadline deadline) {
    ScopeState state = store.load(scope);
    var policy = new Triage.Policy(store.silences(), triage);
    Evaluation evaluation = Evaluation.unwatched(state, policy, zone, deadline.time().now());
    evaluation.requireNoFailure();
    var committer = new Committer(store, routing, state, deadline);
    boolean stored =
        committer.commit(evaluation.updates(), ScopeHead::beingRetired, head -> head, true)
                == STORED
            && PlanSharePublisher.withdrawAll(committer) == STORED
            && setRetired(committer, true);
    committer.requireAllStored();
    return stored;
  }

  public boolean restore(ScopeHead head, Deadline deadline) {
    var committer = new Committer(store, routing, new ScopeState(head, Map.of()), deadline);
    boolean stored = setRetired(committer, false);
    committer.requireAllStored();
    return stored;
  }

  /**
   * A scope with a change that was not stored stays as it is, so that the next poll tries again.
   */
  private static boolean setRetired(Committer committer, boolean retired) {
    return committer.commit(List.of(), head -> head, head -> head.withRetired(retired), true)
        == STORED;
  }
}
