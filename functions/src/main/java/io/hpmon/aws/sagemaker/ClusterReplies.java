package io.hpmon.aws.sagemaker;

import static io.hpmon.aws.sagemaker.ReplyValues.name;
import static io.hpmon.aws.sagemaker.ReplyValues.text;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Resource;
import io.hpmon.model.Text;
import io.hpmon.model.cluster.ScheduledPatch;
import io.hpmon.support.Document;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sagemaker.model.ClusterSummary;
import software.amazon.awssdk.services.sagemaker.model.ClusterTieredStorageConfig;
import software.amazon.awssdk.services.sagemaker.model.DescribeClusterResponse;

/** SageMaker's replies about clusters, as the model's records. */
@Internal
public final class ClusterReplies {
  private ClusterReplies() {}

  public static Cluster cluster(ClusterSummary summary) {
    String arn = summary.clusterArn();
    String status = text(summary.clusterStatusAsString());
    return new Cluster(arn, name(summary.clusterName(), arn), status, null, null);
  }

  public static Cluster cluster(Resource previous, DescribeClusterResponse reply, Document raw) {
    // The two lists have different classes in the SDK, but the same fields in the JSON.
    var entries = new ArrayList<>(raw.children("InstanceGroups"));
    entries.addAll(raw.children("RestrictedInstanceGroups"));
    boolean eks = raw.child("Orchestrator").fields().containsKey("Eks");
    // Older Slurm clusters name neither their orchestrator nor their groups' node types.
    boolean controllerByName = !eks && entries.stream().allMatch(entry -> nodeType(entry) == null);
    List<String> subnets = raw.child("VpcConfig").texts("Subnets");
    List<Group> groups =
        entries.stream().map(entry -> group(entry, controllerByName, subnets)).toList();
    String eksArn = text(raw.child("Orchestrator").child("Eks"), "ClusterArn");
    var scaler = reply.autoScaling();
    var layout =
        new Cluster.Layout(
            groups,
            checkpointing(reply.tieredStorageConfig()),
            scaler == null ? null : text(scaler.statusAsString()),
            scaler == null ? null : text(scaler.failureMessage()),
            eks ? true : null,
            text(raw, "ImageVersionStatus"),
            eksArn == null ? null : Text.endOfArn(eksArn));
    String status = text(reply.clusterStatusAsString());
    return new Cluster(
        previous.arn(), previous.name(), status, text(reply.failureMessage()), layout);
  }

  private static Cluster.Checkpointing checkpointing(@Nullable ClusterTieredStorageConfig config) {
    return config == null
        ? new Cluster.Checkpointing("Disable", null)
        : new Cluster.Checkpointing(
            requireNonNullElse(text(config.modeAsString()), "Disable"),
            config.instanceMemoryAllocationPercentage());
  }

  /** The first failure message that any part of an event's metadata has. */
  static String failureMessage(Document reply) {
    Document metadata = reply.child("EventDetails").child("EventDetails").child("EventMetadata");
    return metadata.fields().keySet().stream()
        .flatMap(part -> Stream.ofNullable(text(metadata.child(part), "FailureMessage")))
        .findFirst()
        .orElse("");
  }

  private static Group group(
      Document group, boolean controllerByName, List<String> clusterSubnets) {
    var counts = new TreeMap<String, Integer>();
    for (Document part : group.children("InstanceTypeDetails")) {
      String type = part.text("InstanceType");
      if (type != null) {
        counts.merge(type, requireNonNullElse(part.integer("CurrentCount"), 0), Integer::sum);
      }
    }
    String instanceType = text(group, "InstanceType");
    if (counts.isEmpty() && instanceType != null) {
      counts.put(instanceType, requireNonNullElse(group.integer("CurrentCount"), 0));
    }
    String name = requireNonNullElse(text(group, "InstanceGroupName"), "(unnamed)");
    List<String> ownSubnets = group.child("OverrideVpcConfig").texts("Subnets");
    return new Group(
        name,
        text(group, "Status"),
        instanceType,
        group.integer("CurrentCount"),
        group.integer("TargetCount"),
        counts,
        text(group, "TrainingPlanArn"),
        text(group, "TrainingPlanStatus"),
        group.integer("MinCount"),
        requireNonNullElse(text(group, "SoftwareUpdateStatus"), ""),
        controllerByName && name.toLowerCase(Locale.ROOT).contains("controller")
            ? Group.CONTROLLER
            : nodeType(group),
        group.child("CapacityRequirements").fields().containsKey("Spot") ? true : null,
        updateBatch(group),
        ownSubnets.isEmpty() ? clusterSubnets : ownSubnets,
        nextPatch(group.child("AutoPatchConfig")),
        text(group, "ImageVersionStatus"));
  }

  private static @Nullable ScheduledPatch nextPatch(Document config) {
    Instant time = ReplyValues.time(config.child("CurrentPatchSchedule"), "NextPatchDate");
    return time == null ? null : new ScheduledPatch(time, text(config, "PatchingStrategy"));
  }

  private static @Nullable String nodeType(Document group) {
    return group.child("SlurmConfig").text("NodeType");
  }

  /** How many instances are updated at once. A percentage is of the target count, rounded up. */
  private static @Nullable Integer updateBatch(Document group) {
    Document policy = group.child("ActiveSoftwareUpdateConfig").child("RollingUpdatePolicy");
    Document size = policy.child("MaximumBatchSize");
    Integer value = size.integer("Value");
    Integer target = group.integer("TargetCount");
    if ("CAPACITY_PERCENTAGE".equals(size.text("Type")) && value != null && target != null) {
      return (int) Math.ceil(target * (double) value / 100);
    }
    return "INSTANCE_COUNT".equals(size.text("Type")) ? value : null;
  }
}
