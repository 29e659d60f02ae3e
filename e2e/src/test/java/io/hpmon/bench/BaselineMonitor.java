package io.hpmon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;
import software.amazon.awssdk.services.sns.SnsClient;

/**
 * A naive monitor that the benchmark compares against. With one call at a time, it describes each
 * resource, reads its stored status, stores any change, and publishes a failure.
 */
public final class BaselineMonitor implements RequestStreamHandler {
  private final SageMakerClient sageMaker = SageMakerClient.create();
  private final DynamoDbClient rows = DynamoDbClient.create();
  private final SnsClient topics = SnsClient.create();

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    var statuses = new LinkedHashMap<String, String>();
    sageMaker
        .listClustersPaginator(list -> list.maxResults(100))
        .clusterSummaries()
        .forEach(
            summary ->
                statuses.put(
                    summary.clusterArn(),
                    sageMaker
                        .describeCluster(get -> get.clusterName(summary.clusterName()))
                        .clusterStatusAsString()));
    sageMaker
        .listTrainingPlansPaginator(list -> list.maxResults(100))
        .trainingPlanSummaries()
        .forEach(
            summary ->
                statuses.put(
                    summary.trainingPlanArn(),
                    sageMaker
                        .describeTrainingPlan(
                            get -> get.trainingPlanName(summary.trainingPlanName()))
                        .statusAsString()));
    sageMaker
        .listComputeQuotasPaginator(list -> list.maxResults(100))
        .computeQuotaSummaries()
        .forEach(
            summary ->
                statuses.put(
                    summary.computeQuotaArn(),
                    sageMaker
                        .describeComputeQuota(get -> get.computeQuotaId(summary.computeQuotaId()))
                        .statusAsString()));
    sageMaker
        .listClusterSchedulerConfigsPaginator(list -> list.maxResults(100))
        .clusterSchedulerConfigSummaries()
        .forEach(
            summary ->
                statuses.put(
                    summary.clusterSchedulerConfigArn(),
                    sageMaker
                        .describeClusterSchedulerConfig(
                            get -> get.clusterSchedulerConfigId(summary.clusterSchedulerConfigId()))
                        .statusAsString()));
    statuses.forEach(this::compare);
    output.write("{}".getBytes(UTF_8));
  }

  private void compare(String arn, String status) {
    var row =
        new HashMap<>(Map.of("pk", AttributeValue.fromS(arn), "sk", AttributeValue.fromS("-")));
    AttributeValue stored =
        rows.getItem(get -> get.tableName("baseline").key(row)).item().get("status");
    if (stored == null || !stored.s().equals(status)) {
      row.put("status", AttributeValue.fromS(status));
      rows.putItem(put -> put.tableName("baseline").item(row));
      if (status.endsWith("Failed")) {
        topics.publish(
            publish ->
                publish.topicArn(System.getenv("ALERT_TOPIC_ARN")).message(arn + " is " + status));
      }
    }
  }
}
