package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.ScopeView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What depends on a plan.
 *
 * @param uses what it was bought for first
 * @param drained nothing is in use, and no instance group has or wants instances
 * @param certain something is known to be in use or wanted
 * @param groupsWant an instance group wants instances from it, or may
 */
record Stake(List<Use> uses, boolean drained, boolean certain, boolean groupsWant) {
  static Stake of(Review review, Plan plan) {
    return of(review, plan, List.of());
  }

  /** Counting the groups of these other accounts too. */
  static Stake of(Review review, Plan plan, List<ScopeView> others) {
    List<Group> groups =
        Stream.concat(Stream.of(review.view()), others.stream())
            .flatMap(view -> view.groupsOn(plan))
            .toList();
    var uses = new LinkedHashSet<>(plan.targets().stream().map(Use::of).toList());
    if (!groups.isEmpty()) {
      uses.add(Use.HYPERPOD);
    }
    if (uses.isEmpty()) {
      uses.add(Use.OTHER);
    }
    boolean wanted =
        groups.stream().anyMatch(group -> group.wantsInstances() || group.instances() > 0);
    boolean groupsWant = wanted || (uses.contains(Use.HYPERPOD) && !review.view().allGroupsKnown());
    return new Stake(
        List.copyOf(uses),
        review.seen() && Objects.equals(plan.instancesInUse(), 0) && !groupsWant,
        wanted || requireNonNullElse(plan.instancesInUse(), 0) > 0,
        groupsWant);
  }

  /** As in "instance groups and training jobs". */
  String users() {
    return Words.list(uses.stream().map(Use::users).toList());
  }
}
