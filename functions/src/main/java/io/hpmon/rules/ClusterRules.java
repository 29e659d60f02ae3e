package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Text;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for a cluster as a whole. */
final class ClusterRules {
  private static final Set<String> KNOWN =
      Set.of(
          "Creating",
          "Deleting",
          "Failed",
          "InService",
          "RollingBack",
          "SystemUpdating",
          "Updating");
  private static final Set<String> KNOWN_OF_AUTOSCALER =
      Set.of("InService", "Failed", "Creating", "Deleting");
  private static final String DELETED = "deleted";
  private static final String MESSAGE = "failure-message";

  private ClusterRules() {}

  static void apply(Review review, Cluster cluster) {
    var alerts = new ClusterAlerts(review, cluster);
    if (review.goneAt != null) {
      review.keepMarks();
      review.once(DELETED, false, alerts::deleted);
      return;
    }
    Cluster.Layout layout = cluster.layout();
    if (review.described() && layout != null) {
      failed(review, cluster, layout, alerts);
      updateFailed(review, cluster, alerts);
      checkpointing(review, layout, alerts);
      layout.groups().forEach(group -> GroupRules.apply(review, cluster, group, alerts));
    } else {
      listedOnly(review, cluster, alerts);
    }
    if (!MonitorRules.known(review, KNOWN, "", cluster.status())) {
      review.keepConditions();
    }
  }

  private static void listedOnly(Review review, Cluster cluster, ClusterAlerts alerts) {
    review.keepConditions();
    review.keepMarks();
    if (review.before == null && !review.firstSight) {
      review.remember(MESSAGE, "");
    }
    if (cluster.has("Failed")
        && review.open(review.key(AlertType.CLUSTER_FAILED)) == null
        && review.recall(DELETED) == null) {
      review.holds(alerts.failed(cluster.failureMessage()), fingerprint(cluster.failureMessage()));
    }
  }

  private static void failed(
      Review review, Cluster cluster, Cluster.Layout layout, ClusterAlerts alerts) {
    String autoscaler = layout.autoscalerStatus();
    boolean known =
        autoscaler == null
            || MonitorRules.known(review, KNOWN_OF_AUTOSCALER, "the autoscaler", autoscaler);
    if (cluster.has("Failed") || "Failed".equals(autoscaler)) {
      String reason = cluster.has("Failed") ? cluster.failureMessage() : layout.autoscalerFailure();
      review.holds(alerts.failed(reason), fingerprint(reason));
    } else if (!cluster.has("InService") || !known) {
      review.keep(review.key(AlertType.CLUSTER_FAILED));
    }
  }

  private static void updateFailed(Review review, Cluster cluster, ClusterAlerts alerts) {
    String message = cluster.failureMessage();
    // Without the mark, a cluster from first sight has never been described: its message is old.
    boolean old = review.firstSight || (review.before != null && review.recall(MESSAGE) == null);
    review.once(
        MESSAGE,
        fingerprint(message),
        message == null || old || cluster.has("Failed"),
        alerts::updateFailed);
  }

  private static void checkpointing(Review review, Cluster.Layout layout, ClusterAlerts alerts) {
    if (review.before == null
        || !(review.before.resource() instanceof Cluster previous)
        || previous.layout() == null) {
      return;
    }
    Cluster.Checkpointing from = previous.layout().checkpointing();
    Cluster.Checkpointing to = layout.checkpointing();
    // The percentage means nothing while the feature is off.
    if (!from.mode().equals(to.mode()) || (to.enabled() && !from.equals(to))) {
      review.notice(alerts.checkpointingChanged(from, to));
    }
  }

  private static String fingerprint(@Nullable String message) {
    return message == null ? "" : Text.hash(message);
  }
}
