package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Text;
import io.hpmon.poll.table.Item;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Checks conditions that were opened by the release that did not store stakes yet. The tests
 * imitate its table by removing the newer fields.
 */
class EarlierReleaseTest extends Harness {
  private static final Set<String> NEWER_FIELDS =
      Set.of("stakes", "lastTold", "pagerGroup", "idleSeconds");

  private final FakeCluster prod = account.cluster("prod");

  @BeforeEach
  void triageIsOn() {
    triage = true;
  }

  private void asTheEarlierReleaseStoredIt() {
    for (String pk : List.of("state#" + HOME.id(), "opened#" + Text.hash("oncall"))) {
      for (Item item : table.query(pk, " ", "~", 100)) {
        var attributes = new HashMap<>(item.attributes());
        Object data = attributes.get("data");
        String json =
            data instanceof Item.Data unwritten ? Json.write(unwritten.value()) : (String) data;
        attributes.put("data", Json.write(withoutNewerFields(Json.parse(json).fields())));
        plant(item.pk(), item.sk(), attributes);
      }
    }
  }

  private void theEarlierReleaseSawItFall(int from, int to) {
    Item item = table.get("state#" + HOME.id(), prod.arn).orElseThrow();
    var attributes = new HashMap<>(item.attributes());
    // In the JSON the cluster comes before its open conditions, so this changes the cluster's count
    // and not the alert's.
    attributes.put(
        "data",
        ((String) attributes.get("data"))
            .replaceFirst("\"currentCount\":" + from, "\"currentCount\":" + to));
    plant(item.pk(), item.sk(), attributes);
  }

  private static Map<Object, Object> withoutNewerFields(Map<?, ?> fields) {
    var kept = new LinkedHashMap<Object, Object>();
    fields.forEach(
        (name, value) -> {
          if (!NEWER_FIELDS.contains(name) && !name.toString().startsWith("previous-count|")) {
            kept.put(name, value instanceof Map<?, ?> nested ? withoutNewerFields(nested) : value);
          }
        });
    return kept;
  }

  @Test
  void anOldConditionCountsAsHavingFiredAtItsStoredNumbers() {
    var workers = prod.group("workers", 40, null).having(35);
    var plan = account.plan("llm", "-9d", "90d");
    plan.inUse = 6;
    plan.unhealthy = 2;
    assertThat(over(2, "2h")).hasSize(3);
    asTheEarlierReleaseStoredIt();
    workers.having(31);
    plan.inUse = 4;
    plan.unhealthy = 3;
    assertThat(over(3, "2h")).isEmpty();
    workers.having(30);
    plan.inUse = 3;
    plan.unhealthy = 4;
    assertThat(over(3, "2h"))
        .containsExactly("plan.idle firing", "plan.unhealthy firing", "cluster.degraded firing");
  }

  @Test
  void aGroupThatLostEveryNodeAfterAnAlertForOneMissingNodePages() {
    var workers = prod.group("workers", 64, null).having(63);
    over(2, "30m");
    asTheEarlierReleaseStoredIt();
    theEarlierReleaseSawItFall(63, 0);
    assertThat(store.load(HOME).live(Cluster.class).get(0).groups().get(0).currentCount()).isZero();
    workers.having(0);
    assertThat(over(2, "10m")).containsExactly("cluster.outage firing");
    assertThat(details(AlertType.CLUSTER_OUTAGE)).containsEntry("previousCount", 63);
  }

  @Test
  void anOldConditionKeepsItsOwnPagerIncidentUntilItEnds() {
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
    var old = account.quota("vision").on(prod).set("UpdateFailed", "no");
    poll();
    String key = Text.hash(raised.get(0).key());
    asTheEarlierReleaseStoredIt();
    routes.accepted.clear();
    old.set("UpdateFailed", "again").version++;
    poll();
    account.quota("speech").on(prod).set("UpdateFailed", "no");
    poll();
    old.set("Updated", null);
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "trigger", "resolve");
    assertThat(routes.of("oncall"))
        .map(json -> json.contains(key))
        .containsExactly(true, false, true);
  }

  @Test
  void aGroupThatWasScaledSinceItsShortageHasLostNothing() {
    var workers = prod.group("workers", 64, null).having(63);
    over(2, "30m");
    asTheEarlierReleaseStoredIt();
    theEarlierReleaseSawItFall(63, 7);
    workers.having(7).target = 32;
    assertThat(over(2, "10m")).isEmpty();
  }

  @Test
  void anIdlePlanThatHasGrownSinceIsComparedByWhatWasInUse() {
    var plan = account.plan("llm", "-9d", "90d", "1d", "90d");
    plan.inUse = 2;
    assertThat(over(2, "2h")).contains("plan.idle firing");
    asTheEarlierReleaseStoredIt();
    pollAt("25h");
    assertThat(over(3, "2h")).doesNotContain("plan.idle firing");
  }
}
