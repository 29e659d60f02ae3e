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
   * AWS's counts for a plan lag behind its groups', so a cause explains them a little longer than
   * it lasts.
   */
  private static final Duration OUTLASTS_ITS_CAUSE = Duration.ofMinutes(30);

  private static final String LASTS = "lasts";
  private static final String OVER = "over";
  private static final List<TriageHint> CAUSES =
      List.of(TriageHint.GROUPS_SHORT, TriageHint.SPARE_LEFT);

  private final Review review;
  private final Plan plan;
  private final ShortGroups groups;
  private final String idle;
  private final String unhealthy;

  UseRules(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
    this.groups = new ShortGroups(review, plan);
    this.idle = review.key(AlertType.PLAN_IDLE);
    this.unhealthy = review.key(AlertType.PLAN_UNHEALTHY);
  }

  void apply(boolean knownStatus) {
    if (review.seen()) {
      idle();
      unhealthy();
    }
    if (!knownStatus || !review.seen()) {
      keep(idle);
      keep(unhealthy);
    }
    Idleness.followCost(review, idle, plan);
  }

  /** A listing alone may be showing a count from before the plan fell idle. */
  private void idle() {
    Idleness idleness = Idleness.of(review, idle, plan, review.described()).orElse(null);
    Usage usage = plan.usage(review.now()).orElse(null);
    BigDecimal below = review.thresholds().idleBelow();
    if (usage == null || !Idleness.idle(usage.inUse(), usage.running(), below)) {
      if (review.timerRuns(idle)) {
        keep(idle);
      }
      return;
    }
    OpenCondition open = review.open(idle);
    int missing = Math.min(usage.idle(), groups.missing(idleness != null && open == null));
    var hints = EnumSet.noneOf(TriageHint.class);
    cause(
        idle,
        TriageHint.GROUPS_SHORT,
        !Idleness.idle(usage.inUse() + missing, usage.running(), below),
        hints);
    if (idleness != null) {
      hints.addAll(idleness.hints());
      BigDecimal cost =
          review.thresholds().idleCostPage().signum() > 0
              ? Idleness.cost(review, plan).orElse(null)
              : null;
      boolean costly =
          (open != null && open.finding().severity() == Severity.CRITICAL)
              || (cost != null
                  && cost.compareTo(review.thresholds().idleCostPage()) >= 0
                  && !groups.anyOutage()
                  && !countLags(usage, hints));
      review.conditionHolds(
          new PlanIdle(plan, Dependents.of(review, plan), idleness, missing, hints, costly, cost));
    }
  }

  /** The groups have just got their instances back, and the plan's count does not show it yet. */
  private boolean countLags(Usage usage, Set<TriageHint> hints) {
    return hints.contains(TriageHint.GROUPS_SHORT)
        && !Idleness.idle(groups.instances(), usage.running(), review.thresholds().idleBelow());
  }

  private void unhealthy() {
    Plan.Health health = plan.health();
    if (!plan.active(review.now())) {
      return;
    } else if (!review.described()) {
      keep(unhealthy);
      return;
    } else if (health == null || health.unhealthy() == 0) {
      return;
    }
    Instant since = review.timerStart(unhealthy, "");
    boolean open = review.open(unhealthy) != null;
    boolean holds = open || review.hasLasted(since, review.thresholds().stuckAfter());
    int total = size();
    var hints = EnumSet.noneOf(TriageHint.class);
    cause(
        unhealthy,
        TriageHint.GROUPS_SHORT,
        groups.missing(holds && !open) * 2L >= health.unhealthy(),
        hints);
    cause(
        unhealthy,
        TriageHint.SPARE_LEFT,
        requireNonNullElse(health.spare(), 0) > 0 && health.unhealthy() * 10L < total,
        hints);
    if (holds) {
      hints.addAll(PlanUnhealthy.routine(review.view(), plan, health));
      review.conditionHolds(new PlanUnhealthy(plan, health, total, since, hints));
    }
  }

  /** A plan can be {@code Active} while none of its blocks runs by the clock. */
  private int size() {
    int running = plan.runningInstances(review.now());
    return running > 0
        ? running
        : plan.validBlocks().stream()
            .mapToInt(Block::instances)
            .max()
            .orElse(requireNonNullElse(plan.instanceCount(), 0));
  }

  /** Adds {@code cause} to {@code hints} while it {@code lasts}, and for a while after. */
  private void cause(String key, TriageHint cause, boolean lasts, Set<TriageHint> hints) {
    String timer = timer(key, cause);
    if (lasts) {
      review.timerStart(timer, LASTS);
      hints.add(cause);
    } else if (review.timer(timer) != null
        && !review.hasLasted(review.timerStart(timer, OVER), OUTLASTS_ITS_CAUSE)) {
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
