package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.model.reserved.ClusterOnPlan;
import io.hpmon.review.ScopeView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which instance groups lose how many instances when a block ends.
 *
 * @param laterPlans the other plans with the same instance type that run past this end
 */
record Impact(
    List<Loss> losses, List<String> laterPlans, boolean allPlansKnown, boolean allGroupsKnown) {
  /**
   * What one instance group loses.
   *
   * @param estimated several groups share the plan's blocks, and AWS does not say which is on which
   * @param left the instances of this type that the cluster keeps
   * @param promised the instances of this type that the cluster's quotas give to {@code teams}
   */
  record Loss(
      Scope scope,
      Cluster cluster,
      Group group,
      int instances,
      boolean estimated,
      int left,
      double promised,
      List<String> teams) {}

  /** How many of a group's instances end with this block, and how many are on later blocks. */
  private record Share(PlanGroup onPlan, int lost, int kept) {}

  static Impact of(ScopeView view, List<PlanGroup> groups, PlanBlock ending) {
    String type = ending.block().instanceType();
    List<PlanGroup> ofType =
        groups.stream().filter(onPlan -> mayHaveType(onPlan.group(), type)).toList();
    List<Share> shares = shares(ofType, ending, view.now());
    List<Loss> losses = shares.stream().map(share -> loss(share, shares, ending)).toList();
    List<String> later =
        view.live(Plan.class)
            .filter(
                other ->
                    !other.arn().equals(ending.plan().arn())
                        && outlast(other.validBlocks(), ending, type))
            .map(Plan::name)
            .sorted()
            .toList();
    return new Impact(losses, later, view.listedCompletely(Kind.PLAN), view.allGroupsKnown());
  }

  private static Loss loss(Share share, List<Share> shares, PlanBlock ending) {
    ClusterOnPlan onPlan = share.onPlan().surroundings();
    Cluster cluster = share.onPlan().cluster();
    Group group = share.onPlan().group();
    String blockType = requireNonNullElse(ending.block().instanceType(), "");
    String type = requireNonNullElse(group.instanceType(), blockType);
    int left = 0;
    for (Group other : cluster.groups()) {
      left += unaffected(onPlan, ending, other, type) ? other.instancesOf(type) : 0;
    }
    for (Share other : shares) {
      left += other.onPlan().cluster().arn().equals(cluster.arn()) ? other.kept() : 0;
    }
    boolean estimated =
        share.lost() < group.instances()
            && shares.stream().filter(other -> other.onPlan().group().instances() > 0).count() > 1;
    List<Quota> quotas = onPlan.quotas();
    double promised = Quota.promised(quotas, type);
    List<String> teams = Quota.teams(quotas, type);
    return new Loss(
        share.onPlan().scope(), cluster, group, share.lost(), estimated, left, promised, teams);
  }

  /**
   * The groups lose at most what the block holds, in proportion to their sizes. For example, when a
   * block of 6 ends, groups of 8 and 4 instances lose 4 and 2.
   */
  private static List<Share> shares(List<PlanGroup> groups, PlanBlock ending, Instant now) {
    int total = groups.stream().mapToInt(onPlan -> onPlan.group().instances()).sum();
    int lost = Math.min(total, requireNonNullElse(ending.block().instanceCount(), total));
    int endingByThen =
        ending.plan().runningBlocks(now).stream()
            .filter(block -> block.over(ending.end()) && !handsOver(ending.plan(), block))
            .filter(block -> Objects.equals(block.instanceType(), ending.block().instanceType()))
            .mapToInt(Block::instances)
            .sum();
    int kept = Math.max(0, total - Math.max(lost, endingByThen));
    var shares = new ArrayList<Share>();
    int from = 0;
    for (PlanGroup onPlan : groups) {
      int to = from + onPlan.group().instances();
      shares.add(new Share(onPlan, part(lost, from, to, total), part(kept, from, to, total)));
      from = to;
    }
    return shares;
  }

  /** It rounds the running totals and not each part, so that the parts add up to {@code amount}. */
  private static int part(long amount, int from, int to, int total) {
    return total == 0 ? 0 : (int) (amount * to / total - amount * from / total);
  }

  private static boolean mayHaveType(Group group, @Nullable String type) {
    return group.instanceType() == null || type == null || type.equals(group.instanceType());
  }

  private static boolean handsOver(Plan plan, Block block) {
    return plan.stretches().stream().anyMatch(stretch -> stretch.outlasts(block));
  }

  private static boolean unaffected(
      ClusterOnPlan onPlan, PlanBlock ending, Group group, String type) {
    return group.planArn() == null
        || outlast(onPlan.otherPlans().getOrDefault(group.planArn(), List.of()), ending, type);
  }

  private static boolean outlast(List<Block> blocks, PlanBlock ending, @Nullable String type) {
    return blocks.stream()
        .filter(block -> Objects.equals(block.instanceType(), type))
        .anyMatch(block -> block.end() != null && !block.over(ending.end()));
  }
}
