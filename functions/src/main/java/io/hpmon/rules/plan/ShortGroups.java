package io.hpmon.rules.plan;

import io.hpmon.model.Plan;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the instances of the groups on a plan, in every watched account. That takes a query, so
 * use this only while the plan is idle or unhealthy.
 */
record ShortGroups(Review review, Plan plan) {
  private static final Duration READ_OTHERS_EVERY = Duration.ofMinutes(5);
  private static final String MARK = "missing-elsewhere";

  /**
   * Other accounts are read when an alert is {@code aboutToFire}, when their groups were short at
   * the last poll (which a mark records), and otherwise every few minutes.
   */
  int missing(boolean aboutToFire) {
    ScopeView view = review.view();
    int here = missing(PlanGroup.in(view, plan));
    boolean read =
        aboutToFire
            || review.storedMark(MARK) != null
            || view.window().isDue(READ_OTHERS_EVERY, view.scope().id());
    int everywhere = read ? missing(PlanGroup.inEveryAccount(view, plan)) : here;
    if (everywhere > here) {
      review.setMark(MARK, "");
    }
    return everywhere;
  }

  /** Keeps the mark through a poll that cannot read the plan. */
  void keep() {
    review.keepMark(MARK);
  }

  int instances() {
    return notDeleting(PlanGroup.inEveryAccount(review.view(), plan))
        .mapToInt(onPlan -> onPlan.group().instances())
        .sum();
  }

  boolean anyOutage() {
    return notDeleting(PlanGroup.inEveryAccount(review.view(), plan))
        .anyMatch(PlanGroup::hasOutage);
  }

  private static int missing(List<PlanGroup> groups) {
    return notDeleting(groups).mapToInt(onPlan -> onPlan.group().missing()).sum();
  }

  /** A group that is being deleted raises no alert of its own, so it cannot explain the plan's. */
  private static Stream<PlanGroup> notDeleting(List<PlanGroup> groups) {
    return groups.stream().filter(onPlan -> !onPlan.cluster().deleting(onPlan.group()));
  }
}
