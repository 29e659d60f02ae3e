package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.review.Review;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/**
 * What depends on a plan.
 *
 * @param targets the kinds of work on the plan, starting with those that it was bought for
 * @param drained nothing is in use or was recently, and no instance group has or wants instances
 * @param knownInUse instances are known to be in use, recently used, or wanted
 * @param groupsWant an instance group has or wants instances, or not every group could be read
 * @param groups the names of the instance groups on the plan
 */
record Dependents(
    List<PlanTarget> targets,
    boolean drained,
    boolean knownInUse,
    boolean groupsWant,
    List<String> groups) {
  static Dependents of(Review review, Plan plan) {
    return of(review, plan, PlanGroup.in(review.view(), plan), 0);
  }

  /** {@code recentPeak} is the highest count in use in the last 24 hours. */
  static Dependents of(Review review, Plan plan, List<PlanGroup> onPlan, int recentPeak) {
    List<Group> groups = onPlan.stream().map(PlanGroup::group).toList();
    var targets = new LinkedHashSet<>(plan.targets().stream().map(PlanTarget::of).toList());
    if (!groups.isEmpty()) {
      targets.add(PlanTarget.HYPERPOD);
    }
    if (targets.isEmpty()) {
      targets.add(PlanTarget.OTHER);
    }
    boolean wanted =
        groups.stream().anyMatch(group -> group.wantsInstances() || group.instances() > 0);
    boolean groupsWant =
        wanted || (targets.contains(PlanTarget.HYPERPOD) && !review.view().allGroupsKnown());
    return new Dependents(
        List.copyOf(targets),
        review.seen() && Objects.equals(plan.instancesInUse(), 0) && !groupsWant && recentPeak == 0,
        wanted || recentPeak > 0 || requireNonNullElse(plan.instancesInUse(), 0) > 0,
        groupsWant,
        groups.stream().map(Group::name).distinct().toList());
  }

  /** As in "instance groups and training jobs". */
  String users() {
    return Words.list(targets.stream().map(target -> target.users).toList());
  }
}
