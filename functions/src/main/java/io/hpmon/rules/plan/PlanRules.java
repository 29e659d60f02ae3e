package io.hpmon.rules.plan;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.review.UnknownStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules for a training plan as a whole. */
record PlanRules(Review review, Plan plan) {
  /** Plans and blocks have the same statuses. */
  static final Set<String> KNOWN_STATUSES =
      Set.of("Pending", "Scheduled", "Active", "Expired", "Failed");

  private static final Duration ATTACH_AHEAD = Duration.ofHours(24);

  void apply() {
    var blockRules = new BlockRules(review, plan);
    Instant goneAt = review.goneAt();
    if (goneAt != null) {
      review.keepMarks();
      if (plan.hasTimeLeft(goneAt)) {
        review.noticeOnce("removed", false, new PlanRemoved(plan, Dependents.of(review, plan)));
        blockRules.applyToRemovedPlan();
      } else {
        blockRules.expiries();
      }
      return;
    }
    blockRules.apply();
    boolean endsLater = plan.lastEnd().filter(review.now()::isBefore).isPresent();
    review.keepMark("failed");
    if (plan.has("Failed")) {
      review.noticeOnce("failed", review.firstSight() && !endsLater, new PlanFailed(plan));
    }
    new MoneyRules(review, plan).apply();
    unattached();

    String status = plan.status();
    if (status != null && !KNOWN_STATUSES.contains(status)) {
      UnknownStatus.of(plan, "", status)
          .report(review, review.firstSight() && !endsLater && plan.lastEnd().isPresent());
    }
    new UseRules(review, plan).apply(status != null && KNOWN_STATUSES.contains(status));
  }

  private void unattached() {
    Instant start = nextStart(review.now()).orElse(null);
    if (start == null || review.now().isBefore(start.minus(ATTACH_AHEAD))) {
      return;
    }
    review.keepMark("unattached");
    ScopeView view = review.view();
    if (plan.targets().indexOf("hyperpod-cluster") == 0
        && view.scope().owns(plan.arn())
        && view.allGroupsKnown()
        && view.groupsOn(plan).noneMatch(Group::wantsInstances)
        && !start.toString().equals(review.storedMark("unattached"))
        && !mayBeAttachedElsewhere()) {
      List<String> emptyGroups = view.groupsOn(plan).map(Group::name).toList();
      var fact = new PlanUnattached(plan, start, view.otherAccounts().any(), emptyGroups);
      review.noticeOnce("unattached", start.toString(), false, fact);
    }
  }

  private boolean mayBeAttachedElsewhere() {
    ScopeView view = review.view();
    if (!view.otherAccounts().any()) {
      return false;
    }
    // In this account's first poll, the other accounts may not have been polled yet.
    if (review.firstSight()
        || (review.seen()
            && review.before() != null
            && !view.otherAccounts().sharesAreComplete(plan.arn()))) {
      return true;
    }
    return PlanGroup.inEveryAccount(view, plan).stream()
        .anyMatch(onPlan -> onPlan.group().wantsInstances());
  }

  /** When the plan next goes from having no instances to having some. */
  private Optional<Instant> nextStart(Instant now) {
    if (plan.blocks().isEmpty()) {
      return Optional.ofNullable(plan.start())
          .filter(start -> start.isAfter(now) && plan.hasTimeLeft(now));
    }
    List<Stretch> stretches =
        plan.stretches().stream().filter(stretch -> !stretch.last().over(now)).toList();
    return stretches.stream()
        .map(Stretch::start)
        .filter(now::isBefore)
        .filter(
            start ->
                stretches.stream()
                    .noneMatch(
                        other -> other.start().isBefore(start) && !other.end().isBefore(start)))
        .min(Comparator.naturalOrder());
  }
}
