package io.hpmon.rules.plan;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.reserved.ClusterOnPlan;
import io.hpmon.review.ScopeView;
import java.util.ArrayList;
import java.util.List;

/** An instance group that is on a plan, with its scope and its cluster. */
record PlanGroup(Scope scope, ClusterOnPlan surroundings, Group group) {
  static List<PlanGroup> in(ScopeView view, Plan plan) {
    return of(view.scope(), view.clustersOn(plan.arn()), plan);
  }

  /** Includes the other watched accounts, which takes a query. */
  static List<PlanGroup> inEveryAccount(ScopeView view, Plan plan) {
    var found = new ArrayList<>(in(view, plan));
    view.otherAccounts()
        .shares(plan.arn())
        .forEach(share -> found.addAll(of(share.scope(), share.clusters(), plan)));
    return found;
  }

  Cluster cluster() {
    return surroundings.cluster();
  }

  boolean hasOutage() {
    return surroundings.outages().contains(group.name());
  }

  private static List<PlanGroup> of(Scope scope, List<ClusterOnPlan> clusters, Plan plan) {
    return clusters.stream()
        .flatMap(
            onPlan ->
                onPlan.cluster().groups().stream()
                    .filter(group -> plan.arn().equals(group.planArn()))
                    .map(group -> new PlanGroup(scope, onPlan, group)))
        .toList();
  }
}
