package io.hpmon.aws.sagemaker;

import static io.hpmon.aws.sagemaker.ReplyValues.name;
import static io.hpmon.aws.sagemaker.ReplyValues.text;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Resource;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sagemaker.model.ClusterAutoScalingConfigOutput;
import software.amazon.awssdk.services.sagemaker.model.ClusterSummary;
import software.amazon.awssdk.services.sagemaker.model.ClusterTieredStorageConfig;
import software.amazon.awssdk.services.sagemaker.model.DescribeClusterResponse;

/** SageMaker's replies about clusters, as the model's records. */
@Internal
public final class ClusterReplies {
  private ClusterReplies() {}

  public static Cluster cluster(ClusterSummary one) {
    return new Cluster(
        one.clusterArn(),
        name(one.clusterName(), one.clusterArn()),
        text(one.clusterStatusAsString()),
        null,
        null);
  }

  public static Cluster cluster(Resource known, DescribeClusterResponse one, Document raw) {
    var entries = new ArrayList<Document>();
    // The two lists have different classes in the SDK, and the same fields on the wire.
    for (String list : List.of("InstanceGroups", "RestrictedInstanceGroups")) {
      entries.addAll(raw.children(list));
    }
    // Older Slurm clusters name neither their orchestrator nor their groups' node types.
    boolean controllerByName =
        !raw.child("Orchestrator").fields().containsKey("Eks")
            && entries.stream().allMatch(entry -> nodeType(entry) == null);
    List<Group> groups = entries.stream().map(entry -> group(entry, controllerByName)).toList();
    ClusterAutoScalingConfigOutput scaler = one.autoScaling();
    var layout =
        new Cluster.Layout(
            groups,
            checkpointing(one.tieredStorageConfig()),
            scaler == null ? null : text(scaler.statusAsString()),
            scaler == null ? null : text(scaler.failureMessage()));
    return new Cluster(
        known.arn(),
        known.name(),
        text(one.clusterStatusAsString()),
        text(one.failureMessage()),
        layout);
  }

  private static Cluster.Checkpointing checkpointing(@Nullable ClusterTieredStorageConfig config) {
    return config == null
        ? new Cluster.Checkpointing("Disable", null)
        : new Cluster.Checkpointing(
            requireNonNullElse(text(config.modeAsString()), "Disable"),
            config.instanceMemoryAllocationPercentage());
  }

  /** The first failure message that any part of an event's metadata has. */
  static Optional<String> failureMessage(Document reply) {
    Document metadata = reply.child("EventDetails").child("EventDetails").child("EventMetadata");
    return metadata.fields().keySet().stream()
        .flatMap(part -> Stream.ofNullable(text(metadata.child(part).text("FailureMessage"))))
        .findFirst();
  }

  private static Group group(Document group, boolean controllerByName) {
    var counts = new TreeMap<String, Integer>();
    for (Document part : group.children("InstanceTypeDetails")) {
      if (part.text("InstanceType") != null) {
        counts.merge(
            part.require("InstanceType"),
            requireNonNullElse(part.integer("CurrentCount"), 0),
            Integer::sum);
      }
    }
    String only = text(group.text("InstanceType"));
    if (counts.isEmpty() && only != null) {
      counts.put(only, requireNonNullElse(group.integer("CurrentCount"), 0));
    }
    String name = requireNonNullElse(text(group.text("InstanceGroupName")), "(unnamed)");
    return new Group(
        name,
        text(group.text("Status")),
        only,
        group.integer("CurrentCount"),
        group.integer("TargetCount"),
        counts,
        text(group.text("TrainingPlanArn")),
        text(group.text("TrainingPlanStatus")),
        group.integer("MinCount"),
        requireNonNullElse(text(group.text("SoftwareUpdateStatus")), ""),
        controllerByName && name.toLowerCase(Locale.ROOT).contains("controller")
            ? Group.CONTROLLER
            : nodeType(group),
        group.child("CapacityRequirements").fields().containsKey("Spot") ? true : null,
        updateBatch(group));
  }

  private static @Nullable String nodeType(Document group) {
    return group.child("SlurmConfig").text("NodeType");
  }

  /** A percentage is of the group's target, and is rounded up. */
  private static @Nullable Integer updateBatch(Document group) {
    Document size =
        group
            .child("ActiveSoftwareUpdateConfig")
            .child("RollingUpdatePolicy")
            .child("MaximumBatchSize");
    Integer value = size.integer("Value");
    Integer target = group.integer("TargetCount");
    if ("CAPACITY_PERCENTAGE".equals(size.text("Type")) && value != null && target != null) {
      return (int) Math.ceil(target * (double) value / 100);
    }
    return "INSTANCE_COUNT".equals(size.text("Type")) ? value : null;
  }
}
