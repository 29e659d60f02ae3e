package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.SandboxServer;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/**
 * A stack on moto with the table, topics, queues, alarms and outputs of template.yaml. A local
 * server plays SageMaker, EC2, CloudWatch's metrics and Service Quotas, and serves the demo account
 * unless a test sets another.
 */
public final class Deployment implements AutoCloseable {
  public static final SnsClient SNS = Moto.client(SnsClient.builder()).build();
  static final SqsClient SQS = Moto.client(SqsClient.builder()).build();
  static final CloudWatchClient CLOUD_WATCH = Moto.client(CloudWatchClient.builder()).build();

  public final String name = Moto.unique("monitor");
  public final Template template;
  final SandboxServer sageMaker;
  public volatile Account account = new DemoAccount(Instant.now()).at(Instant.now());

  private final Map<String, LambdaProcess> warmFunctions = new HashMap<>();

  public Deployment(Map<String, String> parameters) throws IOException {
    template = Template.with(parameters);
    template.refs.put("StateTable", Moto.createTable());
    template
        .ofType("AWS::SNS::Topic")
        .forEach(
            id ->
                template.refs.put(
                    id, SNS.createTopic(request -> request.name(name + id)).topicArn()));
    template
        .ofType("AWS::SQS::Queue")
        .forEach(
            id ->
                template.refs.put(
                    id, SQS.createQueue(request -> request.queueName(name + id)).queueUrl()));
    template.ofType("AWS::CloudWatch::Alarm").forEach(this::createAlarm);
    createStack(template.outputs());
    sageMaker =
        SandboxServer.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), () -> account);
  }

  static String event(String name) throws IOException {
    return Files.readString(Template.ROOT.resolve("events/" + name + ".json"));
  }

  public Map<String, String> endpoints() {
    return Map.of(
        "AWS_ENDPOINT_URL",
        Moto.URL,
        "AWS_ENDPOINT_URL_SAGEMAKER",
        sageMaker.url(),
        "AWS_ENDPOINT_URL_CLOUDWATCH",
        sageMaker.url(),
        "AWS_ENDPOINT_URL_EC2",
        sageMaker.url(),
        "AWS_ENDPOINT_URL_SERVICE_QUOTAS",
        sageMaker.url());
  }

  LambdaProcess function(String id) throws IOException {
    if (!warmFunctions.containsKey(id)) {
      warmFunctions.put(id, new LambdaProcess(template, id, endpoints()));
    }
    return warmFunctions.get(id);
  }

  Document poll() throws IOException, InterruptedException {
    return function("PollFunction").succeed(event("poll"));
  }

  /**
   * Subscribes a new queue to a topic. Each call of the returned supplier gives the messages that
   * have arrived since its last call.
   */
  public Supplier<List<Document>> subscribe(String topic, String filterPolicy) {
    String url = SQS.createQueue(request -> request.queueName(Moto.unique("inbox"))).queueUrl();
    String arn =
        SQS.getQueueAttributes(
                request -> request.queueUrl(url).attributeNames(QueueAttributeName.QUEUE_ARN))
            .attributes()
            .get(QueueAttributeName.QUEUE_ARN);
    SNS.subscribe(
        request ->
            request
                .topicArn(template.refs.get(topic))
                .protocol("sqs")
                .endpoint(arn)
                .attributes(
                    filterPolicy == null ? Map.of() : Map.of("FilterPolicy", filterPolicy)));
    return () -> take(url).stream().map(Json::parse).toList();
  }

  static List<String> take(String queueUrl) {
    var bodies = new ArrayList<String>();
    while (bodies.addAll(
        SQS
            .receiveMessage(
                request ->
                    request.queueUrl(queueUrl).maxNumberOfMessages(10).visibilityTimeout(3600))
            .messages()
            .stream()
            .map(message -> message.body())
            .toList())) {
      assertThat(bodies).hasSizeLessThan(10_000);
    }
    return bodies;
  }

  /** Each notification from EventTopic as "type state name". */
  static List<String> eventSummaries(List<Document> notifications) {
    return notifications.stream()
        .map(notification -> Json.parse(notification.text("Message")))
        .map(
            event ->
                event.text("type")
                    + " "
                    + event.child("data").text("state")
                    + " "
                    + event.child("data").text("name"))
        .toList();
  }

  @Override
  public void close() {
    warmFunctions.values().forEach(LambdaProcess::close);
    sageMaker.close();
  }

  private void createAlarm(String id) {
    Document alarm = template.properties(id);
    template.refs.put(id, name + id);
    CLOUD_WATCH.putMetricAlarm(
        request ->
            request
                .alarmName(name + id)
                .namespace(alarm.text("Namespace"))
                .metricName(alarm.text("MetricName"))
                .statistic(alarm.text("Statistic"))
                .actionsEnabled(true)
                .period(Integer.valueOf(alarm.text("Period")))
                .evaluationPeriods(Integer.valueOf(alarm.text("EvaluationPeriods")))
                .comparisonOperator(alarm.text("ComparisonOperator"))
                .threshold(Double.valueOf(alarm.text("Threshold"))));
  }

  /** Makes the stack again with another value for one output. Its resources stay. */
  void replaceOutput(String key, String value) {
    try (CloudFormationClient cloudFormation =
        Moto.client(CloudFormationClient.builder()).build()) {
      cloudFormation.deleteStack(request -> request.stackName(name));
    }
    var outputs = new HashMap<>(template.outputs());
    outputs.put(key, value);
    createStack(outputs);
  }

  /** moto cannot run the SAM transform, so its stack has only the parameters and outputs. */
  private void createStack(Map<String, String> values) {
    var parameters = new HashMap<String, Object>();
    template.parameters.forEach(
        (key, value) -> parameters.put(key, Map.of("Type", "String", "Default", value)));
    var outputs = new HashMap<String, Object>();
    values.forEach((key, value) -> outputs.put(key, Map.of("Value", value)));
    try (CloudFormationClient cloudFormation =
        Moto.client(CloudFormationClient.builder()).build()) {
      cloudFormation.createStack(
          request ->
              request
                  .stackName(name)
                  .templateBody(
                      Json.write(
                          Map.of(
                              "Parameters",
                              parameters,
                              "Resources",
                              Map.of(),
                              "Outputs",
                              outputs))));
    }
  }

  /** The output of a command on this stack, which must succeed. */
  String hpmon(String command) throws Exception {
    return HpmonRun.run(HpmonRun.signedIn(Map.of()), command, "--stack", name).ok();
  }

  static List<String> subjects(List<Document> mails) {
    return mails.stream().map(mail -> mail.text("Subject")).toList();
  }
}
