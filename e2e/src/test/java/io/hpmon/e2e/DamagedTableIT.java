package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Silence;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The real store on moto, with items that no version of the monitor writes. */
class DamagedTableIT extends Harness {
  private final String name = Moto.createTable();
  private final List<String> calls = new ArrayList<>();
  private final MonitorStore dynamo =
      new DynamoStore(
          () -> {
            calls.add("call");
            return Moto.DYNAMO_DB;
          },
          name,
          Duration.ofDays(400));
  private final Monitor warm = monitor(dynamo, scope -> account);

  private void put(String pk, String sk, Map<String, AttributeValue> more) {
    var item = new HashMap<>(more);
    item.putAll(Map.of("pk", AttributeValue.fromS(pk), "sk", AttributeValue.fromS(sk)));
    Moto.DYNAMO_DB.putItem(request -> request.tableName(name).item(item));
  }

  private List<Alert> pollDynamo() {
    time.sleep(Duration.ofMinutes(1));
    Monitor.Run run = warm.lead(HOME, List.of(), "run", deadline());
    run.requireSuccess();
    return run.poll().alerts();
  }

  @Test
  void attributesOfAnyTypeAreCopiedAndBlockNeitherStateNorClaims() {
    var policy = account.policy("research").set("CreateFailed", "no");
    var odd = AttributeValue.fromM(Map.of("n", AttributeValue.fromN("1.5")));
    put(
        "state#" + HOME.id(),
        policy.arn,
        Map.of("data", odd, "version", AttributeValue.fromS("one")));
    put("scopes", HOME.id(), Map.of("revision", AttributeValue.fromN("2.5")));
    put("claims", "MAIL:alerts", Map.of("until", AttributeValue.fromS("soon")));
    put("claims", "EVENT:" + HOME.id(), Map.of());
    assertThat(pollDynamo())
        .extracting(alert -> alert.finding().type().label())
        .containsExactly("monitor.unreadable", "monitor.unreadable", "scheduler-config.failed");
    assertThat(sns.on(Topic.EVENT)).hasSize(3);
    assertThat(sns.on(Topic.MAIL)).hasSize(2);
    assertThat(Moto.DYNAMO_DB.scan(request -> request.tableName(name)).items())
        .filteredOn(item -> odd.equals(item.get("data")))
        .hasSize(1);
    assertThat(pollDynamo()).isEmpty();
  }

  @Test
  void anIdlePollMakesTwoCallsBesideTwoHundredSilencesAndAnUnreadableAlert() {
    for (int index = 0; index < 200; index++) {
      dynamo.addSilence(
          new Silence(
              "s" + index, "plan.*", null, null, time.now(), FakeTime.at("1d"), "why", "who"));
    }
    put("outbox", "MAIL:alerts#0#a", Map.of("format", AttributeValue.fromN("2")));
    assertThat(pollDynamo()).hasSize(1);
    calls.clear();
    pollDynamo();
    assertThat(calls).hasSize(2);
  }
}
