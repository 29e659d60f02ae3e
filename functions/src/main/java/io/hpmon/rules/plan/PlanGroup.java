package io.hpmon.rules.plan;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.review.ScopeView;
import java.util.ArrayList;
import java.util.List;

/** An instance group that is on a plan, with its cluster and the view of its account. */
record PlanGroup(ScopeView view, Cluster cluster, Group group) {
  static List<PlanGroup> in(ScopeView view, Plan plan) {
    var found = new ArrayList<PlanGroup>();
    for (Cluster cluster : view.live(Cluster.class).toList()) {
      cluster.groups().stream()
          .filter(group -> plan.arn().equals(group.planArn()))
          .forEach(group -> found.add(new PlanGroup(view, cluster, group)));
    }
    return found;
  }

  /** Includes the other watched accounts, whose state takes many table reads to load. */
  static List<PlanGroup> inEveryAccount(ScopeView view, Plan plan) {
    var found = new ArrayList<>(in(view, plan));
    view.otherAccountViews().forEach(other -> found.addAll(in(other, plan)));
    return found;
  }
}
