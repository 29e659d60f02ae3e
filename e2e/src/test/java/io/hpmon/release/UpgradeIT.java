package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.Charge;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.StoreAdapter;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.Harness;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Today's code continues a release's scenario on the table that the release wrote. */
@SuppressWarnings("deprecation")
class UpgradeIT {
  private SavedTable saved;
  private String table;
  private Scenario scenario;

  @EachRelease
  void onlyTheWaitingEventsRaiseAlerts(Release release) throws IOException {
    upgradeFrom(release);
    // An alert of a type that the release did not have is not a repeat, so it is allowed.
    Set<String> released =
        saved.items().stream()
            .filter(SavedItem::isAlert)
            .map(item -> item.text("type"))
            .collect(Collectors.toSet());
    assertThat(pollUntilNothingHoldsDelivery())
        .extracting(alert -> alert.finding().type().label())
        .filteredOn(released::contains)
        .containsExactlyInAnyOrderElementsOf(
            saved.in("outbox ~event#").stream()
                .map(
                    item ->
                        item.data().fields().containsKey("node")
                            ? "node.unhealthy"
                            : "cluster.error")
                .toList());
  }

  @EachRelease
  void whatWasWaitingIsDeliveredOnce(Release release) throws IOException {
    upgradeFrom(release);
    pollUntilNothingHoldsDelivery();
    List<String> ids = waiting(Topic.EVENT).map(item -> item.data().text("id")).toList();
    assertThat(events().map(event -> event.text("id"))).containsOnlyOnceElementsOf(ids);
    for (Topic topic : List.of(Topic.MAIL, Topic.CHAT)) {
      // Mail and chat messages have no alert id, so the scenario leaves one alert of each type.
      assertThat(scenario.sns.on(topic).stream().flatMap(UpgradeIT::alertTypes))
          .as(topic.name())
          .containsOnlyOnceElementsOf(waiting(topic).map(item -> item.text("type")).toList());
    }
    // The alerts for a failing route wait until it works again.
    scenario.repairEverything();
    scenario.pollAfter("1h");
    assertThat(SavedTable.scan(table).in("outbox"))
        .extracting(SavedItem::key)
        .doesNotContainAnyElementsOf(
            saved.in("outbox").stream().filter(SavedItem::isAlert).map(SavedItem::key).toList());
  }

  @EachRelease
  void openConditionsResolveUnderTheirOldKeys(Release release) throws IOException {
    upgradeFrom(release);
    pollUntilNothingHoldsDelivery();
    scenario.sns.accepted.clear();
    scenario.repairEverything();
    scenario.pollAfter("1m");
    scenario.pollAfter("1h");
    assertThat(
            events()
                .map(event -> event.child("data"))
                .filter(data -> data.text("state").equals("resolved"))
                .map(data -> data.text("key")))
        .containsOnlyOnceElementsOf(
            saved.openConditions().stream().map(finding -> finding.text("key")).toList());
  }

  @EachRelease
  void aClaimAQuietKeyAndARetirementStillHold(Release release) throws IOException {
    upgradeFrom(release);
    Instant now = scenario.time.now();
    assertThat(scenario.store.claim(Lane.alerts(Topic.MAIL), "next", now, now.plusSeconds(1)))
        .isFalse();
    assertThat(scenario.nodeFails()).isFalse();
    assertThat(scenario.store.watched(Harness.HOME))
        .containsExactlyInAnyOrderElementsOf(scenario.scopes());
  }

  @EachRelease
  void theHoursThatItCountedAreOtherUseInEverySplit(Release release) throws IOException {
    upgradeFrom(release);
    Instant upgraded = scenario.time.now();
    PeriodCosts before = costsUntil(upgraded);
    Charge counted =
        before.lines().stream().map(Ledger.Line::charge).reduce(Charge.NONE, Charge::plus);
    assertThat(counted.used() > 0)
        .as("it has used hours if it has a ledger")
        .isEqualTo(!saved.in("ledger").isEmpty());

    for (CostSplit.By by : CostSplit.By.values()) {
      List<CostSplit.Row> rows = before.by(by).rows();
      assertThat(
              rows.stream()
                  .filter(row -> row.owner().name().equals("(other use)"))
                  .mapToLong(row -> row.amount().seconds())
                  .sum())
          .isEqualTo(counted.used());
      assertThat(
              rows.stream()
                  .map(row -> row.amount().cost())
                  .reduce(BigDecimal.ZERO, BigDecimal::add))
          .isEqualByComparingTo(counted.cost());
    }

    pollUntilNothingHoldsDelivery();
    assertThat(costsUntil(scenario.time.now()).by(CostSplit.By.CLUSTER).rows())
        .anyMatch(row -> row.owner().use() == CostSplit.Use.NAMED);
  }

  private PeriodCosts costsUntil(Instant end) {
    MonitorStore store = StoreAdapter.of(scenario.store);
    List<ScopeState> states = store.watched(Harness.HOME).stream().map(store::load).toList();
    return PeriodCosts.of(
        store.ledger(states, scenario.time.now(), pages -> {}), Instant.EPOCH, end);
  }

  private void upgradeFrom(Release release) throws IOException {
    saved = SavedTable.read(release.table());
    table = saved.restore();
    scenario = release.scenario();
    scenario.resumeOn(table);
  }

  /** A digest's attribute also lists the types that it sums up, which are not sent again. */
  private static Stream<String> alertTypes(Message message) {
    List<String> types = message.attributes().get("type");
    String digest = AlertType.MONITOR_DIGEST.label();
    return types.contains(digest) ? Stream.of(digest) : types.stream();
  }

  /** The crashed sender's claim lasts two minutes, and notices of changes wait for five. */
  private List<Alert> pollUntilNothingHoldsDelivery() {
    return Stream.of("1m", "1m", "1m", "5m")
        .flatMap(gap -> scenario.pollAfter(gap).stream())
        .toList();
  }

  private Stream<SavedItem> waiting(Topic topic) {
    return saved.in("outbox").stream().filter(item -> item.text("sk").startsWith(topic + ":"));
  }

  private Stream<Document> events() {
    return scenario.sns.on(Topic.EVENT).stream().map(message -> Json.parse(message.body()));
  }
}
