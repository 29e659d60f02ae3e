package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Memory;
import io.hpmon.model.Text;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;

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
  private static final Duration STUCK_AFTER = Duration.ofHours(2);
  private static final String DELETED = "deleted";
  private static final String MESSAGE = "failure-message";
  private static final String REASON_AWAITED = "reason-awaited";

  private final Review review;
  private final Cluster cluster;

  ClusterRules(Review review, Cluster cluster) {
    this.review = review;
    this.cluster = cluster;
  }

  /** A listing showed it to fail, and Describe has not answered since. */
  static boolean awaitsReason(Memory memory) {
    return memory.marks().containsKey(REASON_AWAITED);
  }

  void apply() {
    if (review.gone()) {
      review.keepMarks();
      review.noticeOnce(DELETED, false, new ClusterDeleted(cluster));
      return;
    }
    Cluster.Layout layout = cluster.layout();
    if (review.described() && layout != null) {
      failed(layout);
      updateFailed();
      checkpointing(layout);
      stuck();
      layout.groups().forEach(group -> new GroupRules(review, cluster, group).apply());
    } else {
      listedOnly();
    }
    if (!UnknownStatus.known(review, KNOWN, "", cluster.status())) {
      review.keepConditions();
      OutageRule.keepCounts(review);
    }
  }

  private void listedOnly() {
    review.keepConditions();
    review.keepMarks();
    if (review.before() == null && !review.firstSight()) {
      review.setMark(MESSAGE, "");
    }
    if (cluster.has("Failed") && review.open(review.key(AlertType.CLUSTER_FAILED)) == null) {
      review.conditionHolds(new ClusterFailed(cluster, cluster.failureMessage()));
      review.setMark(REASON_AWAITED, "");
    }
  }

  private void failed(Cluster.Layout layout) {
    String autoscaler = layout.autoscalerStatus();
    boolean known =
        autoscaler == null
            || UnknownStatus.known(review, KNOWN_OF_AUTOSCALER, "the autoscaler", autoscaler);
    if (cluster.has("Failed") || "Failed".equals(autoscaler)) {
      review.conditionHolds(
          new ClusterFailed(
              cluster,
              cluster.has("Failed") ? cluster.failureMessage() : layout.autoscalerFailure()));
    } else if (!cluster.has("InService") || !known) {
      review.keepCondition(review.key(AlertType.CLUSTER_FAILED));
    }
  }

  private void updateFailed() {
    String message = cluster.failureMessage();
    // Without the mark, a cluster from first sight has never been described: its message is old.
    boolean old =
        review.firstSight() || (review.before() != null && review.storedMark(MESSAGE) == null);
    review.noticeOnce(
        MESSAGE,
        message == null ? "" : Text.hash(message),
        message == null || old || cluster.has("Failed"),
        new UpdateFailed(cluster));
  }

  /** A large update takes hours, so it counts as stuck only while no group moves. */
  private void stuck() {
    if (!cluster.inProgress()) {
      return;
    }
    var progress = new TreeSet<String>();
    cluster
        .groups()
        .forEach(
            group ->
                progress.add(
                    group.name()
                        + " "
                        + group.status()
                        + " "
                        + group.currentCount()
                        + " "
                        + group.targetCount()));
    Instant since =
        review.timerStart(
            review.key(AlertType.CLUSTER_STUCK), Text.hash(cluster.status() + " " + progress));
    if (review.hasLasted(since, STUCK_AFTER)) {
      review.conditionHolds(new ClusterStuck(cluster, since));
    }
  }

  private void checkpointing(Cluster.Layout layout) {
    Cluster previous = review.previous(Cluster.class);
    if (previous == null || previous.layout() == null) {
      return;
    }
    Cluster.Checkpointing from = previous.layout().checkpointing();
    Cluster.Checkpointing to = layout.checkpointing();
    // The percentage means nothing while the feature is off.
    if (!from.mode().equals(to.mode()) || (to.enabled() && !from.equals(to))) {
      review.notice(new CheckpointingChanged(cluster, from, to));
    }
  }
}
