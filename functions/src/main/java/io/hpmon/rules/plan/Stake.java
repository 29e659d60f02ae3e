package io.hpmon.rules.plan;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Review;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/**
 * What depends on a plan.
 *
 * @param uses what it was bought for first
 * @param drained nothing is in use, and no instance group has or wants instances
 * @param groupsWant an instance group wants instances from it, or may
 */
record Stake(List<Use> uses, boolean drained, boolean groupsWant) {
  static Stake of(Review review, Plan plan) {
    List<Group> groups = review.view().groupsOn(plan).toList();
    var uses = new LinkedHashSet<>(plan.targets().stream().map(Use::of).toList());
    if (!groups.isEmpty()) {
      uses.add(Use.HYPERPOD);
    }
    if (uses.isEmpty()) {
      uses.add(Use.OTHER);
    }
    boolean groupsWant =
        groups.stream().anyMatch(group -> group.wantsInstances() || group.instances() > 0)
            || (uses.contains(Use.HYPERPOD) && !review.view().allGroupsKnown());
    return new Stake(
        List.copyOf(uses),
        review.seen() && Objects.equals(plan.instancesInUse(), 0) && !groupsWant,
        groupsWant);
  }

  /** As in "instance groups and training jobs". */
  String users() {
    return Words.list(uses.stream().map(Use::users).toList());
  }
}
