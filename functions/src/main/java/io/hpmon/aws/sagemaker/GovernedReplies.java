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
import software.amazon.awssdk.services.sagemaker.model.ComputeQuotaConfig;
import software.amazon.awssdk.services.sagemaker.model.ComputeQuotaSummary;
import software.amazon.awssdk.services.sagemaker.model.ComputeQuotaTarget;
import software.amazon.awssdk.services.sagemaker.model.DescribeClusterSchedulerConfigResponse;
import software.amazon.awssdk.services.sagemaker.model.DescribeComputeQuotaResponse;
import software.amazon.awssdk.services.sagemaker.model.UserContext;

/** SageMaker's replies about scheduler configs and compute quotas, as the model's records. */
@Internal
public final class GovernedReplies {
  private GovernedReplies() {}

  public static Governed policy(ClusterSchedulerConfigSummary one) {
    String arn = one.clusterSchedulerConfigArn();
    return new Governed(
        Kind.SCHEDULER_CONFIG,
        arn,
        name(one.clusterSchedulerConfigId(), arn),
        name(one.name(), arn),
        text(one.statusAsString()),
        one.clusterSchedulerConfigVersion(),
        text(one.clusterArn()),
        one.creationTime(),
        one.lastModifiedTime(),
        Map.of(),
        null,
        Governed.Description.NONE,
        false);
  }

  public static Governed policy(
      Governed known, DescribeClusterSchedulerConfigResponse one, Document raw) {
    return new Governed(
        Kind.SCHEDULER_CONFIG,
        known.arn(),
        known.id(),
        name(one.name(), known.arn()),
        text(one.statusAsString()),
        one.clusterSchedulerConfigVersion(),
        text(one.clusterArn()),
        one.creationTime(),
        one.lastModifiedTime(),
        SettingPaths.of(raw, "SchedulerConfig"),
        null,
        description(
            one.failureReason(), one.lastModifiedBy(), one.createdBy(), one.description(), raw),
        false);
  }

  public static Governed quota(ComputeQuotaSummary one, Document raw) {
    String arn = one.computeQuotaArn();
    return new Governed(
        Kind.COMPUTE_QUOTA,
        arn,
        name(one.computeQuotaId(), arn),
        name(one.name(), arn),
        text(one.statusAsString()),
        one.computeQuotaVersion(),
        text(one.clusterArn()),
        one.creationTime(),
        one.lastModifiedTime(),
        quotaSettings(raw),
        promise(one.computeQuotaConfig(), one.computeQuotaTarget(), one.activationStateAsString()),
        Governed.Description.NONE,
        false);
  }

  public static Governed quota(Governed known, DescribeComputeQuotaResponse one, Document raw) {
    return new Governed(
        Kind.COMPUTE_QUOTA,
        known.arn(),
        known.id(),
        name(one.name(), known.arn()),
        text(one.statusAsString()),
        one.computeQuotaVersion(),
        text(one.clusterArn()),
        one.creationTime(),
        one.lastModifiedTime(),
        quotaSettings(raw),
        promise(one.computeQuotaConfig(), one.computeQuotaTarget(), one.activationStateAsString()),
        description(
            one.failureReason(), one.lastModifiedBy(), one.createdBy(), one.description(), raw),
        false);
  }

  private static Map<String, Object> quotaSettings(Document raw) {
    return SettingPaths.of(raw, "ComputeQuotaConfig", "ComputeQuotaTarget", "ActivationState");
  }

  private static Quota promise(
      @Nullable ComputeQuotaConfig config,
      @Nullable ComputeQuotaTarget target,
      @Nullable String activation) {
    List<Quota.Share> shares =
        Stream.ofNullable(config)
            .flatMap(present -> present.computeQuotaResources().stream())
            .filter(share -> share != null && share.instanceTypeAsString() != null)
            .map(
                share ->
                    new Quota.Share(
                        share.instanceTypeAsString(),
                        share.count(),
                        share.accelerators(),
                        share.acceleratorPartition() == null
                            ? null
                            : text(share.acceleratorPartition().typeAsString()),
                        share.acceleratorPartition() == null
                            ? null
                            : share.acceleratorPartition().count()))
            .toList();
    return new Quota(
        target == null ? null : text(target.teamName()),
        activation == null || activation.equals("Enabled"),
        shares);
  }

  private static Governed.Description description(
      @Nullable String reason,
      @Nullable UserContext modifiedBy,
      @Nullable UserContext createdBy,
      @Nullable String text,
      Document raw) {
    var components = new TreeMap<String, String>();
    raw.child("StatusDetails")
        .fields()
        .forEach((name, status) -> components.put(name, status.toString()));
    return new Governed.Description(
        text(reason), components, who(modifiedBy), who(createdBy), text(text));
  }

  private static @Nullable String who(@Nullable UserContext user) {
    if (user == null) {
      return null;
    }
    return Stream.of(
            user.iamIdentity() == null ? null : user.iamIdentity().arn(),
            user.userProfileName(),
            user.userProfileArn())
        .map(ReplyValues::text)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
