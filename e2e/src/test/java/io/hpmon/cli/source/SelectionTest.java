package io.hpmon.cli.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.PlanCosts;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The stack's own scope has only a fault of the monitor. Two other accounts each have a cluster
 * named prod.
 */
class SelectionTest extends Harness {
  private static final Scope FIRST = new Scope("222233334444", "us-west-2");
  private static final Scope SECOND = new Scope("333344445555", "us-west-2");

  private Observation observe(String cluster) {
    environment.put("IDLE_AFTER", "soon");
    for (String offset : List.of("0", "1h")) {
      pollAt(offset);
      for (Scope scope : List.of(FIRST, SECOND)) {
        var member = new FakeAccount(scope);
        member.cluster("prod").group("gpu", 16, member.plan("plan-" + scope.account(), "0", "90d"));
        monitor(store, unused -> member).work(scope, "worker", deadline()).requireSuccess();
      }
    }
    List<ScopeState> states = store.watched(HOME).stream().map(store::load).toList();
    return new Observation(
            "test", time.now(), ZoneOffset.UTC, states, List.of(), List.of(), List::of)
        .only(new Selection(null, cluster, null));
  }

  @Test
  void aNameSelectsEveryClusterThatHasIt() {
    assertThat(observe("prod").ledger().get().plans()).hasSize(2);
  }

  @Test
  void anArnSelectsOneClusterAndAFaultOfTheWholeStackStillShows() {
    Observation part = observe("arn:aws:sagemaker:us-west-2:222233334444:cluster/prod");
    assertThat(part.ledger().get().plans()).extracting(PlanCosts::scope).containsExactly(FIRST);
    assertThat(part.states()).extracting(ScopeState::scope).containsExactly(HOME, FIRST);
    assertThat(part.openFindings())
        .extracting(Finding::type)
        .contains(AlertType.MONITOR_MISCONFIGURED);
  }
}
