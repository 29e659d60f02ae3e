package io.hpmon.model;

import io.hpmon.Internal;
import io.hpmon.model.gpu.GpuHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A HyperPod cluster.
 *
 * @param layout null until Describe has answered once
 * @param gpus null unless it has had GPU instances on a plan while GPUs were being checked
 */
public record Cluster(
    String arn,
    String name,
    @Nullable String status,
    @Nullable String failureMessage,
    @Nullable Layout layout,
    @Nullable GpuHistory gpus)
    implements Resource {
  public Cluster(
      String arn,
      String name,
      @Nullable String status,
      @Nullable String failureMessage,
      @Nullable Layout layout) {
    this(arn, name, status, failureMessage, layout, null);
  }

  /**
   * The fields that only Describe returns. {@code groups} includes the restricted groups.
   *
   * @param eks true if EKS orchestrates the cluster, and otherwise null
   * @param imageStatus {@code ImageVersionStatus}
   * @param eksName the name of its EKS cluster
   */
  public record Layout(
      List<Group> groups,
      Checkpointing checkpointing,
      @Nullable String autoscalerStatus,
      @Nullable String autoscalerFailure,
      @Nullable Boolean eks,
      @Nullable String imageStatus,
      @Nullable String eksName) {
    public Layout(
        List<Group> groups,
        Checkpointing checkpointing,
        @Nullable String autoscalerStatus,
        @Nullable String autoscalerFailure) {
      this(groups, checkpointing, autoscalerStatus, autoscalerFailure, null, null, null);
    }
  }

  /** {@code TieredStorageConfig}; a cluster without one has the mode {@code Disable}. */
  public record Checkpointing(String mode, @Nullable Integer memoryPercent) {
    public boolean enabled() {
      return mode.equals("Enable");
    }

    public Map<String, Object> facts() {
      return new Fields()
          .put("TieredStorageConfig.Mode", mode)
          .put("TieredStorageConfig.InstanceMemoryAllocationPercentage", memoryPercent)
          .toMap();
    }
  }

  @Override
  public Kind kind() {
    return Kind.CLUSTER;
  }

  public boolean has(String wanted) {
    return wanted.equals(status);
  }

  public List<Group> groups() {
    return layout == null ? List.of() : layout.groups();
  }

  @Internal
  public Optional<Group> group(String name) {
    return groups().stream().filter(group -> group.name().equals(name)).findFirst();
  }

  @Internal
  public boolean inProgress() {
    return status != null
        && Set.of("Creating", "Updating", "SystemUpdating", "RollingBack", "Deleting")
            .contains(status);
  }

  @Internal
  public boolean onEks() {
    return layout != null && layout.eks() != null;
  }

  @Internal
  public Cluster withGpus(@Nullable GpuHistory other) {
    return new Cluster(arn, name, status, failureMessage, layout, other);
  }

  /** The groups that have GPU instances on a plan. An instance type that is new may have GPUs. */
  @Internal
  public List<Group> reservedGpuGroups() {
    return groups().stream()
        .filter(
            group ->
                group.planArn() != null
                    && !"Expired".equals(group.planStatus())
                    && group.instances() > 0)
        .filter(
            group ->
                Set.of(Accelerator.Type.GPU, Accelerator.Type.UNKNOWN)
                    .contains(group.accelerator().type()))
        .toList();
  }

  public boolean checkpointsInMemory() {
    return layout != null && layout.checkpointing().enabled();
  }

  @Override
  public Map<String, Object> facts() {
    var facts = new Fields().put("FailureMessage", failureMessage);
    if (layout != null) {
      facts
          .putAll(layout.checkpointing().facts())
          .put("AutoScaling.Status", layout.autoscalerStatus())
          .put("AutoScaling.FailureMessage", layout.autoscalerFailure())
          .put("ImageVersionStatus", layout.imageStatus());
    }
    for (Group group : groups()) {
      String prefix = "InstanceGroup[" + group.name() + "].";
      facts
          .put(prefix + "Status", group.status())
          .put(prefix + "SoftwareUpdateStatus", group.patchStatus())
          .put(prefix + "ImageVersionStatus", group.imageStatus())
          .put(
              prefix + "NextPatchDate", group.nextPatch() == null ? null : group.nextPatch().time())
          .put(prefix + "TargetCount", group.targetCount())
          .put(prefix + "TrainingPlanArn", group.planArn());
    }
    return facts.toMap();
  }

  /**
   * How many instances its groups on a plan want and do not have. One that is being deleted wants
   * none.
   */
  @Internal
  public int missingOn(String planArn) {
    return groups().stream()
        .filter(group -> planArn.equals(group.planArn()) && !deleting(group))
        .mapToInt(Group::missing)
        .sum();
  }

  /** Whether the group is going away, alone or with this cluster. */
  @Internal
  public boolean deleting(Group group) {
    return has("Deleting") || "Deleting".equals(group.status());
  }
}
