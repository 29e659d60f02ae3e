package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.model.Usage;
import io.hpmon.review.Review;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Idleness;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The rules for a plan's instances that do no work: {@code plan.idle} and {@code plan.unhealthy}.
 */
final class UseRules {
  /**
   * AWS updates a plan's counts later than its groups' counts. So a cause, such as a short group,
   * still explains the plan's counts for this long after it has ended.
   */
  private static final Duration COUNT_LAG = Duration.ofMinutes(30);

  private static final String LASTS = "lasts";
  private static final String OVER = "over";
  private static final List<TriageHint> CAUSES =
      List.of(TriageHint.GROUPS_SHORT, TriageHint.SPARE_LEFT);

  private final Review review;
  private final Plan plan;
  private final ShortGroups groups;
  private final String idleKey;
  private final String unhealthyKey;

  UseRules(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
    this.groups = new ShortGroups(review, plan);
    this.idleKey = review.key(AlertType.PLAN_IDLE);
    this.unhealthyKey = review.key(AlertType.PLAN_UNHEALTHY);
  }

  void apply(boolean knownStatus) {
    if (review.seen()) {
      idle();
      unhealthy();
    }
    if (!knownStatus || !review.seen()) {
      keep(idleKey);
      keep(unhealthyKey);
    }
    Idleness.trackCost(review, idleKey, plan);
  }

  /** Only Describe can end the alert, because a listing may show a count from before use fell. */
  private void idle() {
    Idleness idleness = Idleness.of(review, idleKey, plan, review.described()).orElse(null);
    Usage usage = plan.usage(review.now()).orElse(null);
    BigDecimal below = review.thresholds().idleBelow();
    int spare = plan.spareInstances(review.now());
    if (usage == null || !Idleness.isIdle(usage.inUse() + spare, usage.running(), below)) {
      if (review.timerRuns(idleKey)) {
        keep(idleKey);
      }
      return;
    }
    OpenCondition open = review.open(idleKey);
    int missing = Math.min(usage.idle() - spare, groups.missing(idleness != null && open == null));
    boolean groupsShort = !Idleness.isIdle(usage.inUse() + spare + missing, usage.running(), below);
    var hints = EnumSet.noneOf(TriageHint.class);
    trackCause(idleKey, TriageHint.GROUPS_SHORT, groupsShort, hints);
    if (idleness != null) {
      hints.addAll(idleness.hints());
      BigDecimal pageAt = review.thresholds().idleCostPage();
      BigDecimal cost = pageAt.signum() > 0 ? Idleness.cost(review, plan).orElse(null) : null;
      boolean costly =
          (open != null && open.finding().severity() == Severity.CRITICAL)
              || (cost != null
                  && cost.compareTo(pageAt) >= 0
                  && !groups.anyOutage()
                  && !countLags(usage, hints));
      review.conditionHolds(
          new PlanIdle(plan, Dependents.of(review, plan), idleness, missing, hints, costly, cost));
    }
  }

  /** The groups have just got their instances back, and the plan's count does not show it yet. */
  private boolean countLags(Usage usage, Set<TriageHint> hints) {
    return hints.contains(TriageHint.GROUPS_SHORT)
        && !Idleness.isIdle(groups.instances(), usage.running(), review.thresholds().idleBelow());
  }

  private void unhealthy() {
    Plan.Health health = plan.health();
    if (!plan.active(review.now())) {
      return;
    } else if (!review.described()) {
      keep(unhealthyKey);
      return;
    } else if (health == null || health.unhealthy() == 0) {
      return;
    }
    Instant since = review.startOrContinueTimer(unhealthyKey, "");
    boolean open = review.open(unhealthyKey) != null;
    boolean holds = open || review.hasLasted(since, review.thresholds().stuckAfter());
    int total = instanceCount();
    boolean groupsShort = groups.missing(holds && !open) * 2L >= health.unhealthy();
    boolean spareLeft =
        requireNonNullElse(health.spare(), 0) > 0 && health.unhealthy() * 10L < total;
    var hints = EnumSet.noneOf(TriageHint.class);
    trackCause(unhealthyKey, TriageHint.GROUPS_SHORT, groupsShort, hints);
    trackCause(unhealthyKey, TriageHint.SPARE_LEFT, spareLeft, hints);
    if (holds) {
      addClusterHints(health, hints);
      review.conditionHolds(new PlanUnhealthy(plan, health, total, since, hints));
    }
  }

  /** An update or a node repair in a cluster that uses the plan may explain unhealthy instances. */
  private void addClusterHints(Plan.Health health, Set<TriageHint> hints) {
    List<PlanGroup> onPlan = PlanGroup.in(review.view(), plan);
    if (onPlan.stream()
        .anyMatch(each -> each.cluster().inProgress() || each.group().inProgress())) {
      hints.add(TriageHint.IN_PROGRESS);
    }
    long underRepair =
        onPlan.stream()
            .map(each -> each.cluster().arn())
            .distinct()
            .mapToLong(arn -> review.view().events().underRepair(arn, review.now()))
            .sum();
    if (underRepair >= health.unhealthy()) {
      hints.add(TriageHint.AFTER_REPAIR);
    }
  }

  /** A plan can be {@code Active} outside the times of all its blocks, hence the fallbacks. */
  private int instanceCount() {
    int running = plan.runningInstances(review.now());
    return running > 0
        ? running
        : plan.validBlocks().stream()
            .mapToInt(Block::instances)
            .max()
            .orElse(requireNonNullElse(plan.instanceCount(), 0));
  }

  /** Adds {@code cause} to {@code hints} while it {@code lasts}, and for a while after. */
  private void trackCause(String key, TriageHint cause, boolean lasts, Set<TriageHint> hints) {
    String timer = timer(key, cause);
    if (lasts) {
      review.startOrContinueTimer(timer, LASTS);
      hints.add(cause);
    } else if (review.timer(timer) != null
        && !review.hasLasted(review.startOrContinueTimer(timer, OVER), COUNT_LAG)) {
      hints.add(cause);
    }
  }

  private void keep(String key) {
    review.keepCondition(key);
    CAUSES.forEach(cause -> review.keepCondition(timer(key, cause)));
    groups.keep();
  }

  private static String timer(String key, TriageHint cause) {
    return cause + "|" + key;
  }
}
