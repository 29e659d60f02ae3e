package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Thresholds;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Review;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code cluster.outage} rule, for one group of a cluster that was just described. */
final class OutageRule {
  private static final String MARK_PREFIX = "previous-count|";
  private static final Duration WAIT_DURING_UPDATE = Duration.ofHours(1);

  private final Review review;
  private final Cluster cluster;
  private final Group group;
  private final @Nullable Group before;
  private final @Nullable Reading planReading;
  private final @Nullable Plan plan;
  private final String key;

  OutageRule(Review review, Cluster cluster, Group group, @Nullable Group before) {
    this.review = review;
    this.cluster = cluster;
    this.group = group;
    this.before = before;
    this.planReading = review.view().reading(group.planArn());
    this.plan = planReading != null && planReading.resource() instanceof Plan found ? found : null;
    this.key = key(AlertType.CLUSTER_OUTAGE);
  }

  static String mark(String group) {
    return MARK_PREFIX + group;
  }

  /** Keeps every group's previous count: an outage needs it even while its group is not listed. */
  static void keepCounts(Review review) {
    review.keepMarks(MARK_PREFIX);
  }

  /** An open outage continues while the loss is at least half of the share that starts one. */
  static boolean continues(Thresholds thresholds, int previous, int count) {
    return reachesPercent(2L * (previous - count), previous, thresholds.outagePercent());
  }

  static boolean softwareUpdating(Cluster cluster, Group group) {
    return cluster.has("SystemUpdating") || "SystemUpdating".equals(group.status());
  }

  /** Returns whether the group has an open outage, or a loss that will become one if it lasts. */
  boolean apply() {
    if (group.currentCount() == null) {
      review.keepMark(mark(group.name()));
      review.keepCondition(key);
    } else {
      checkLoss(storedCount());
    }
    return review.holdsOrKeeps(key) || review.timerRuns(key);
  }

  private void checkLoss(PreviousCount stored) {
    Instant blockEnd = lastBlockEnd();
    boolean blockEnded = blockEnd.isAfter(stored.reclaimedUntil());
    boolean reclaimed = reclaiming() || blockEnded;
    // A plan that this poll could not read may have been extended past its stored end.
    boolean planUnknown =
        group.planArn() != null
            && !"Expired".equals(group.planStatus())
            && (planReading == null
                ? group.planStatus() == null && !review.view().listedCompletely(Kind.PLAN)
                : planReading instanceof Reading.Unknown && reclaimed);
    boolean moved =
        stored.moving()
            || (before != null
                && !(Objects.equals(before.planArn(), group.planArn())
                    && Objects.equals(before.instanceType(), group.instanceType())));
    int previous = stored.next(group, moved || (reclaimed && !planUnknown));
    Instant reclaimedUntil = blockEnded && !planUnknown ? blockEnd : stored.reclaimedUntil();
    boolean moving = moved && (group.inProgress() || cluster.has("Updating"));
    review.setMark(mark(group.name()), new PreviousCount(previous, reclaimedUntil, moving).text());

    boolean open = review.open(key) != null;
    if (!(open ? continues(review.thresholds(), previous, group.instances()) : begins(previous))) {
      return;
    }
    Instant since = review.startOrContinueTimer(key, "");
    if (planUnknown) {
      review.keepCondition(key);
    } else if (open || review.hasLasted(since, waitFor(previous - group.instances()))) {
      review.conditionHolds(new GroupOutage(review.view(), cluster, group, previous, since));
    }
  }

  private boolean begins(int previous) {
    int lost = previous - group.instances();
    return reachesPercent(lost, previous, review.thresholds().outagePercent())
        && (lost >= 2 || (group.controller() && group.instances() == 0))
        && group.spot() == null
        && !cluster.deleting(group)
        && !cluster.has("Failed");
  }

  private static boolean reachesPercent(long lost, int previous, BigDecimal percent) {
    return lost > 0
        && percent.signum() > 0
        && BigDecimal.valueOf(lost * 100).compareTo(percent.multiply(BigDecimal.valueOf(previous)))
            >= 0;
  }

  /** Without a rolling update policy, AWS updates the whole group at once. */
  private Duration waitFor(int lost) {
    Duration usual = review.thresholds().outageAfter();
    return softwareUpdating(cluster, group) && lost <= requireNonNullElse(group.updateBatch(), lost)
        ? Collections.max(List.of(usual, WAIT_DURING_UPDATE))
        : usual;
  }

  /** Whether the group's plan is taking instances back, or has none to give. */
  private boolean reclaiming() {
    if (group.planArn() == null) {
      return false;
    } else if (plan == null || "Expired".equals(group.planStatus())) {
      return group.planStatus() != null && !"Active".equals(group.planStatus());
    } else if (plan.stretches().isEmpty()) {
      return !plan.has("Active");
    }
    Instant now = review.now();
    List<Block> running = plan.runningBlocks(now);
    return running.isEmpty()
        || running.stream()
            .anyMatch(block -> !now.isBefore(plan.reclaimTime(block, requireNonNull(block.end()))));
  }

  private Instant lastBlockEnd() {
    return Stream.ofNullable(plan)
        .flatMap(found -> found.validBlocks().stream())
        .filter(block -> block.over(review.now()))
        .flatMap(block -> Stream.ofNullable(block.end()))
        .max(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }

  /**
   * Earlier releases stored no previous count. It is then estimated from the group's last count,
   * and from its count in an open {@code cluster.degraded} condition.
   */
  private PreviousCount storedCount() {
    String text = review.storedMark(mark(group.name()));
    if (text != null) {
      return PreviousCount.parse(text);
    }
    int count = before == null ? 0 : before.instances();
    OpenCondition shortage = review.open(key(AlertType.CLUSTER_DEGRADED));
    Stake stake = shortage == null || shortage.stakes() == null ? null : shortage.stakes().latest();
    // If the target has changed since then, the group may have been scaled down and up again.
    if (shortage == null || stake == null || !Objects.equals(stake.total(), group.targetCount())) {
      Instant countedAt = before == null ? review.now() : review.view().window().lastPollOrNow();
      return new PreviousCount(count, countedAt, false);
    }
    int countWhenShort = requireNonNullElse(stake.total(), 0) - stake.lost();
    return new PreviousCount(Math.max(count, countWhenShort), shortage.since(), false);
  }

  private String key(AlertType type) {
    return review.key(type, AlertSubject.of(cluster).withPart(group.name()));
  }
}
