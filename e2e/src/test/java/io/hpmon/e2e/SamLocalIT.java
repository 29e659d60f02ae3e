package io.hpmon.e2e;

import static io.hpmon.e2e.Deployment.event;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.SandboxServer;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Topic;
import io.hpmon.poll.Store;
import io.hpmon.support.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The packaged handlers, with the variables that sam local gives them. */
class SamLocalIT {
  /** sam local gives each topic's logical id for its ARN, and applies --env-vars. */
  @ParameterizedTest
  @CsvSource({
    "PollFunction,poll,of plan llm-pretrain",
    "EventFunction,node-unhealthy,Xid 79",
    "DigestFunction,digest,[DIGEST]",
    "WorkerFunction,worker,of plan llm-pretrain"
  })
  void underSamLocalEachFunctionIsADryRunOnTheSandbox(String function, String event, String printed)
      throws Exception {
    Template local = Template.with(Map.of());
    try (var sandbox =
        SandboxServer.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            () -> new DemoAccount(Instant.now()).at(Instant.now()))) {
      var environment =
          new HashMap<>(Map.of("AWS_SAM_LOCAL", "true", "AWS_ENDPOINT_URL", sandbox.url()));
      Json.parse(event("env/sandbox"))
          .child("Parameters")
          .fields()
          .forEach((name, value) -> environment.put(name, (String) value));
      environment.replace("SANDBOX_URL", sandbox.url());
      try (var lambda = new LambdaProcess(local, function, environment)) {
        lambda.succeed(event(event));
        assertThat(lambda.log()).contains("Dry run", printed);
      }
    }
  }

  @Test
  void aDryRunOfAWorkerAssumesNoRole() throws Exception {
    try (var sageMaker =
            SandboxServer.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                () -> AccountBuilder.withGovernanceStatus("UpdateFailed"));
        var worker =
            new LambdaProcess(
                Template.with(Map.of("Regions", "us-east-1")),
                "WorkerFunction",
                Map.of(
                    "AWS_SAM_LOCAL",
                    "true",
                    "ACCOUNT_ID",
                    "123456789012",
                    "AWS_ENDPOINT_URL",
                    sageMaker.url()))) {
      worker.succeed(event("worker"));
      assertThat(worker.log()).contains("research failed to update").doesNotContain("AssumeRole");
    }
  }

  @Test
  void underSamLocalAPollOnADeployedTableRetiresNoScope() throws Exception {
    try (var stack = new Deployment(Map.of("Regions", "us-east-1"))) {
      stack.account = new AccountBuilder(Template.HOME).account;
      stack.function("WorkerFunction").succeed(event("worker"));
      var environment = new HashMap<>(stack.endpoints());
      environment.putAll(Map.of("AWS_SAM_LOCAL", "true", "REGIONS", "", "SCOPE_QUEUE_URL", ""));
      try (var local = new LambdaProcess(stack.template, "PollFunction", environment)) {
        local.succeed(event("poll"));
      }

      assertThat(stack.hpmon("status")).contains("111122223333/us-east-1");
    }
  }

  @Test
  void aLocalPollWithoutTheRoutesLeavesTheirAlertsWaitingAndOnlyTheDeployedPollDropsThem()
      throws Exception {
    try (var stack = new Deployment(Map.of())) {
      stack.account = AccountBuilder.withGovernanceStatus("UpdateFailed");
      var environment = new HashMap<>(stack.endpoints());
      environment.putAll(
          Map.of("AWS_SAM_LOCAL", "true", "ROUTES_SECRET_ARN", "", "CHAT_TOPIC_ARN", ""));
      try (var local = new LambdaProcess(stack.template, "PollFunction", environment)) {
        local.succeed(event("poll"));
        local.succeed(event("poll"));
      }
      Store store =
          new DynamoStore(
              () -> Moto.client(DynamoDbClient.builder()).build(),
              stack.template.refs.get("StateTable"),
              Duration.ZERO);
      assertThat(store.glance().lanes()).containsExactly(Lane.alerts(Topic.CHAT), Lane.ROUTES);
      stack.poll();
      assertThat(store.glance().lanes()).isEmpty();
    }
  }
}
