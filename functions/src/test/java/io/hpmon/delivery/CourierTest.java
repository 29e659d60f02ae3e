package io.hpmon.delivery;

import static io.hpmon.model.Severity.CRITICAL;
import static io.hpmon.model.Severity.INFO;
import static io.hpmon.model.Severity.WARNING;
import static io.hpmon.testing.Samples.firing;
import static io.hpmon.testing.Samples.resolved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Deadline;
import io.hpmon.support.Json;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import io.hpmon.testing.Samples;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CourierTest extends Harness {
  private static final List<Lane> LANES = List.of(Lane.events(HOME), Lane.alerts(Topic.MAIL));

  private Receipt deliver(Alert... alerts) {
    return deliver(List.of(alerts));
  }

  private Receipt deliver(List<Alert> alerts) {
    Samples.enqueue(store, chat, alerts);
    return courier().deliverAll(LANES, "run", deadline());
  }

  private Courier courier() {
    return new Courier(
        store,
        store,
        Destinations.of(sns, new Routing(chat, false), ZoneOffset.UTC, time),
        Tasks.SERIAL,
        null);
  }

  private static List<Alert> many(int count, Severity severity) {
    return IntStream.range(0, count)
        .mapToObj(index -> firing(severity.label() + index, severity))
        .toList();
  }

  private List<String> eventIds() {
    return sns.on(Topic.EVENT).stream()
        .map(message -> Json.parse(message.body()).text("id"))
        .toList();
  }

  private List<List<String>> mailedTeams() {
    return sns.on(Topic.MAIL).stream().map(mail -> mail.attributes().get("team")).toList();
  }

  @Test
  void eachResourceGetsAMailAndThoseWithOnlyInfoShareOne() {
    Receipt receipt =
        deliver(
            firing("a", INFO),
            firing("b", WARNING),
            firing("c", INFO),
            resolved("b", INFO),
            firing("d", CRITICAL),
            firing("e", WARNING),
            firing("f", WARNING));
    assertThat(mailedTeams())
        .containsExactly(List.of("d"), List.of("b"), List.of("e"), List.of("f"), List.of("a", "c"));
    assertThat(receipt)
        .isEqualTo(new Receipt(Map.of(Topic.EVENT, 7, Topic.MAIL, 7), List.of(), null));
    receipt.requireClean();
    assertThat(store.glance().anyWaiting()).isFalse();
  }

  @Test
  void moreThanFiveMailsBecomeOnePerSeverity() {
    deliver(
        Stream.of(many(2, INFO), many(3, WARNING), many(2, CRITICAL))
            .flatMap(List::stream)
            .toList());
    assertThat(sns.on(Topic.MAIL))
        .extracting(Message::severity)
        .containsExactly(CRITICAL, WARNING, INFO);
    assertThat(mailedTeams().get(1)).hasSize(3);
  }

  @Test
  void scopesThatBecomeBlindTogetherShareAMail() {
    for (String region : List.of("us-east-1", "eu-north-1")) {
      monitor(
              store,
              scope -> {
                throw new ReadException("AssumeRole", ReadException.Cause.DENIED, "no");
              })
          .work(new Scope("999988887777", region), "run", deadline());
    }
    assertThat(sns.on(Topic.MAIL)).isEmpty();
    deliver();
    assertThat(sns.on(Topic.MAIL))
        .singleElement()
        .extracting(mail -> mail.attributes().get("region"))
        .isEqualTo(List.of("eu-north-1", "us-east-1"));
  }

  @Test
  void eventsGoCriticalFirstInFullBatchesWithNoKeyTwice() {
    var alerts = new ArrayList<>(many(17, INFO));
    alerts.addAll(List.of(firing("x", CRITICAL), resolved("x", CRITICAL), firing("y", WARNING)));
    deliver(alerts);
    assertThat(eventIds())
        .hasSize(20)
        .startsWith("firing-x", "firing-y")
        .element(10)
        .isEqualTo("resolved-x");
    assertThat(sns.calls).filteredOn(Topic.EVENT::equals).hasSize(2);
  }

  @Test
  void aLongHistoryOfOneKeyKeepsItsOrder() {
    var alerts = new ArrayList<>(many(9, CRITICAL));
    for (int index = 0; index < 12; index++) {
      alerts.add(Samples.alert("x" + index, Alert.State.FIRING, Samples.finding("x", CRITICAL)));
    }
    alerts.addAll(many(30, INFO));
    deliver(alerts);
    assertThat(eventIds())
        .hasSize(51)
        .filteredOn(id -> id.startsWith("x"))
        .isEqualTo(IntStream.range(0, 12).mapToObj(index -> "x" + index).toList());
  }

  @Test
  void whatIsTooLargeIsSplitNoMoreThanItMustBe() {
    deliver(
        IntStream.range(0, 7)
            .mapToObj(index -> Samples.saying("big" + index, "é".repeat(40_000)))
            .toList());
    assertThat(mailedTeams()).extracting(List::size).containsExactly(3, 3, 1);
    assertThat(sns.calls).filteredOn(Topic.EVENT::equals).hasSize(3);
  }

  @Test
  void aRefusedAlertHoldsBackItsOwnKeyOnly() {
    sns.verdict =
        (topic, message) ->
            message.body().contains("firing-critical3")
                ? new Result.Refused("no")
                : new Result.Accepted();
    var alerts = new ArrayList<>(many(12, CRITICAL));
    alerts.add(resolved("critical3", CRITICAL));
    Receipt receipt = deliver(alerts);
    assertThat(receipt)
        .isEqualTo(
            new Receipt(
                Map.of(Topic.EVENT, 11, Topic.MAIL, 11),
                List.of("EVENT: no", "MAIL: no"),
                FakeTime.START));
    assertThatThrownBy(receipt::requireClean).hasMessageContaining("EVENT: no; MAIL: no");
    sns.heal();
    deliver();
    assertThat(eventIds()).hasSize(13).endsWith("firing-critical3", "resolved-critical3");
  }

  @Test
  void aTopicThatIsDownIsSkippedAfterThreeCallsAndDelaysNoOther() {
    sns.verdict =
        (topic, message) ->
            topic == Topic.EVENT ? new Result.Unsure("timeout") : new Result.Accepted();
    assertThat(deliver(many(100, CRITICAL)).faults()).containsExactly("EVENT: timeout");
    assertThat(sns.calls).containsExactly(Topic.EVENT, Topic.EVENT, Topic.EVENT, Topic.MAIL);
    sns.heal();
    deliver();
    assertThat(eventIds()).hasSize(100);
    assertThat(sns.on(Topic.MAIL)).hasSize(1);
  }

  @Test
  void aTopicThatRefusesEverythingIsSkippedAfterThreeCallsHoweverManyLanesWait() {
    sns.verdict =
        (topic, message) -> new Result.Refused("denied", Result.Refused.About.DESTINATION);
    var alerts = new ArrayList<>(many(400, CRITICAL));
    for (int index = 0; index < 20; index++) {
      alerts.add(
          from(new Scope("999988887777", "us-east-" + index), firing("far" + index, WARNING)));
    }
    assertThat(deliver(alerts).oldestUnsent()).isEqualTo(FakeTime.START);
    assertThat(sns.calls)
        .containsExactly(Topic.EVENT, Topic.EVENT, Topic.EVENT, Topic.MAIL, Topic.MAIL);
  }

  @Test
  void aBatchWithRefusedEntriesIsNotSplitAndSentAgain() {
    sns.verdict =
        (topic, message) ->
            topic == Topic.EVENT
                ? new Result.Refused("no", Result.Refused.About.ENTRY)
                : new Result.Accepted();
    deliver(many(50, CRITICAL));
    assertThat(sns.calls).filteredOn(Topic.EVENT::equals).hasSize(5);
  }

  @Test
  void criticalAlertsOfEveryLaneAreSentBeforeAnyOtherAlert() {
    var alerts = new ArrayList<>(many(30, WARNING));
    alerts.add(from(new Scope("999988887777", "us-east-1"), firing("far", CRITICAL)));
    assertThat(deliver(alerts).oldestUnsent()).isNull();
    assertThat(eventIds()).hasSize(31).startsWith("firing-far");
  }

  @Test
  void mailGoesOutWhileTheEventTopicHangs() {
    Samples.enqueue(store, false, List.of(firing("a", CRITICAL)));
    var mailed = new CountDownLatch(1);
    Publisher publisher =
        (topic, messages) -> {
          try {
            if (topic == Topic.MAIL) {
              mailed.countDown();
            }
            return List.of(
                mailed.await(1, TimeUnit.MINUTES)
                    ? new Result.Accepted()
                    : new Result.Unsure("hung"));
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
        };
    var courier =
        new Courier(
            store,
            store,
            Destinations.of(publisher, new Routing(false, false), ZoneOffset.UTC, time),
            Tasks.threaded(),
            null);
    assertThat(courier.deliver(LANES, "run", deadline()).sent())
        .isEqualTo(Map.of(Topic.EVENT, 1, Topic.MAIL, 1));
  }

  @Test
  void anExceptionInOneDestinationDoesNotStopTheOthers() {
    sns.verdict =
        (topic, message) -> {
          if (topic == Topic.EVENT) {
            throw new IllegalStateException("no client");
          }
          return new Result.Accepted();
        };
    assertThat(deliver(firing("a", CRITICAL)).faults()).containsExactly("EVENT: no client");
    Samples.enqueue(store, false, List.of(firing("b", CRITICAL)));
    Outbox broken =
        Intercepted.of(
            Outbox.class,
            store,
            (method, arguments, real) -> {
              if (arguments[0].equals(Lane.events(HOME))) {
                throw new IllegalStateException("hot key");
              }
              return real.proceed();
            });
    assertThatThrownBy(
            () ->
                new Courier(
                        broken,
                        store,
                        Destinations.of(sns, new Routing(false, false), ZoneOffset.UTC, time),
                        Tasks.SERIAL,
                        null)
                    .deliver(LANES, "run", deadline()))
        .hasMessage("hot key");
    assertThat(mailedTeams()).containsExactly(List.of("a"), List.of("b"));
  }

  @Test
  void anAlertThatCannotBeFormattedHoldsBackOnlyItself() {
    var alerts = new ArrayList<>(many(8, CRITICAL));
    Finding finding = Samples.finding("odd", CRITICAL);
    alerts.add(
        Samples.alert(
            "odd", Alert.State.FIRING, finding.reworded(finding.title(), "", null, Map.of())));
    assertThat(deliver(alerts).sent()).containsEntry(Topic.MAIL, 8);
  }

  private static Alert from(Scope scope, Alert alert) {
    return new Alert(alert.id(), scope, alert.time(), alert.state(), false, alert.finding());
  }

  @Test
  void aTopicThatRefusesSomeCallsIsAlsoSkippedAfterThreeRefusals() {
    sns.verdict =
        (topic, message) ->
            topic == Topic.EVENT && sns.calls.size() % 2 != 0
                ? new Result.Refused("throttled", Result.Refused.About.DESTINATION)
                : new Result.Accepted();
    deliver(many(90, CRITICAL));
    assertThat(eventIds()).hasSize(20);
  }

  @Test
  void theReceiptHasTheTimeOfTheOldestUnsentAlert() {
    sns.verdict = (topic, message) -> new Result.Unsure("timeout");
    List<Alert> alerts =
        Stream.of("2m", "1m", "3m")
            .map(
                at ->
                    new Alert(
                        at,
                        HOME,
                        FakeTime.at(at),
                        Alert.State.FIRING,
                        false,
                        Samples.finding(at, CRITICAL)))
            .toList();
    assertThat(deliver(alerts).oldestUnsent()).isEqualTo(FakeTime.at("1m"));
  }

  @Test
  void aRefusedMailThatIsSplitAndThenAcceptedLeavesNoBacklog() {
    sns.verdict =
        (topic, message) ->
            topic == Topic.MAIL && message.body().contains("2 alerts")
                ? new Result.Refused("no")
                : new Result.Accepted();
    assertThat(deliver(firing("a", CRITICAL), resolved("a", CRITICAL)).oldestUnsent()).isNull();
  }

  @Test
  void aCriticalAlertOfTheFirstLaneDoesNotWaitForTheSecond() {
    deliver(
        firing("near", CRITICAL),
        from(new Scope("999988887777", "us-east-1"), firing("far", WARNING)));
    assertThat(eventIds()).containsExactly("firing-near", "firing-far");
  }

  @Test
  void everyLaneOfAnUnknownDestinationIsSkippedAsUnreadable() {
    List<String> keys = List.of("FAX:office#0#a", "PIGEON:barn#0#a", "PIGEON:loft#0#a");
    keys.forEach(key -> plant("outbox", key, Map.of("data", Json.write(firing("a", CRITICAL)))));
    deliver(firing("b", CRITICAL));
    assertThat(store.unreadableItems()).extracting(UnreadableItem::sk).isEqualTo(keys);
    assertThat(courier().anyWaiting(Lane.events(HOME))).isFalse();
  }

  @Test
  void anOccasionalTimeoutIsNoOutage() {
    sns.verdict =
        (topic, message) ->
            topic == Topic.EVENT && sns.calls.size() % 3 != 0
                ? new Result.Unsure("timeout")
                : new Result.Accepted();
    deliver(many(90, CRITICAL));
    assertThat(eventIds()).hasSize(30);
  }

  @Test
  void aSlowTopicGetsOnlyItsShareOfTheTime() {
    sns.verdict =
        (topic, message) -> {
          time.sleep(Duration.ofSeconds(1));
          return new Result.Accepted();
        };
    Receipt receipt = deliver(many(200, CRITICAL));
    assertThat(receipt)
        .isEqualTo(
            new Receipt(Map.of(Topic.EVENT, 40, Topic.MAIL, 200), List.of(), FakeTime.START));
  }

  @Test
  void aBacklogLargerThanOneWindowDrainsCriticalFirstDespiteARefusedAlert() {
    var alerts = new ArrayList<>(many(DestinationDrain.WINDOW + 5, INFO));
    alerts.add(firing("urgent", CRITICAL));
    Samples.enqueue(store, false, alerts);
    sns.verdict =
        (topic, message) ->
            message.body().contains("firing-info7\"")
                ? new Result.Refused("no")
                : new Result.Accepted();
    Receipt receipt = courier().deliver(List.of(Lane.events(HOME)), "run", deadline());
    assertThat(receipt.sent()).containsEntry(Topic.EVENT, DestinationDrain.WINDOW + 5);
    assertThat(sns.on(Topic.EVENT).get(0).body()).contains("firing-urgent");
  }

  @Test
  void anotherScopesCriticalAlertIsSentBeforeTheInfoAlertsOfALargeBacklog() {
    var scope = new Scope("999988887777", "us-east-1");
    var alerts = new ArrayList<>(many(DestinationDrain.WINDOW + 10, CRITICAL));
    alerts.add(firing("trivial", INFO));
    alerts.add(
        new Alert(
            "remote",
            scope,
            FakeTime.START,
            Alert.State.FIRING,
            false,
            Samples.finding("r", CRITICAL)));
    Samples.enqueue(store, false, alerts);
    Receipt receipt =
        courier().deliver(List.of(Lane.events(HOME), Lane.events(scope)), "run", deadline());
    assertThat(receipt).isEqualTo(new Receipt(Map.of(Topic.EVENT, alerts.size()), List.of(), null));
    assertThat(eventIds()).doesNotHaveDuplicates().endsWith("remote", "firing-trivial");
  }

  @Test
  void atMostFiveMailsAreSentPerSecond() {
    Courier courier = courier();
    for (int index = 0; index < 12; index++) {
      Samples.enqueue(store, false, List.of(firing("q" + index, CRITICAL)));
      courier.deliver(LANES, "run", deadline());
    }
    assertThat(sns.accepted)
        .filteredOn(sent -> sent.topic() == Topic.MAIL)
        .extracting(sent -> sent.at().toSeconds())
        .containsExactly(0L, 0L, 0L, 0L, 0L, 1L, 1L, 1L, 1L, 1L, 2L, 2L);
  }

  @Test
  void aClaimedLaneWaitsUntilTheClaimRunsOutAndIsFreedAfterUse() {
    store.claim(Lane.alerts(Topic.MAIL), "crashed", time.now(), time.now().plus(Courier.CLAIM));
    assertThat(deliver(firing("a", CRITICAL)))
        .isEqualTo(new Receipt(Map.of("EVENT", 1), List.of(), null, false));
    time.sleep(Duration.ofMinutes(2));
    assertThat(deliver().sent()).containsEntry(Topic.MAIL, 1);
    assertThat(store.claim(Lane.alerts(Topic.MAIL), "next", time.now(), time.now())).isTrue();
  }

  @Test
  void nothingIsStartedWithoutTimeToRecordIt() {
    Samples.enqueue(store, false, List.of(firing("a", CRITICAL)));
    assertThat(courier().deliverAll(LANES, "run", Deadline.in(time, Duration.ofSeconds(20))))
        .isEqualTo(Receipt.UNKNOWN);
  }

  @Test
  void lanesOfOtherScopesAreDeliveredAndThoseOfARemovedChannelAreDropped() {
    Alert remote =
        new Alert(
            "remote",
            new Scope("999988887777", "us-east-1"),
            FakeTime.START,
            Alert.State.FIRING,
            false,
            Samples.finding("r", CRITICAL));
    Samples.enqueue(store, true, List.of(remote));
    deliver();
    assertThat(sns.calls).containsExactly(Topic.EVENT, Topic.MAIL);
    assertThat(store.glance().anyWaiting()).isFalse();
  }

  @Test
  void chatIsGroupedAsMailIs() {
    assertThat(courier().forPeople(Lane::alerts)).containsExactly(Lane.alerts(Topic.MAIL));
    chat = true;
    assertThat(courier().forPeople(Lane::alerts))
        .containsExactly(Lane.alerts(Topic.MAIL), Lane.alerts(Topic.CHAT));
    deliver(firing("a", CRITICAL), resolved("a", CRITICAL), firing("b", WARNING));
    assertThat(sns.on(Topic.CHAT))
        .extracting(Message::attributes)
        .isEqualTo(sns.on(Topic.MAIL).stream().map(Message::attributes).toList());
  }
}
