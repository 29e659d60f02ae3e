package io.hpmon.rules.plan;

import io.hpmon.model.Plan;
import io.hpmon.review.Review;
import java.util.stream.Stream;

/**
 * Counts the instances of the groups on a plan, in every watched account. That takes a query, so
 * use this only while the plan is idle or unhealthy.
 */
record ShortGroups(Review review, Plan plan) {
  int missing() {
    return notDeleting().mapToInt(onPlan -> onPlan.group().missing()).sum();
  }

  int instances() {
    return notDeleting().mapToInt(onPlan -> onPlan.group().instances()).sum();
  }

  boolean anyOutage() {
    return notDeleting().anyMatch(PlanGroup::hasOutage);
  }

  /** A group that is being deleted raises no alert of its own, so it cannot explain the plan's. */
  private Stream<PlanGroup> notDeleting() {
    return PlanGroup.inEveryAccount(review.view(), plan).stream()
        .filter(onPlan -> !onPlan.cluster().deleting(onPlan.group()));
  }
}
