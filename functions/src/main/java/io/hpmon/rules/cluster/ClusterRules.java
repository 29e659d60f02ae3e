package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Memory;
import io.hpmon.model.Text;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;

/** The rules for a cluster as a whole. */
record ClusterRules(Review review, Cluster cluster) {
  private static final Set<String> STATUSES =
      Set.of(
          "Creating",
          "Deleting",
          "Failed",
          "InService",
          "RollingBack",
          "SystemUpdating",
          "Updating");
  private static final Set<String> AUTOSCALER_STATUSES =
      Set.of("InService", "Failed", "Creating", "Deleting");
  private static final Duration STUCK_AFTER = Duration.ofHours(2);
  private static final String DELETED_MARK = "deleted";
  private static final String MESSAGE_MARK = "failure-message";
  private static final String REASON_AWAITED_MARK = "reason-awaited";

  /** Whether a listing showed the cluster as {@code Failed}, and Describe has not yet said why. */
  static boolean awaitsReason(Memory memory) {
    return memory.marks().containsKey(REASON_AWAITED_MARK);
  }

  void apply() {
    if (review.gone()) {
      review.keepMarks();
      review.noticeOnce(DELETED_MARK, false, new ClusterDeleted(cluster));
      return;
    }
    Cluster.Layout layout = cluster.layout();
    if (review.described() && layout != null) {
      checkFailed(layout);
      checkUpdateFailed();
      checkCheckpointing(layout);
      checkStuck();
      new PatchRules(review, cluster, layout).apply();
      layout.groups().forEach(group -> new GroupRules(review, cluster, group).apply());
      new GpuIdleRule(review, cluster).apply();
    } else {
      checkWithoutDescribe();
    }
    if (!UnknownStatus.known(review, STATUSES, "", cluster.status())) {
      review.keepConditions();
      OutageRule.keepCounts(review);
    }
  }

  private void checkWithoutDescribe() {
    review.keepConditions();
    review.keepMarks();
    if (review.before() == null && !review.firstSight()) {
      review.setMark(MESSAGE_MARK, "");
    }
    if (cluster.has("Failed") && review.open(review.key(AlertType.CLUSTER_FAILED)) == null) {
      review.conditionHolds(new ClusterFailed(cluster, cluster.failureMessage()));
      review.setMark(REASON_AWAITED_MARK, "");
    }
  }

  private void checkFailed(Cluster.Layout layout) {
    String autoscaler = layout.autoscalerStatus();
    boolean statusKnown =
        autoscaler == null
            || UnknownStatus.known(review, AUTOSCALER_STATUSES, "the autoscaler", autoscaler);
    if (cluster.has("Failed") || "Failed".equals(autoscaler)) {
      String reason = cluster.has("Failed") ? cluster.failureMessage() : layout.autoscalerFailure();
      review.conditionHolds(new ClusterFailed(cluster, reason));
    } else if (!cluster.has("InService") || !statusKnown) {
      review.keepCondition(review.key(AlertType.CLUSTER_FAILED));
    }
  }

  private void checkUpdateFailed() {
    String message = cluster.failureMessage();
    // A stored cluster without the mark was there at the first poll and was never described,
    // so its failure message may be old.
    boolean old =
        review.firstSight() || (review.before() != null && review.storedMark(MESSAGE_MARK) == null);
    String hash = message == null ? "" : Text.hash(message);
    boolean skip = message == null || old || cluster.has("Failed");
    review.noticeOnce(MESSAGE_MARK, hash, skip, new UpdateFailed(cluster));
  }

  /**
   * A large update takes hours, so the timer restarts whenever a group's status or count changes.
   */
  private void checkStuck() {
    if (!cluster.inProgress()) {
      return;
    }
    var progress = new TreeSet<String>();
    for (Group group : cluster.groups()) {
      String counts = group.currentCount() + " " + group.targetCount();
      progress.add(group.name() + " " + group.status() + " " + counts);
    }
    Instant since =
        review.startOrContinueTimer(
            review.key(AlertType.CLUSTER_STUCK), Text.hash(cluster.status() + " " + progress));
    if (review.hasLasted(since, STUCK_AFTER)) {
      review.conditionHolds(new ClusterStuck(cluster, since));
    }
  }

  private void checkCheckpointing(Cluster.Layout layout) {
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
