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
final class GroupRules {
  private static final Set<String> KNOWN =
      Set.of(
          "InService", "Creating", "Updating", "Failed", "Degraded", "SystemUpdating", "Deleting");

  private static final Set<String> PATCH_FAILURES =
      Set.of("Failed", "RollbackComplete", "PartiallySucceeded");

  private static final Duration CHANGE_EXPLAINS_FOR = Duration.ofHours(1);

  /** Whether the group's plan, if it has one, can give it instances now. */
  private enum Supply {
    AVAILABLE,
    PAUSED,
    OVER
  }

  private final Review review;
  private final Cluster cluster;
  private final Group group;

  GroupRules(Review review, Cluster cluster, Group group) {
    this.review = review;
    this.cluster = cluster;
    this.group = group;
  }

  /** After three hours without its {@code MinCount}, AWS puts the target back and says no more. */
  static boolean abandoned(Group before, Group now) {
    return before.inProgress()
        && before.minCount() != null
        && before.instances() < before.minCount()
        && "InService".equals(now.status())
        && before.targetCount() != null
        && now.targetCount() != null
        && now.targetCount() < before.targetCount();
  }

  static boolean patchFailed(Group before, Group now) {
    return before.patchStatus() != null
        && now.patchStatus() != null
        && PATCH_FAILURES.contains(now.patchStatus())
        && !now.patchStatus().equals(before.patchStatus());
  }

  void apply() {
    Cluster previous = review.previous(Cluster.class);
    Group before = previous == null ? null : previous.group(group.name()).orElse(null);
    if (before != null && abandoned(before, group)) {
      review.notice(new ScalingAbandoned(cluster, group, before));
    }
    if (before != null && patchFailed(before, group)) {
      review.notice(new PatchFailed(cluster, group));
    }
    size(before, new OutageRule(review, cluster, group, before).apply());
  }

  private void size(@Nullable Group before, boolean outage) {
    AlertSubject subject = AlertSubject.of(cluster).withPart(group.name());
    String degraded = review.key(AlertType.CLUSTER_DEGRADED, subject);
    String stranded = review.key(AlertType.CLUSTER_STRANDED, subject);
    boolean broken = group.broken();
    Reading plan = review.view().reading(group.planArn());
    boolean expired = group.planArn() != null && "Expired".equals(group.planStatus());
    Supply supply = expired ? Supply.OVER : supply(plan, review.now());
    // Stored times cannot show that a plan has ended: it may have been extended.
    boolean unsure =
        !expired
            && (plan == null
                ? group.planArn() != null && !review.view().listedCompletely(Kind.PLAN)
                : plan instanceof Reading.Unknown && supply != Supply.AVAILABLE);
    boolean known =
        group.status() == null
            || UnknownStatus.known(review, KNOWN, "instance group " + group.name(), group.status());
    if (!known || (unsure && (broken || group.belowTarget()))) {
      review.keepCondition(degraded);
      review.keepCondition(stranded);
    }
    if (!known) {
      review.keepCondition(review.key(AlertType.CLUSTER_OUTAGE, subject));
    }
    if (unsure) {
      return;
    }
    if (supply == Supply.AVAILABLE) {
      boolean shortForLong = group.belowTarget() && lasted(degraded);
      boolean stalled = group.belowTarget() && stalled(degraded, before);
      if ((broken || shortForLong || (group.belowTarget() && review.open(degraded) != null))
          && mayHold(degraded)) {
        review.conditionHolds(new GroupDegraded(review.view(), cluster, group, outage, stalled));
      }
    } else if (supply == Supply.OVER
        && group.belowTarget()
        && Objects.equals(group.currentCount(), 0)
        && lasted(stranded)
        && mayHold(stranded)) {
      review.conditionHolds(
          new GroupStranded(
              cluster,
              group,
              plan == null
                  ? Text.endOfArn(requireNonNull(group.planArn()))
                  : plan.resource().name()));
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

  /** Counted from when it fell short or its count last rose, whichever is later. */
  private boolean stalled(String key, @Nullable Group before) {
    String name = "last-rise|" + group.name();
    Memory.Timer rise = review.timer(name);
    Instant since = review.timerStart(key, "");
    if (before != null && group.instances() > before.instances()) {
      // A new value starts the timer again.
      since = review.timerStart(name, review.now().toString());
    } else if (rise != null) {
      since = review.timerStart(name, rise.value());
    }
    return review.hasLasted(since, CHANGE_EXPLAINS_FOR);
  }

  private boolean lasted(String key) {
    return review.hasLasted(review.timerStart(key, ""), review.thresholds().stuckAfter());
  }

  private boolean mayHold(String key) {
    return !cluster.has("Deleting") || review.open(key) != null;
  }
}
