package io.hpmon.rules.plan;

import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.review.OtherAccounts;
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
final class PlanRules {
  /** Plans and blocks have the same statuses. */
  static final Set<String> KNOWN = Set.of("Pending", "Scheduled", "Active", "Expired", "Failed");

  private static final Duration ATTACH_AHEAD = Duration.ofHours(24);

  private static final Duration LOOK_ELSEWHERE_EVERY = Duration.ofMinutes(30);
  private static final String ATTACHED_ELSEWHERE = "attached-elsewhere";

  private final Review review;
  private final Plan plan;
  private final Instant now;

  PlanRules(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
    this.now = review.now();
  }

  void apply() {
    Instant goneAt = review.goneAt();
    if (goneAt != null) {
      review.keepMarks();
      if (plan.hasTimeLeft(goneAt)) {
        review.noticeOnce("removed", false, new PlanRemoved(plan, Dependents.of(review, plan)));
        new BlockRules(review, plan).whileInUse();
      } else {
        new BlockRules(review, plan).expiries();
      }
      return;
    }
    new BlockRules(review, plan).apply();
    boolean ahead = plan.lastEnd().filter(now::isBefore).isPresent();
    review.keepMark("failed");
    if (plan.has("Failed")) {
      review.noticeOnce("failed", review.firstSight() && !ahead, new PlanFailed(plan));
    }
    new MoneyRules(review, plan).apply();
    unattached();

    String status = plan.status();
    if (status != null && !KNOWN.contains(status)) {
      UnknownStatus.of(plan, "", status)
          .report(review, review.firstSight() && !ahead && plan.lastEnd().isPresent());
    }
    new UseRules(review, plan).apply(status != null && KNOWN.contains(status));
  }

  private void unattached() {
    Instant start = nextStart().orElse(null);
    if (start == null || now.isBefore(start.minus(ATTACH_AHEAD))) {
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
      review.noticeOnce(
          "unattached",
          start.toString(),
          false,
          new PlanUnattached(
              plan,
              start,
              view.otherAccounts().any(),
              view.groupsOn(plan).map(Group::name).toList()));
    }
  }

  private boolean mayBeAttachedElsewhere() {
    OtherAccounts otherAccounts = review.view().otherAccounts();
    if (!otherAccounts.any()) {
      return false;
    }
    // At first sight the other accounts may not have been polled yet.
    if (review.firstSight()) {
      return true;
    }
    String period = String.valueOf(now.getEpochSecond() / LOOK_ELSEWHERE_EVERY.toSeconds());
    boolean attached =
        period.equals(review.storedMark(ATTACHED_ELSEWHERE))
            || review
                .view()
                .otherAccountViews()
                .flatMap(other -> other.groupsOn(plan))
                .anyMatch(Group::wantsInstances);
    if (attached) {
      review.setMark(ATTACHED_ELSEWHERE, period);
    }
    return attached;
  }

  /** When the plan next goes from having no instances to having some. */
  private Optional<Instant> nextStart() {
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
