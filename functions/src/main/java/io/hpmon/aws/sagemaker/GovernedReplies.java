package io.hpmon.aws.sagemaker;

import static io.hpmon.aws.sagemaker.ReplyValues.name;
import static io.hpmon.aws.sagemaker.ReplyValues.text;

import io.hpmon.Internal;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.support.Document;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sagemaker.model.ClusterSchedulerConfigSummary;
import software.amazon.awssdk.services.sagemaker.model.ComputeQuotaResourceConfig;
import software.amazon.awssdk.services.sagemaker.model.ComputeQuotaSummary;
import software.amazon.awssdk.services.sagemaker.model.DescribeClusterSchedulerConfigResponse;
import software.amazon.awssdk.services.sagemaker.model.DescribeComputeQuotaResponse;

/** SageMaker's replies about scheduler configs and compute quotas, as the model's records. */
@Internal
public final class GovernedReplies {
  private GovernedReplies() {}

  public static Governed policy(ClusterSchedulerConfigSummary summary) {
    String arn = summary.clusterSchedulerConfigArn();
    return new Governed(
        Kind.SCHEDULER_CONFIG,
        arn,
        name(summary.clusterSchedulerConfigId(), arn),
        name(summary.name(), arn),
        text(summary.statusAsString()),
        summary.clusterSchedulerConfigVersion(),
        text(summary.clusterArn()),
        summary.creationTime(),
        summary.lastModifiedTime(),
        Map.of(),
        null,
        Governed.Description.NONE,
        false);
  }

  public static Governed policy(
      Governed previous, DescribeClusterSchedulerConfigResponse reply, Document raw) {
    return new Governed(
        Kind.SCHEDULER_CONFIG,
        previous.arn(),
        previous.id(),
        name(reply.name(), previous.arn()),
        text(reply.statusAsString()),
        reply.clusterSchedulerConfigVersion(),
        text(reply.clusterArn()),
        reply.creationTime(),
        reply.lastModifiedTime(),
        SettingPaths.of(raw, "SchedulerConfig"),
        null,
        description(raw),
        false);
  }

  public static Governed quota(ComputeQuotaSummary summary, Document raw) {
    String arn = summary.computeQuotaArn();
    return new Governed(
        Kind.COMPUTE_QUOTA,
        arn,
        name(summary.computeQuotaId(), arn),
        name(summary.name(), arn),
        text(summary.statusAsString()),
        summary.computeQuotaVersion(),
        text(summary.clusterArn()),
        summary.creationTime(),
        summary.lastModifiedTime(),
        SettingPaths.of(raw, "ComputeQuotaConfig", "ComputeQuotaTarget", "ActivationState"),
        allocation(summary),
        Governed.Description.NONE,
        false);
  }

  public static Governed quota(
      Governed previous, DescribeComputeQuotaResponse reply, Document raw) {
    var summary =
        ComputeQuotaSummary.builder()
            .computeQuotaArn(previous.arn())
            .computeQuotaId(previous.id())
            .name(reply.name())
            .status(reply.statusAsString())
            .computeQuotaVersion(reply.computeQuotaVersion())
            .clusterArn(reply.clusterArn())
            .creationTime(reply.creationTime())
            .lastModifiedTime(reply.lastModifiedTime())
            .computeQuotaConfig(reply.computeQuotaConfig())
            .computeQuotaTarget(reply.computeQuotaTarget())
            .activationState(reply.activationStateAsString());
    Governed quota = quota(summary.build(), raw);
    return quota.with(quota.settings(), description(raw), false);
  }

  private static Quota allocation(ComputeQuotaSummary summary) {
    List<Quota.Share> shares =
        Stream.ofNullable(summary.computeQuotaConfig())
            .flatMap(config -> config.computeQuotaResources().stream())
            .filter(resource -> resource != null && resource.instanceTypeAsString() != null)
            .map(GovernedReplies::share)
            .toList();
    var target = summary.computeQuotaTarget();
    String activation = summary.activationStateAsString();
    return new Quota(
        target == null ? null : text(target.teamName()),
        activation == null || activation.equals("Enabled"),
        shares);
  }

  private static Quota.Share share(ComputeQuotaResourceConfig resource) {
    var partition = resource.acceleratorPartition();
    return new Quota.Share(
        resource.instanceTypeAsString(),
        resource.count(),
        resource.accelerators(),
        partition == null ? null : text(partition.typeAsString()),
        partition == null ? null : partition.count());
  }

  private static Governed.Description description(Document raw) {
    var components = new TreeMap<String, String>();
    raw.child("StatusDetails")
        .fields()
        .forEach((name, status) -> components.put(name, status.toString()));
    return new Governed.Description(
        text(raw, "FailureReason"),
        components,
        userName(raw.child("LastModifiedBy")),
        userName(raw.child("CreatedBy")),
        text(raw, "Description"));
  }

  private static @Nullable String userName(Document user) {
    return Stream.of(
            text(user.child("IamIdentity"), "Arn"),
            text(user, "UserProfileName"),
            text(user, "UserProfileArn"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
