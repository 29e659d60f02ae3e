package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.model.Usage;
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

  private static final Duration DRAINING = Duration.ofHours(4);
  private static final Duration ATTACH_AHEAD = Duration.ofHours(24);
  private static final String REMOVED = "removed";

  private PlanRules() {}

  static void apply(Review review, Plan plan) {
    var alerts = new PlanAlerts(review, plan);
    if (review.goneAt != null) {
      review.keepMarks();
      if (plan.hasTimeLeft(review.goneAt)) {
        review.once(REMOVED, false, alerts::removed);
      } else {
        new BlockRules(review, plan).expiries();
      }
      return;
    }
    new BlockRules(review, plan).apply();
    boolean ahead = plan.lastEnd().filter(review.now()::isBefore).isPresent();
    if (plan.has("Failed")) {
      review.once("failed", review.firstSight && !ahead, alerts::failed);
    }
    unattached(review, plan, alerts);
    if (review.seen()) {
      idle(review, plan, alerts);
      unhealthy(review, plan, alerts);
    }
    boolean past = review.firstSight && !ahead && plan.lastEnd().isPresent();
    boolean known =
        MonitorRules.known(
            review,
            KNOWN,
            "",
            plan.status(),
            past,
            () -> review.draft(AlertType.MONITOR_UNKNOWN_STATUS));
    if (!known || !review.seen()) {
      review.keep(review.key(AlertType.PLAN_IDLE));
      review.keep(review.key(AlertType.PLAN_UNHEALTHY));
    }
  }

  private static void idle(Review review, Plan plan, PlanAlerts alerts) {
    String key = review.key(AlertType.PLAN_IDLE);
    Usage usage = Usage.of(plan, review.now()).orElse(null);
    if (usage == null) {
      if (plan.instancesInUse() == null && !plan.runningBlocks(review.now()).isEmpty()) {
        review.keep(key);
      }
      return;
    }
    if (usage.inUse() * 100L >= (long) usage.running() * review.thresholds().idleBelowPercent()) {
      return;
    }
    Instant since = review.since(key, "");
    boolean draining =
        Stretch.of(plan).stream()
            .anyMatch(
                stretch ->
                    stretch.running(review.now())
                        && !review.now().isBefore(stretch.reclaimTime().minus(DRAINING)));
    if (review.open(key) != null
        || (!draining && review.lasted(since, review.thresholds().idleAfter()))) {
      review.holds(alerts.idle(usage, since));
    }
  }

  private static void unhealthy(Review review, Plan plan, PlanAlerts alerts) {
    String key = review.key(AlertType.PLAN_UNHEALTHY);
    Plan.Health health = plan.health();
    if (!plan.active(review.now())) {
      return;
    }
    if (!review.described()) {
      review.keep(key);
    } else if (health != null && health.unhealthy() > 0) {
      Instant since = review.since(key, "");
      if (review.open(key) != null || review.lasted(since, review.thresholds().stuckAfter())) {
        review.holds(alerts.unhealthy(health, since));
      }
    }
  }

  private static void unattached(Review review, Plan plan, PlanAlerts alerts) {
    Instant start = nextStart(plan, review.now()).orElse(null);
    if (start == null || review.now().isBefore(start.minus(ATTACH_AHEAD))) {
      return;
    }
    review.keepMark("unattached");
    if (plan.targets().contains("hyperpod-cluster")
        && review.estate.scope().owns(plan.arn())
        && review.estate.allGroupsKnown()
        && !review.estate.refersTo(plan.arn())) {
      review.once("unattached", start.toString(), false, () -> alerts.unattached(start));
    }
  }

  /** When the plan next goes from having no instances to having some. */
  private static Optional<Instant> nextStart(Plan plan, Instant now) {
    if (plan.blocks().isEmpty()) {
      return Optional.ofNullable(plan.start())
          .filter(start -> start.isAfter(now) && plan.hasTimeLeft(now));
    }
    List<Stretch> stretches =
        Stretch.of(plan).stream().filter(stretch -> !stretch.last().over(now)).toList();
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
