package io.hpmon.e2e;

import io.hpmon.aws.Clients;
import io.hpmon.support.Document;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;

/** One moto server on loopback, started for the first test that needs it. */
public final class Moto {
  static final String URL = start();
  public static final DynamoDbClient DYNAMO_DB = client(DynamoDbClient.builder()).build();

  private static final AtomicInteger NAMES = new AtomicInteger();

  private Moto() {}

  static <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B client(B builder) {
    var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test"));
    return new Clients(Template.HOME.region(), credentials, Clients.http(), config -> {})
        .retried(builder, Duration.ofSeconds(60))
        .endpointOverride(URI.create(URL));
  }

  /** All tests share one server, so each resource needs a unique name. */
  static String unique(String name) {
    return name + "-" + NAMES.incrementAndGet();
  }

  /** A new table as template.yaml defines it. */
  public static String createTable() {
    Document table = Template.with(Map.of()).properties("StateTable");
    String name = unique("StateTable");
    DYNAMO_DB.createTable(
        request ->
            request
                .tableName(name)
                .billingMode(table.text("BillingMode"))
                .attributeDefinitions(
                    table.children("AttributeDefinitions").stream()
                        .map(
                            entry ->
                                AttributeDefinition.builder()
                                    .attributeName(entry.text("AttributeName"))
                                    .attributeType(entry.text("AttributeType"))
                                    .build())
                        .toList())
                .keySchema(
                    table.children("KeySchema").stream()
                        .map(
                            entry ->
                                KeySchemaElement.builder()
                                    .attributeName(entry.text("AttributeName"))
                                    .keyType(entry.text("KeyType"))
                                    .build())
                        .toList()));
    return name;
  }

  private static String start() {
    try {
      Path log = Path.of("target/moto.log");
      var builder =
          new ProcessBuilder("moto_server", "-H", "127.0.0.1", "-p", "0")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().put("MOTO_ACCOUNT_ID", Template.HOME.account());
      Process server = builder.start();
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    server.descendants().forEach(ProcessHandle::destroy);
                    server.destroy();
                  }));
      for (int waited = 0; waited < 600 && !server.waitFor(100, TimeUnit.MILLISECONDS); waited++) {
        Matcher listening =
            Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)\\s")
                .matcher(Files.readString(log));
        if (listening.find()) {
          return listening.group(1);
        }
      }
      throw new IllegalStateException("moto did not start: " + Files.readString(log));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(
          "these tests need moto_server on PATH, which bin/test sees to", e);
    }
  }
}
