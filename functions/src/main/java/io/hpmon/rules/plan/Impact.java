package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Reading;
import io.hpmon.rules.engine.ScopeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who loses what when a block ends.
 *
 * @param laterPlans the other plans of the instance type that run past this end
 */
record Impact(
    List<Loss> losses, List<String> laterPlans, boolean allPlansKnown, boolean allGroupsKnown) {
  /** What one instance group loses, and what its cluster keeps and has promised. */
  record Loss(
      Cluster cluster, Group group, int instances, int left, double promised, List<String> teams) {}

  static Impact of(ScopeView view, Plan plan, Block block) {
    var losses = new ArrayList<Loss>();
    for (Cluster cluster : view.live(Cluster.class).toList()) {
      for (Group group : cluster.groups()) {
        if (plan.arn().equals(group.planArn())) {
          losses.add(loss(view, new PlanBlock(plan, block), cluster, group));
        }
      }
    }
    List<String> later =
        view.live(Plan.class)
            .filter(other -> outlasts(other, new PlanBlock(plan, block), block.instanceType()))
            .map(Plan::name)
            .sorted()
            .toList();
    return new Impact(losses, later, view.listedCompletely(Kind.PLAN), view.allGroupsKnown());
  }

  private static Loss loss(ScopeView view, PlanBlock at, Cluster cluster, Group group) {
    String type =
        requireNonNullElse(group.instanceType(), requireNonNullElse(at.block().instanceType(), ""));
    int left =
        cluster.groups().stream()
            .filter(other -> stays(view, at, other, type))
            .mapToInt(other -> other.instancesOf(type))
            .sum();
    List<Quota> quotas = Quota.enabledOn(cluster, view.live(Governed.class));
    return new Loss(
        cluster,
        group,
        requireNonNullElse(group.currentCount(), 0),
        left,
        Quota.promised(quotas, type),
        Quota.teams(quotas, type));
  }

  private static boolean stays(ScopeView view, PlanBlock at, Group group, String type) {
    Reading itsPlan = view.reading(group.planArn());
    return group.planArn() == null
        || (itsPlan != null
            && !(itsPlan instanceof Reading.Gone)
            && itsPlan.resource() instanceof Plan other
            && outlasts(other, at, type));
  }

  private static boolean outlasts(Plan other, PlanBlock at, @Nullable String type) {
    return !other.arn().equals(at.plan().arn())
        && other.validBlocks().stream()
            .anyMatch(
                its ->
                    Objects.equals(its.instanceType(), type)
                        && its.end() != null
                        && !its.over(at.end()));
  }
}
