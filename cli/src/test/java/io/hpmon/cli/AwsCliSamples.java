package io.hpmon.cli;

/** AWS CLI output, as text to be saved in one way or another. */
final class AwsCliSamples {
  static final String AT = "2027-03-01T09:00Z";
  static final String ARN = "arn:aws:sagemaker:us-west-2:111122223333:";

  static final String POLICY =
      json(
          "{'ClusterSchedulerConfigArn': '"
              + ARN
              + "cluster-scheduler-config/p1', 'ClusterSchedulerConfigId': 'p1', 'Name':"
              + " 'research', 'Status': 'UpdateFailed'}");

  private AwsCliSamples() {}

  static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"').replace(", ", ",\n    ");
  }

  static String block(String id, String status, String start, String end) {
    return "{'ReservedCapacityArn': '"
        + ARN
        + "reserved-capacity/"
        + id
        + "', 'Status': '"
        + status
        + "', 'InstanceType': 'ml.p5.48xlarge', 'TotalInstanceCount': 16, 'StartTime': "
        + start
        + ", 'EndTime': "
        + end
        + "}";
  }

  static String plan(String... blocks) {
    return json(
        "{'TrainingPlanArn': '"
            + ARN
            + "training-plan/llm', 'TrainingPlanName': 'llm', 'Status': 'Active',"
            + " 'TargetResources': ['hyperpod-cluster'], 'ReservedCapacitySummaries': ["
            + String.join(",", blocks)
            + "]}");
  }

  /** A listing of one plan, whose block ends as given. */
  static String plans(String end) {
    return "{\"TrainingPlanSummaries\": ["
        + plan(block("b1", "Active", "'2027-02-01T11:30:00+00:00'", end))
        + "]}\n";
  }
}
