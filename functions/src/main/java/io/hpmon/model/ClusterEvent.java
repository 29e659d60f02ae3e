package io.hpmon.model;

import io.hpmon.Internal;
import org.jspecify.annotations.Nullable;

/** An EventBridge event that calls for an alert. */
public sealed interface ClusterEvent {
  String clusterArn();

  String clusterName();

  /** A node is unhealthy. {@code warned} means that a cluster event said so, not a health event. */
  record NodeUnhealthy(
      String clusterArn,
      String clusterName,
      String instanceId,
      @Nullable String reason,
      @Nullable String repairAction,
      @Nullable String recommendation,
      boolean warned)
      implements ClusterEvent {
    public NodeUnhealthy(
        String clusterArn,
        String clusterName,
        String instanceId,
        @Nullable String reason,
        @Nullable String repairAction,
        @Nullable String recommendation) {
      this(clusterArn, clusterName, instanceId, reason, repairAction, recommendation, false);
    }

    @Internal
    public boolean repairing() {
      return repairAction != null && !repairAction.equalsIgnoreCase("None");
    }
  }

  /** A cluster event of level {@code Error}. */
  record Failure(
      String clusterArn,
      String clusterName,
      @Nullable String instanceGroup,
      @Nullable String instanceId,
      @Nullable String description,
      @Nullable String failureReason,
      @Nullable String eventId)
      implements ClusterEvent {
    public Failure(
        String clusterArn,
        String clusterName,
        @Nullable String instanceGroup,
        @Nullable String instanceId,
        @Nullable String description,
        @Nullable String failureReason) {
      this(clusterArn, clusterName, instanceGroup, instanceId, description, failureReason, null);
    }
  }
}
