package io.hpmon.aws;

import static io.hpmon.aws.Values.name;
import static io.hpmon.aws.Values.text;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Resource;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sagemaker.model.ClusterAutoScalingConfigOutput;
import software.amazon.awssdk.services.sagemaker.model.ClusterSummary;
import software.amazon.awssdk.services.sagemaker.model.ClusterTieredStorageConfig;
import software.amazon.awssdk.services.sagemaker.model.DescribeClusterResponse;

/** SageMaker's replies about clusters, as the model's records. */
final class ClusterReplies {
  private ClusterReplies() {}

  static Cluster cluster(ClusterSummary one) {
    return new Cluster(
        one.clusterArn(),
        name(one.clusterName(), one.clusterArn()),
        text(one.clusterStatusAsString()),
        null,
        null);
  }

  static Cluster cluster(Resource known, DescribeClusterResponse one, Document raw) {
    var groups = new ArrayList<Group>();
    for (var group : one.instanceGroups()) {
      groups.add(
          group(
              group.instanceGroupName(),
              group.statusAsString(),
              group.instanceTypeAsString(),
              group.currentCount(),
              group.targetCount(),
              group.trainingPlanArn(),
              raw));
    }
    for (var group : one.restrictedInstanceGroups()) {
      groups.add(
          group(
              group.instanceGroupName(),
              group.statusAsString(),
              group.instanceTypeAsString(),
              group.currentCount(),
              group.targetCount(),
              group.trainingPlanArn(),
              raw));
    }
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

  private static Group group(
      @Nullable String name,
      @Nullable String status,
      @Nullable String type,
      @Nullable Integer current,
      @Nullable Integer target,
      @Nullable String plan,
      Document raw) {
    var counts = new TreeMap<String, Integer>();
    raw.children("InstanceGroups").stream()
        .filter(group -> Objects.equals(group.text("InstanceGroupName"), name))
        .flatMap(group -> group.children("InstanceTypeDetails").stream())
        .filter(part -> part.text("InstanceType") != null)
        .forEach(
            part ->
                counts.merge(
                    part.require("InstanceType"),
                    requireNonNullElse(part.integer("CurrentCount"), 0),
                    Integer::sum));
    String only = text(type);
    if (counts.isEmpty() && only != null) {
      counts.put(only, requireNonNullElse(current, 0));
    }
    return new Group(
        requireNonNullElse(text(name), "(unnamed)"),
        text(status),
        only,
        current,
        target,
        counts,
        text(plan));
  }
}
