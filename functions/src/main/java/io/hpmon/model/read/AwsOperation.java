package io.hpmon.model.read;

import static io.hpmon.model.read.AwsService.EC2;
import static io.hpmon.model.read.AwsService.SAGEMAKER;
import static io.hpmon.model.read.AwsService.SERVICE_QUOTAS;

import io.hpmon.Internal;
import java.util.stream.Stream;

/** Every read that the monitor makes in a watched account, named as AWS names it. */
@Internal
public enum AwsOperation {
  ListClusterSchedulerConfigs(SAGEMAKER),
  DescribeClusterSchedulerConfig(SAGEMAKER),
  ListComputeQuotas(SAGEMAKER),
  DescribeComputeQuota(SAGEMAKER),
  ListTrainingPlans(SAGEMAKER),
  DescribeTrainingPlan(SAGEMAKER),
  ListClusters(SAGEMAKER),
  DescribeCluster(SAGEMAKER),
  DescribeClusterEvent(SAGEMAKER),
  DescribeTrainingPlanExtensionHistory(SAGEMAKER),
  SearchTrainingPlanOfferings(SAGEMAKER),
  ListTrainingJobs(SAGEMAKER),
  ListEndpoints(SAGEMAKER),
  DescribeEndpoint(SAGEMAKER),
  ListApps(SAGEMAKER),
  ListCapacityReservations(SAGEMAKER),
  DescribeCapacityReservation(SAGEMAKER),
  GetCapacityReservationUsage(SAGEMAKER),
  DescribeCapacityReservations(EC2),
  DescribeCapacityBlockExtensionHistory(EC2),
  DescribeCapacityBlockExtensionOfferings(EC2),
  DescribeInstances(EC2),
  DescribeSubnets(EC2),
  ListServiceQuotas(SERVICE_QUOTAS),
  GetMetricData(AwsService.CLOUDWATCH);

  private final AwsService service;

  AwsOperation(AwsService service) {
    this.service = service;
  }

  public AwsService service() {
    return service;
  }

  /** What a role must be granted, as in {@code sagemaker:ListClusters}. */
  public String iamAction() {
    return service.id() + ":" + name();
  }

  /** For a name that was stored as text. A name that this version does not know stays as it is. */
  public static String iamAction(String name) {
    return Stream.of(values())
        .filter(operation -> operation.name().equals(name))
        .findFirst()
        .map(AwsOperation::iamAction)
        .orElse(name);
  }
}
