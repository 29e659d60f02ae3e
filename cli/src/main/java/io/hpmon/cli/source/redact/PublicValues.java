package io.hpmon.cli.source.redact;

import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.rules.ec2.FeeTag;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The texts in AWS's replies that say nothing about who the customer is. A text is public only if
 * both its field and its form are listed here. Field names are given with a capital first letter.
 */
final class PublicValues {
  private record Rule(Pattern field, Pattern value) {
    Rule(String field, String value) {
      this(Pattern.compile(field), Pattern.compile(value));
    }

    boolean allows(String name, String text) {
      return field.matcher(name).matches() && value.matcher(text).matches();
    }
  }

  /** One word with no long number in it, such as InService, ml.p5.48xlarge or usw2-az1. */
  private static final String WORD = "(?!.*\\d{6})[A-Za-z][\\w./#-]{0,79}";

  private static final String NUMBER = "-?\\d{1,10}(\\.\\d{1,20})?([eE]-?\\d{1,3})?";

  /** The objects whose fields this version knows. */
  private static final Set<String> KNOWN_OBJECTS =
      Set.of(
          """
          AbsoluteBorrowLimits AcceleratorPartition ActiveSoftwareUpdateConfig Apps AutoPatchConfig
          AutoScaling CapacityBlockExtensionOfferingSet CapacityBlockExtensionSet CapacityRequirements
          CapacityReservation CapacityReservationConfig CapacityReservationSet
          CapacityReservationSummaries ClusterSchedulerConfigSummaries ClusterSummaries CommitmentInfo
          ComputeQuotaConfig ComputeQuotaResources ComputeQuotaSummaries ComputeQuotaTarget CreatedBy
          CurrentPatchSchedule DeploymentConfig Eks Endpoints Error Errors GetMetricDataResult
          IamIdentity InstanceGroups InstanceRequirements InstanceState InstanceTypeDetails
          InstanceUsageSet InstancesSet LastModifiedBy MaximumBatchSize Messages MetricDataResults
          Orchestrator OverrideVpcConfig Placement PriorityClasses ProductionVariants Quotas
          ReservationSet ReservedCapacitySummaries ResourceSharingConfig ResourceSpec ResourcesUsage
          RestrictedInstanceGroups RollbackMaximumBatchSize RollingUpdatePolicy ScheduledUpdateConfig
          SchedulerConfig ShadowProductionVariants Slurm SlurmConfig StatusDetails SubnetSet TagSet
          TieredStorageConfig TrainingJobSummaries TrainingPlanExtensionOfferings
          TrainingPlanExtensions TrainingPlanSummaries VpcConfig
          """
              .split("\\s+"));

  /** The fields of known objects whose values AWS chooses from a list. */
  private static final String CHOICES =
      String.join(
          "|",
          """
          __type AcceleratorType ActivationState AppType AutoScalerType AvailabilityZone
          AvailabilityZoneId CapacityBlockExtensionStatus CapacityReservationPreference ClusterStatus
          Code CurrencyCode DeliveryPreference EndDateType EndpointStatus FairShare IdleResourceSharing
          ImageVersionStatus InstanceLifecycle InstanceMatchCriteria InstancePlatform InstanceType
          InstanceTypes Mode NodeProvisioningMode NodeRecovery NodeType OnStartDeepHealthChecks
          PatchingStrategy PaymentStatus PreemptTeamTasks PriorityClasses QuotaAppliedAtLevel
          ReservationType ReservedCapacityType ResourceType SecondaryStatus ServiceCode
          SlurmConfigStrategy SoftwareUpdateStatus State Status StatusCode Strategy TargetResources
          Tenancy TrainingJobStatus TrainingPlanStatus Type UltraServerType Unit
          """
              .split("\\s+"));

  private static final List<Rule> IN_KNOWN_OBJECTS =
      List.of(
          new Rule(CHOICES, WORD),
          new Rule("UpfrontFee", "\\d{1,18}(\\.\\d{1,18})?"),
          new Rule("Values", NUMBER + "|NaN"),
          new Rule("QuotaName", "(?!.*\\d{6})[ -?A-~]{1,200}"),
          new Rule("QuotaCode", "L-[0-9A-Z]{8}"),
          new Rule("Label", GpuMetric.NAME),
          new Rule("AppName", "default"),
          new Rule("TrainingPlanArn", "None"));

  /** These also hold for fields that AWS has added since this version. */
  private static final List<Rule> ANYWHERE =
      List.of(
          new Rule(".*", "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d[\\d:.]{0,13}(Z|[+-]\\d\\d:?\\d\\d)"),
          new Rule("(?!.*(Name|Id|Token|Value)$).*", "true|false"),
          new Rule(".*(Count|Hours|Minutes|Seconds|Percentage)", NUMBER),
          new Rule(".*InstanceTypes?", "(ml\\.)?[a-z]{1,4}\\d[a-z0-9-]{0,12}\\.\\d{0,3}x?large"),
          new Rule(
              ".*(Status|State)",
              "(?i)active|available|cancelled|completed|created|creating|degraded|deleted|deleting"
                  + "|disabled|enabled|expired|failed|healthy|inprogress|inservice|pending|running"
                  + "|scheduled|stopped|succeeded|unhealthy|updated|updating"));

  /** Users cannot make a tag whose key begins with aws:. */
  private static final Pattern TAG_KEY =
      Pattern.compile("aws:[a-z0-9]{1,32}:[A-Za-z:-]{1,64}|parallelcluster:cluster-name");

  private static final String SIZE_TAG = "aws:ec2capacityreservation:incrementalRequestedQuantity";

  private PublicValues() {}

  static boolean isKnownObject(String field) {
    return KNOWN_OBJECTS.contains(field);
  }

  /** {@code known} is true if every object around the field is {@link #isKnownObject known}. */
  static boolean includes(String field, String text, boolean known) {
    return ANYWHERE.stream().anyMatch(rule -> rule.allows(field, text))
        || (known && IN_KNOWN_OBJECTS.stream().anyMatch(rule -> rule.allows(field, text)));
  }

  static boolean includesTagKey(String key) {
    return key.equals(FeeTag.KEY) || TAG_KEY.matcher(key).matches();
  }

  static boolean includesTagValue(String key, String value) {
    return (key.equals(FeeTag.KEY) && FeeTag.parse(value).isPresent())
        || (key.equals(SIZE_TAG) && value.matches("\\d{1,9}"));
  }
}
