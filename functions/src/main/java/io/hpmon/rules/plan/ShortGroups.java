package io.hpmon.rules.plan;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * What the instance groups on a plan lack, in every watched account. Other accounts are costly to
 * read, so a mark notes whether they lacked any. Ask only while the plan is idle or unhealthy.
 */
final class ShortGroups {
  private static final Duration READ_OTHERS_EVERY = Duration.ofMinutes(5);
  private static final String MARK = "missing-elsewhere";

  private final Review review;
  private final Plan plan;

  ShortGroups(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
  }

  /**
   * Other accounts are read if an alert is {@code aboutToFire}, while they lack instances, and
   * otherwise every few minutes.
   */
  int missing(boolean aboutToFire) {
    ScopeView view = review.view();
    boolean read =
        aboutToFire
            || review.storedMark(MARK) != null
            || view.window().isDue(READ_OTHERS_EVERY, view.scope().id());
    int elsewhere = read ? view.otherAccountViews().mapToInt(this::missingIn).sum() : 0;
    if (elsewhere > 0) {
      review.setMark(MARK, "");
    }
    return missingIn(view) + elsewhere;
  }

  /** For a poll that cannot read the plan. */
  void keep() {
    review.keepMark(MARK);
  }

  /** How many instances the groups have. It always reads the other accounts. */
  int instances() {
    return everyAccount()
        .flatMap(view -> view.live(Cluster.class))
        .flatMap(this::onPlan)
        .mapToInt(Group::instances)
        .sum();
  }

  boolean anyOutage() {
    return everyAccount()
        .anyMatch(
            view ->
                view.live(Cluster.class)
                    .anyMatch(
                        cluster ->
                            onPlan(cluster).anyMatch(group -> view.hasOutage(cluster, group))));
  }

  private Stream<ScopeView> everyAccount() {
    return Stream.concat(Stream.of(review.view()), review.view().otherAccountViews());
  }

  private int missingIn(ScopeView view) {
    return view.live(Cluster.class).flatMap(this::onPlan).mapToInt(Group::missing).sum();
  }

  /** No alert reports what a group lacks while it is being deleted, so that explains nothing. */
  private Stream<Group> onPlan(Cluster cluster) {
    return cluster.groups().stream()
        .filter(group -> plan.arn().equals(group.planArn()) && !cluster.deleting(group));
  }
}
