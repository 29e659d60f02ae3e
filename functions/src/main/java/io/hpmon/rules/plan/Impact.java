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
import io.hpmon.model.Scope;
import io.hpmon.review.ScopeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who loses what when a block ends.
 *
 * @param laterPlans the other plans of the instance type that run past this end
 */
record Impact(
    List<Loss> losses, List<String> laterPlans, boolean allPlansKnown, boolean allGroupsKnown) {
  /**
   * What one instance group loses, and what its cluster keeps and has promised.
   *
   * @param estimated several groups share the plan's blocks, and AWS does not say which is on which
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

  /**
   * A group on the plan, with how many of its instances go with this block and how many outlast it.
   */
  private record Share(ScopeView view, Cluster cluster, Group group, int lost, int kept) {}

  /** {@code others} are the other watched accounts, which may have groups on the plan too. */
  static Impact of(ScopeView view, List<ScopeView> others, PlanBlock planBlock) {
    List<Share> shares =
        shares(Stream.concat(Stream.of(view), others.stream()).toList(), planBlock);
    var losses = new ArrayList<Loss>();
    for (Share share : shares) {
      Cluster cluster = share.cluster();
      String type =
          requireNonNullElse(
              share.group().instanceType(),
              requireNonNullElse(planBlock.block().instanceType(), ""));
      int left =
          cluster.groups().stream()
                  .filter(other -> stays(share.view(), planBlock, other, type))
                  .mapToInt(other -> other.instancesOf(type))
                  .sum()
              + shares.stream()
                  .filter(other -> other.cluster().equals(cluster))
                  .mapToInt(Share::kept)
                  .sum();
      List<Quota> quotas = Quota.enabledOn(cluster, share.view().live(Governed.class));
      boolean estimated =
          share.lost() < share.group().instances()
              && shares.stream().filter(other -> other.group().instances() > 0).count() > 1;
      losses.add(
          new Loss(
              share.view().scope(),
              cluster,
              share.group(),
              share.lost(),
              estimated,
              left,
              Quota.promised(quotas, type),
              Quota.teams(quotas, type)));
    }
    List<String> later =
        view.live(Plan.class)
            .filter(other -> outlasts(other, planBlock, planBlock.block().instanceType()))
            .map(Plan::name)
            .sorted()
            .toList();
    return new Impact(losses, later, view.listedCompletely(Kind.PLAN), view.allGroupsKnown());
  }

  /** No more than the block holds is lost, shared out by the groups' sizes. */
  private static List<Share> shares(List<ScopeView> views, PlanBlock planBlock) {
    Block block = planBlock.block();
    var whole = new ArrayList<Share>();
    for (ScopeView view : views) {
      for (Cluster cluster : view.live(Cluster.class).toList()) {
        for (Group group : cluster.groups()) {
          boolean ofItsType =
              group.instanceType() == null
                  || block.instanceType() == null
                  || group.instanceType().equals(block.instanceType());
          if (planBlock.plan().arn().equals(group.planArn()) && ofItsType) {
            whole.add(new Share(view, cluster, group, group.instances(), 0));
          }
        }
      }
    }
    int total = whole.stream().mapToInt(Share::lost).sum();
    int held = requireNonNullElse(block.instanceCount(), total);
    if (total <= held) {
      return whole;
    }
    int goingToo =
        planBlock.plan().runningBlocks(views.get(0).now()).stream()
            .filter(
                other ->
                    other.over(planBlock.end())
                        && Objects.equals(other.instanceType(), block.instanceType())
                        && !handsOver(planBlock.plan(), other))
            .mapToInt(Block::instances)
            .sum();
    int kept = Math.max(0, total - Math.max(held, goingToo));
    var shares = new ArrayList<Share>();
    int before = 0;
    for (Share share : whole) {
      int upTo = before + share.lost();
      shares.add(
          new Share(
              share.view(),
              share.cluster(),
              share.group(),
              part(held, upTo, total) - part(held, before, total),
              part(kept, upTo, total) - part(kept, before, total)));
      before = upTo;
    }
    return shares;
  }

  private static int part(int amount, int size, int total) {
    return (int) ((long) amount * size / total);
  }

  private static boolean handsOver(Plan plan, Block block) {
    return plan.stretches().stream().anyMatch(stretch -> stretch.outlasts(block));
  }

  private static boolean stays(ScopeView view, PlanBlock planBlock, Group group, String type) {
    Reading itsPlan = view.reading(group.planArn());
    return group.planArn() == null
        || (itsPlan != null
            && itsPlan.resource() instanceof Plan other
            && outlasts(other, planBlock, type));
  }

  private static boolean outlasts(Plan other, PlanBlock planBlock, @Nullable String type) {
    return !other.arn().equals(planBlock.plan().arn())
        && other.validBlocks().stream()
            .anyMatch(
                its ->
                    Objects.equals(its.instanceType(), type)
                        && its.end() != null
                        && !its.over(planBlock.end()));
  }
}
