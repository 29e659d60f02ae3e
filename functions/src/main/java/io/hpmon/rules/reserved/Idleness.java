package io.hpmon.rules.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Accelerator;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Reserved;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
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
 * Too few of the running instances have been in use, for too long.
 *
 * @param lasted how long they have been idle, as of this poll
 * @param lastDay it is too late to move work onto them
 */
@Internal
public record Idleness(
    Reserved reserved,
    Usage usage,
    BigDecimal belowPercent,
    Instant since,
    Duration lasted,
    boolean lastDay) {
  /** People empty a plan on purpose this long before its reclaim time. */
  static final Duration DRAINING = Duration.ofHours(4);

  /** The meter's running total of idle cost when the idle period began. */
  private static final String COST_MARK = "idle-cost";

  /** {@code trusted} is false for a count that may be from before use fell. */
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
    if (!idle(usage.inUse(), usage.running(), below)) {
      if (!trusted && review.open(key) != null) {
        review.keepCondition(key);
      }
      return Optional.empty();
    }
    Instant since = review.timerStart(key, "");
    boolean draining =
        reserved.stretches().stream()
            .anyMatch(
                stretch ->
                    stretch.running(now) && !now.isBefore(stretch.reclaimTime().minus(DRAINING)));
    return review.open(key) != null
            || (!draining && review.hasLasted(since, review.thresholds().idleAfter()))
        ? Optional.of(
            new Idleness(
                reserved,
                usage,
                below,
                since,
                Duration.between(since, now),
                reserved.validBlocks().stream()
                    .allMatch(block -> block.over(now.plus(Duration.ofHours(24))))))
        : Optional.empty();
  }

  public static boolean idle(long inUse, int running, BigDecimal belowPercent) {
    return BigDecimal.valueOf(inUse * 100)
            .compareTo(belowPercent.multiply(BigDecimal.valueOf(running)))
        < 0;
  }

  /** Counts what an idle period costs. Call it once its timer has been started, kept or dropped. */
  public static void followCost(Review review, String key, Reserved reserved) {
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

  /** For the idle period's resolution. */
  public static void sayCost(Review review, Reserved reserved, Draft draft) {
    cost(review, reserved)
        .ifPresent(
            cost ->
                draft
                    .say(
                        "Its idle instances cost "
                            + Words.money(cost, reserved.terms().currency())
                            + " in the time that was counted.")
                    .detail("idleCost", cost));
  }

  public Stake stake() {
    return new Stake(Stake.Scale.HALVING, usage.idle(), usage.running(), null);
  }

  public Set<TriageHint> hints() {
    return lastDay ? Set.of(TriageHint.LAST_DAY) : Set.of();
  }

  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofUse(usage.inUse(), lasted);
  }

  public Draft writeText(Draft draft) {
    String named = Words.capitalized(reserved.named());
    BigDecimal cost = usage.idleCostPerHour();
    String burn = cost == null ? "" : Words.money(cost, reserved.terms().currency()) + " an hour";
    List<Block> running = reserved.runningBlocks(draft.now());
    Accelerator chip = running.get(0).accelerator();
    boolean countable =
        chip.perInstance() > 0
            && running.stream().allMatch(block -> block.accelerator().equals(chip));
    return draft
        .title(
            named
                + " has "
                + usage.idle()
                + " of "
                + Words.count(usage.running(), "instance")
                + " idle"
                + (cost == null ? "" : ": " + burn))
        .say(
            named
                + " has been under "
                + belowPercent.toPlainString()
                + "% in use since "
                + draft.when(since)
                + ".")
        .say(
            "Idle now: "
                + Words.count(usage.idle(), "instance")
                + (countable
                    ? " (" + usage.idle() * chip.perInstance() + " " + chip.plural() + ")"
                    : "")
                + (!reserved.prepaid()
                    ? "."
                    : cost == null
                        ? ", paid for in advance."
                        : ", paid for in advance at " + burn + "."))
        .detail("idleInstances", usage.idle())
        .detail("idleCostPerHour", cost == null ? null : Fields.number(cost.doubleValue()))
        .detail("currency", reserved.terms().currency());
  }

  private static Optional<BigDecimal> idleCost(Review review, BillingTerms terms) {
    return Optional.ofNullable(Metering.upToDate(review, terms)).map(UsageMeter::idleCost);
  }
}
