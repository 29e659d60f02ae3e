package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Stretch;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for one instance group of a cluster that was just described. */
record GroupRules(Review review, Cluster cluster, Group group) {
  private static final Set<String> STATUSES =
      Set.of(
          "InService", "Creating", "Updating", "Failed", "Degraded", "SystemUpdating", "Deleting");

  private static final Set<String> PATCH_FAILURES =
      Set.of("Failed", "RollbackComplete", "PartiallySucceeded");

  private static final Duration STALLED_AFTER = Duration.ofHours(1);

  /** Whether the group's plan, if it has one, can give it instances now. */
  private enum Supply {
    AVAILABLE,
    PAUSED,
    OVER
  }

  /** If a group lacks its {@code MinCount} for 3 hours, AWS silently restores the old target. */
  static boolean scalingAbandoned(@Nullable Group before, Group now) {
    return before != null
        && before.inProgress()
        && before.minCount() != null
        && before.instances() < before.minCount()
        && "InService".equals(now.status())
        && before.targetCount() != null
        && now.targetCount() != null
        && now.targetCount() < before.targetCount();
  }

  static boolean patchFailed(@Nullable Group before, Group now) {
    return before != null
        && before.patchStatus() != null
        && now.patchStatus() != null
        && PATCH_FAILURES.contains(now.patchStatus())
        && !now.patchStatus().equals(before.patchStatus());
  }

  void apply() {
    Cluster previous = review.previous(Cluster.class);
    Group before = previous == null ? null : previous.group(group.name()).orElse(null);
    if (before != null && scalingAbandoned(before, group)) {
      review.notice(new ScalingAbandoned(cluster, group, before));
    }
    if (patchFailed(before, group)) {
      review.notice(new PatchFailed(cluster, group));
    }
    boolean outage = new OutageRule(review, cluster, group, before).apply();
    checkSize(before, outage);
  }

  private void checkSize(@Nullable Group before, boolean outage) {
    AlertSubject subject = AlertSubject.of(cluster).withPart(group.name());
    String degradedKey = review.key(AlertType.CLUSTER_DEGRADED, subject);
    String strandedKey = review.key(AlertType.CLUSTER_STRANDED, subject);
    boolean broken = group.broken();
    Reading plan = review.view().reading(group.planArn());
    boolean expired = group.planArn() != null && "Expired".equals(group.planStatus());
    Supply supply = expired ? Supply.OVER : supply(plan, review.now());
    // A plan that this poll could not read may have been extended past its stored end.
    boolean planUnknown =
        !expired
            && (plan == null
                ? group.planArn() != null && !review.view().listedCompletely(Kind.PLAN)
                : plan instanceof Reading.Unknown && supply != Supply.AVAILABLE);
    boolean statusKnown =
        group.status() == null
            || UnknownStatus.known(
                review, STATUSES, "instance group " + group.name(), group.status());
    if (!statusKnown || (planUnknown && (broken || group.belowTarget()))) {
      review.keepCondition(degradedKey);
      review.keepCondition(strandedKey);
    }
    if (!statusKnown) {
      review.keepCondition(review.key(AlertType.CLUSTER_OUTAGE, subject));
    }
    if (planUnknown) {
      return;
    }
    if (supply == Supply.AVAILABLE) {
      boolean shortForLong = group.belowTarget() && lastedTooLong(degradedKey);
      boolean stalled = group.belowTarget() && stalled(degradedKey, before);
      if ((broken || shortForLong || (group.belowTarget() && review.open(degradedKey) != null))
          && mayRaise(degradedKey)) {
        review.conditionHolds(new GroupDegraded(review.view(), cluster, group, outage, stalled));
      }
    } else if (supply == Supply.OVER
        && group.belowTarget()
        && Objects.equals(group.currentCount(), 0)
        && lastedTooLong(strandedKey)
        && mayRaise(strandedKey)) {
      String planName =
          plan == null ? Text.endOfArn(requireNonNull(group.planArn())) : plan.resource().name();
      review.conditionHolds(new GroupStranded(cluster, group, planName));
    }
  }

  private static Supply supply(@Nullable Reading reading, Instant now) {
    if (reading == null || !(reading.resource() instanceof Plan plan)) {
      return Supply.AVAILABLE;
    }
    if (reading instanceof Reading.Gone || !plan.hasTimeLeft(now)) {
      return Supply.OVER;
    }
    List<Stretch> stretches = plan.stretches();
    boolean available =
        stretches.isEmpty()
            ? plan.has("Active")
            : stretches.stream()
                .anyMatch(stretch -> stretch.running(now) && now.isBefore(stretch.reclaimTime()));
    return available ? Supply.AVAILABLE : Supply.PAUSED;
  }

  /**
   * Whether an hour has passed since the group fell short or, if later, last gained an instance.
   */
  private boolean stalled(String key, @Nullable Group before) {
    String name = "last-rise|" + group.name();
    Memory.Timer lastRise = review.timer(name);
    Instant since = review.startOrContinueTimer(key, "");
    if (before != null && group.instances() > before.instances()) {
      // A new value starts the timer again.
      since = review.startOrContinueTimer(name, review.now().toString());
    } else if (lastRise != null) {
      since = review.startOrContinueTimer(name, lastRise.value());
    }
    return review.hasLasted(since, STALLED_AFTER);
  }

  private boolean lastedTooLong(String key) {
    return review.hasLasted(review.startOrContinueTimer(key, ""), review.thresholds().stuckAfter());
  }

  /** A cluster that is being deleted gets no new conditions, but keeps those that are open. */
  private boolean mayRaise(String key) {
    return !cluster.has("Deleting") || review.open(key) != null;
  }
}
