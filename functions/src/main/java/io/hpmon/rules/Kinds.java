package io.hpmon.rules;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.Reserved;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.Workload;
import io.hpmon.review.KindRules;
import io.hpmon.review.ListedKind;
import io.hpmon.rules.capacity.CapacityKind;
import io.hpmon.rules.cluster.ClusterKind;
import io.hpmon.rules.ec2.Ec2Kind;
import io.hpmon.rules.governance.GovernanceKind;
import io.hpmon.rules.monitor.MonitorKind;
import io.hpmon.rules.plan.PlanKind;
import io.hpmon.rules.reserved.ReservedKind;
import java.util.List;
import java.util.Optional;

/** Finds the rules of a kind. The switch has no default, so the compiler demands any new kind. */
@Internal
public final class Kinds {
  private static final GovernanceKind GOVERNANCE = new GovernanceKind();
  private static final PlanKind PLANS = new PlanKind();
  private static final ClusterKind CLUSTERS = new ClusterKind();
  private static final CapacityKind RESERVATIONS = new CapacityKind();
  private static final Ec2Kind EC2_RESERVATIONS = new Ec2Kind();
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
      case EC2_RESERVATION -> EC2_RESERVATIONS;
      case SCOPE ->
          throw new IllegalArgumentException(
              "an account and Region is not a resource that AWS lists");
    };
  }

  /** See {@link ReservedKind#workloads}. */
  public static Optional<Lookup.Result<List<Workload>>> workloads(
      Reserved reserved, Lookup.Source source) {
    return of(reserved.kind()) instanceof ReservedKind<?> rules
        ? workloads(rules, reserved, source)
        : Optional.empty();
  }

  private static <R extends Reserved> Optional<Lookup.Result<List<Workload>>> workloads(
      ReservedKind<R> rules, Reserved reserved, Lookup.Source source) {
    return rules.workloads(rules.type().cast(reserved), source);
  }
}
