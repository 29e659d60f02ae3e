package io.hpmon.rules.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Accelerator;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Reserved;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import io.hpmon.review.TriageHint;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Too few of the running instances have been in use, for too long. Spares count as in use, since
 * nobody can put work on them.
 *
 * @param lasted how long they have been idle, as of this poll
 * @param lastDay they all end within 24 hours, which is too soon to move work onto them
 */
@Internal
public record Idleness(
    Reserved reserved,
    Usage usage,
    BigDecimal belowPercent,
    Instant since,
    Duration lasted,
    boolean lastDay) {
  /** In this period before the reclaim time, people are expected to empty a plan on purpose. */
  static final Duration DRAINING = Duration.ofHours(4);

  /** The meter's running total of idle cost when the idle period began. */
  private static final String COST_MARK = "idle-cost";

  /**
   * Empty unless the idle alert holds. {@code trusted} is false if the count in use may be out of
   * date; such a count does not end an open alert.
   */
  public static Optional<Idleness> of(
      Review review, String key, Reserved reserved, boolean trusted) {
    Instant now = review.now();
    Usage usage = reserved.usage(now).orElse(null);
    if (usage == null) {
      if (reserved.instancesInUse() == null && !reserved.runningBlocks(now).isEmpty()) {
        review.keepCondition(key);
      }
      return Optional.empty();
    }
    BigDecimal below = review.thresholds().idleBelow();
    if (!isIdle(usage.inUse() + reserved.spareInstances(now), usage.running(), below)) {
      if (!trusted && review.open(key) != null) {
        review.keepCondition(key);
      }
      return Optional.empty();
    }
    Instant since = review.startOrContinueTimer(key, "");
    boolean draining =
        reserved.stretches().stream()
            .filter(stretch -> stretch.running(now))
            .anyMatch(stretch -> !now.isBefore(stretch.reclaimTime().minus(DRAINING)));
    if (review.open(key) == null
        && (draining || !review.hasLasted(since, review.thresholds().idleAfter()))) {
      return Optional.empty();
    }
    Instant tomorrow = now.plus(Duration.ofHours(24));
    boolean lastDay = reserved.validBlocks().stream().allMatch(block -> block.over(tomorrow));
    Duration lasted = Duration.between(since, now);
    return Optional.of(new Idleness(reserved, usage, below, since, lasted, lastDay));
  }

  public static boolean isIdle(long inUse, long running, BigDecimal belowPercent) {
    return BigDecimal.valueOf(inUse * 100)
            .compareTo(belowPercent.multiply(BigDecimal.valueOf(running)))
        < 0;
  }

  /**
   * Records the meter's idle cost at the start of an idle period. Call it after this poll has
   * started, kept or dropped the idle timer.
   */
  public static void trackCost(Review review, String key, Reserved reserved) {
    if (review.timerRuns(key)) {
      review.keepMark(COST_MARK);
      if (review.storedMark(COST_MARK) == null) {
        idleCost(review, reserved.terms())
            .ifPresent(total -> review.setMark(COST_MARK, total.toPlainString()));
      }
    }
  }

  /** What the idle period has cost so far, if the plan has a price. */
  public static Optional<BigDecimal> cost(Review review, Reserved reserved) {
    BillingTerms terms = reserved.terms();
    String before = review.storedMark(COST_MARK);
    return before == null || terms.rates().isEmpty()
        ? Optional.empty()
        : idleCost(review, terms)
            .map(total -> total.subtract(new BigDecimal(before)).setScale(2, RoundingMode.HALF_UP));
  }

  /** Adds the idle period's cost to the alert that resolves it. */
  public static void sayCost(Review review, Reserved reserved, Draft draft) {
    BigDecimal cost = cost(review, reserved).orElse(null);
    if (cost != null) {
      String amount = Words.money(cost, reserved.terms().currency());
      draft.say(
          "Its idle instances cost " + amount + " during the time that the monitor measured.");
      draft.detail("idleCost", cost);
    }
  }

  public Set<TriageHint> hints() {
    return lastDay ? Set.of(TriageHint.LAST_DAY) : Set.of();
  }

  public Draft writeText(Draft draft) {
    String named = Words.capitalized(reserved.named());
    BigDecimal cost = usage.idleCostPerHour();
    String hourly = cost == null ? "" : Words.money(cost, reserved.terms().currency()) + " an hour";
    List<Block> running = reserved.runningBlocks(draft.now());
    Accelerator chip = running.get(0).accelerator();
    boolean countable =
        chip.perInstance() > 0
            && running.stream().allMatch(block -> block.accelerator().equals(chip));
    String chips =
        countable ? " (" + usage.idle() * chip.perInstance() + " " + chip.plural() + ")" : "";
    String prepaid = ", paid for in advance" + (cost == null ? "" : " at " + hourly);
    String share = usage.idle() + " of " + Words.count(usage.running(), "instance");
    String idleNow = Words.count(usage.idle(), "instance") + chips;
    return draft
        .title(named + " has " + share + " idle" + (cost == null ? "" : ": " + hourly))
        .say(
            "%s has been under %s%% in use since %s."
                .formatted(named, belowPercent.toPlainString(), draft.when(since)))
        .say("Idle now: " + idleNow + (reserved.prepaid() ? prepaid : "") + ".")
        .detail("idleInstances", usage.idle())
        .detail("idleCostPerHour", cost == null ? null : Fields.number(cost.doubleValue()))
        .detail("currency", reserved.terms().currency());
  }

  private static Optional<BigDecimal> idleCost(Review review, BillingTerms terms) {
    return Optional.ofNullable(Metering.upToDate(review, terms)).map(UsageMeter::idleCost);
  }
}
