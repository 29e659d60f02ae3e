package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Stretch;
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

  /** Whether the group's plan, if it has one, can give it instances now. */
  private enum Supply {
    AVAILABLE,
    PAUSED,
    OVER
  }

  private GroupRules() {}

  static void apply(Review review, Cluster cluster, Group group, ClusterAlerts alerts) {
    String degraded = alerts.key(AlertType.CLUSTER_DEGRADED, group);
    String stranded = alerts.key(AlertType.CLUSTER_STRANDED, group);
    boolean broken = "Failed".equals(group.status()) || "Degraded".equals(group.status());
    Reading plan = review.estate.reading(group.planArn());
    Supply supply = supply(plan, review.now());
    // Stored times cannot show that a plan has ended: it may have been extended.
    boolean unsure =
        plan == null
            ? group.planArn() != null && !review.estate.listedCompletely(Kind.PLAN)
            : plan instanceof Reading.Unknown && supply != Supply.AVAILABLE;
    boolean known =
        group.status() == null
            || MonitorRules.known(review, KNOWN, "instance group " + group.name(), group.status());
    if (!known || (unsure && (broken || group.belowTarget()))) {
      review.keep(degraded);
      review.keep(stranded);
    }
    if (unsure) {
      return;
    }
    if (supply == Supply.AVAILABLE) {
      boolean shortForLong = group.belowTarget() && lasted(review, degraded);
      if ((broken || shortForLong || (group.belowTarget() && review.open(degraded) != null))
          && mayHold(review, cluster, degraded)) {
        review.holds(alerts.degraded(group));
      }
    } else if (supply == Supply.OVER
        && group.belowTarget()
        && Objects.equals(group.currentCount(), 0)
        && lasted(review, stranded)
        && mayHold(review, cluster, stranded)) {
      review.holds(alerts.stranded(group, requireNonNull(plan).resource().name()));
    }
  }

  private static Supply supply(@Nullable Reading reading, Instant now) {
    if (reading == null || !(reading.resource() instanceof Plan plan)) {
      return Supply.AVAILABLE;
    }
    if (reading instanceof Reading.Gone || !plan.hasTimeLeft(now)) {
      return Supply.OVER;
    }
    List<Stretch> stretches = Stretch.of(plan);
    boolean available =
        stretches.isEmpty()
            ? plan.has("Active")
            : stretches.stream()
                .anyMatch(stretch -> stretch.running(now) && now.isBefore(stretch.reclaimTime()));
    return available ? Supply.AVAILABLE : Supply.PAUSED;
  }

  private static boolean lasted(Review review, String key) {
    return review.lasted(review.since(key, ""), review.thresholds().stuckAfter());
  }

  private static boolean mayHold(Review review, Cluster cluster, String key) {
    return !cluster.has("Deleting") || review.open(key) != null;
  }
}
