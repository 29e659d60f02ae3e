package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What depends on a plan.
 *
 * @param uses what it was bought for first
 * @param drained nothing is in use or was lately, and no instance group has or wants instances
 * @param certain something is known to be in use or wanted
 * @param groupsWant an instance group wants instances from it, or may
 * @param groups the names of the instance groups on it
 */
record Dependents(
    List<PlanTarget> uses,
    boolean drained,
    boolean certain,
    boolean groupsWant,
    List<String> groups) {
  static Dependents of(Review review, Plan plan) {
    return of(review, plan, List.of(), 0);
  }

  /** Counting the groups of these other accounts too, and the most that was in use lately. */
  static Dependents of(Review review, Plan plan, List<ScopeView> others, int recentPeak) {
    List<Group> groups =
        Stream.concat(Stream.of(review.view()), others.stream())
            .flatMap(view -> view.groupsOn(plan))
            .toList();
    var uses = new LinkedHashSet<>(plan.targets().stream().map(PlanTarget::of).toList());
    if (!groups.isEmpty()) {
      uses.add(PlanTarget.HYPERPOD);
    }
    if (uses.isEmpty()) {
      uses.add(PlanTarget.OTHER);
    }
    boolean wanted =
        groups.stream().anyMatch(group -> group.wantsInstances() || group.instances() > 0);
    boolean groupsWant =
        wanted || (uses.contains(PlanTarget.HYPERPOD) && !review.view().allGroupsKnown());
    return new Dependents(
        List.copyOf(uses),
        review.seen() && Objects.equals(plan.instancesInUse(), 0) && !groupsWant && recentPeak == 0,
        wanted || recentPeak > 0 || requireNonNullElse(plan.instancesInUse(), 0) > 0,
        groupsWant,
        groups.stream().map(Group::name).distinct().toList());
  }

  /** As in "instance groups and training jobs". */
  String users() {
    return Words.list(uses.stream().map(PlanTarget::users).toList());
  }
}
