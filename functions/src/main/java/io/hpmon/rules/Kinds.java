package io.hpmon.rules;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.review.KindRules;
import io.hpmon.review.ListedKind;
import io.hpmon.rules.capacity.CapacityKind;
import io.hpmon.rules.cluster.ClusterKind;
import io.hpmon.rules.governance.GovernanceKind;
import io.hpmon.rules.monitor.MonitorKind;
import io.hpmon.rules.plan.PlanKind;

/** Finds the rules of a kind. The switch has no default, so the compiler demands any new kind. */
@Internal
public final class Kinds {
  private static final GovernanceKind GOVERNANCE = new GovernanceKind();
  private static final PlanKind PLANS = new PlanKind();
  private static final ClusterKind CLUSTERS = new ClusterKind();
  private static final CapacityKind RESERVATIONS = new CapacityKind();
  private static final MonitorKind MONITOR = new MonitorKind();

  private Kinds() {}

  public static KindRules<?> of(Kind kind) {
    return kind == Kind.SCOPE ? MONITOR : listedRules(kind);
  }

  public static ListedKind<?> listedRules(Kind kind) {
    return switch (kind) {
      case SCHEDULER_CONFIG, COMPUTE_QUOTA -> GOVERNANCE;
      case PLAN -> PLANS;
      case CLUSTER -> CLUSTERS;
      case RESERVATION -> RESERVATIONS;
      case SCOPE -> throw new IllegalArgumentException("scopes are not listed");
    };
  }
}
