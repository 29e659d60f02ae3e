package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.delivery.Topic;
import io.hpmon.model.AlertType;
import io.hpmon.model.Silence;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * format-1.json holds a table in stored format 1. Every later version must read all of it and
 * repeat no alert. Never regenerate the file: add a new file for a new format.
 */
class StoredFormatIT extends Harness {
  private final String tableName = Moto.createTable();
  private final MonitorStore dynamo =
      new DynamoStore(() -> Moto.DYNAMO_DB, tableName, Duration.ofDays(400));

  /**
   * The account as it was when the file was written: a minute after the start, while mail could not
   * be delivered.
   */
  @BeforeEach
  void account() {
    var plan = account.plan("llm", "-9d", "20h", "30h", "9d");
    plan.inUse = 0;
    var cluster = account.cluster("prod").checkpointing("Enable", 20);
    cluster.group("workers", 16, plan).status = "Degraded";
    account
        .policy("research")
        .on(cluster)
        .set("UpdateFailed", "no")
        .components
        .put("FairShare", "UpdateFailed");
    account.quota("vision").on(cluster);
    account.quota("retired").set("Deleted", null);
    account.plan("next", "9h", "30d");
  }

  private void restore(UnaryOperator<String> edit) throws IOException {
    for (Document item :
        Json.parse(edit.apply(Files.readString(Path.of("src/test/resources/format-1.json"))))
            .children("items")) {
      var attributes = new HashMap<String, AttributeValue>();
      item.fields()
          .forEach(
              (name, value) ->
                  attributes.put(
                      name,
                      value instanceof String text
                          ? AttributeValue.fromS(text)
                          : AttributeValue.fromN(value.toString())));
      Moto.DYNAMO_DB.putItem(request -> request.tableName(tableName).item(attributes));
    }
    time.set(FakeTime.at("5m"));
  }

  private Monitor.Run pollDynamo() {
    return lead(monitor(dynamo, scope -> account));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFormat1TableIsReadInFullRepeatsNothingAndDeliversItsOutbox(
      boolean withFieldsFromALaterVersion) throws IOException {
    restore(
        json ->
            withFieldsFromALaterVersion
                ? json.replace("\"format\"", "\"later\": 1, \"format\"")
                    .replace(
                        "\\\"memory\\\":{", "\\\"later\\\":[{}],\\\"memory\\\":{\\\"later\\\":1,")
                : json);
    assertThat(dynamo.load(HOME).openConditions()).hasSize(3);
    assertThat(dynamo.glance().silences())
        .extracting(Silence::reason)
        .containsExactly("maintenance");
    assertThat(dynamo.history(HOME, Instant.EPOCH, time.now()).transitions()).hasSize(6);
    Monitor.Run run = pollDynamo();
    run.requireSuccess();
    assertThat(run.poll().alerts()).isEmpty();
    assertThat(run.poll().transitions()).isZero();
    assertThat(run.receipt().sent()).containsEntry(Topic.MAIL, 4).containsEntry(Topic.EVENT, 0);
  }

  @Test
  void aTableOfALaterFormatIsReportedByNameAndReadAsNew() throws IOException {
    restore(json -> json.replace("\"format\": 1", "\"format\": 2"));
    Monitor.Run run = pollDynamo();
    run.requireSuccess();
    assertThat(run.poll().alerts())
        .filteredOn(alert -> alert.finding().type() == AlertType.MONITOR_UNREADABLE)
        .hasSize(12)
        .allMatch(alert -> alert.finding().summary().contains("stored format 2"));
    assertThat(dynamo.load(HOME).openConditions()).hasSize(3);
  }
}
