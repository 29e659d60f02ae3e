package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Memory;
import io.hpmon.model.Watch;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.triage.Note;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.testing.CountingTable;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import io.hpmon.testing.LimitedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Many node events, and changes that the table refuses. */
class StormTest extends Harness {
  private final FakeCluster cluster = account.cluster("prod");
  private int nodes;

  @BeforeEach
  void withTriage() {
    triage = true;
  }

  private void newNodesFail(int count) {
    for (int node = 0; node < count; node++) {
      nodeFails(cluster, "i-%017x".formatted(nodes++), "Reboot");
      time.sleep(Duration.ofMillis(1));
    }
  }

  private int stateBytes() {
    return table.items("state#").stream().mapToInt(LimitedTable::bytes).sum();
  }

  private Monitor.Run pollRefusing(Predicate<Table.Write> refused) {
    time.sleep(Duration.ofMinutes(1));
    Table refusing =
        Intercepted.of(
            Table.class,
            table,
            (method, arguments, real) -> {
              if (method.equals("transact")
                  && ((List<?>) arguments[0])
                      .stream().map(Table.Write.class::cast).anyMatch(refused)) {
                throw new RejectedWrite("too large", null);
              }
              return real.proceed();
            });
    return lead(monitor(new TableStore(refusing, Duration.ofDays(400)), scope -> account));
  }

  private List<String> stored() {
    return store.history(HOME, Instant.EPOCH, time.now()).alerts().stream()
        .map(alert -> alert.finding().type().label())
        .toList();
  }

  @Test
  void anEventCostsNoMoreLateInAStormThanEarly() {
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
    poll();
    var units = new ArrayList<Integer>();
    var sizes = new ArrayList<Integer>();
    for (int round = 0; round < 5; round++) {
      newNodesFail(500);
      var counting = new CountingTable(table);
      lead(monitor(counting.store(), scope -> account)).requireSuccess();
      units.add(counting.writeUnits);
      sizes.add(stateBytes());
    }
    assertThat(units).allMatch(count -> count <= units.get(0) && count <= 17 * 500);
    assertThat(sizes.get(4)).isLessThan(sizes.get(0) + 100);
    assertThat(store.nodeFaults(HOME)).hasSize(1000);
  }

  @Test
  void aRouteThatAsksForHeldAlertsStillGetsThem() {
    routes =
        new FakeRoutes(
            time, FakeRoutes.route("all", "webhook", "'match':{'attention':['digest']}"));
    newNodesFail(1);
    poll();
    assertThat(routes.of("all")).singleElement().asString().contains("node.unhealthy");
  }

  @Test
  void aNodeKeepsThreeFaultsAndTheNodeThatFailedLongestAgoIsForgottenFirst() {
    var types = new ArrayList<String>();
    for (int fault = 0; fault < 5; fault++) {
      nodeFails(cluster, "i-flapping", "Reboot");
      newNodesFail(600);
      types.addAll(pollAfter("11m"));
    }
    assertThat(types).containsOnlyOnce("node.flapping notice");
    List<Note> notes =
        store.nodeFaults(HOME).stream().flatMap(node -> node.notes().stream()).toList();
    assertThat(notes)
        .filteredOn(note -> note.fault() && note.part().equals("i-flapping"))
        .hasSize(3);
    assertThat(notes).noneMatch(note -> note.part().equals("i-%017x".formatted(0)));
  }

  @Test
  void errorsWithEverNewCausesDoNotGrowTheState() {
    var sizes = new ArrayList<Integer>();
    for (int cause = 1; cause <= 600; cause++) {
      receive(
          new ClusterEvent.Failure(
              cluster.arn, "prod", "workers", null, "Failed", "cause " + cause));
      if (cause % 300 == 0) {
        poll();
        sizes.add(stateBytes());
      }
    }
    assertThat(sizes.get(1)).isLessThan(sizes.get(0) + 1000);
  }

  /** Stores the scope's state as the second release did, with every fault in it. */
  private void plantFaultsInTheState(List<Note> faults) {
    var memory = new Memory(Map.of(), Map.of(), Map.of(), null, null, faults, null);
    plant(
        "state#" + HOME.id(),
        HOME.id(),
        Map.of(
            "version",
            1L,
            "data",
            new Item.Data(Map.of("watch", new Watch(HOME), "memory", memory))));
  }

  @Test
  void aStateThatAnEarlierReleaseFilledWithFaultsShrinksAndStillCountsThem() {
    poll();
    var faults = new ArrayList<Note>();
    IntStream.range(0, 20_000)
        .forEach(
            node ->
                faults.add(
                    new Note(Note.Type.REPAIR, cluster.arn, "i-" + node, FakeTime.at("-3h"))));
    Stream.of("-2h", "-1h")
        .forEach(
            at -> faults.add(new Note(Note.Type.REPAIR, cluster.arn, "i-twice", FakeTime.at(at))));
    plantFaultsInTheState(faults);
    nodeFails(cluster, "i-twice", "Reboot");
    assertThat(poll()).containsExactly("node.flapping notice", "node.unhealthy notice");
    assertThat(store.load(HOME).resources().get(HOME.id()).memory().notesOrEmpty())
        .filteredOn(Note::fault)
        .hasSize(1001);
    pollAfter("1d");
    assertThat(stateBytes()).isLessThan(2000);
  }

  @Test
  void anEventThatCannotBeStoredFailsThePollAndStopsNoOtherAlert() {
    poll();
    newNodesFail(30);
    nodeFails(cluster, "i-refused", "Reboot");
    time.sleep(Duration.ofSeconds(1));
    newNodesFail(30);
    account.fail("List.*", ReadException.Cause.DENIED);
    Monitor.Run run =
        pollRefusing(
            write ->
                write.item() != null
                    && write.item().attributes().toString().contains("Node i-refused"));
    assertThat(run.failure()).hasMessageContaining("could not store");
    assertThat(stored())
        .containsOnlyOnce("monitor.blind")
        .filteredOn("node.unhealthy"::equals)
        .hasSize(60);
    assertThat(mailed()).anyMatch(subject -> subject.contains("cannot read"));
    assertThat(poll()).containsExactly("node.unhealthy notice");
  }

  @Test
  void aPollWhoseOnlyChangeIsRefusedStillCountsAsAPoll() {
    var quota = account.quota("vision");
    poll();
    quota.set("UpdateFailed", "no");
    for (int minute = 0; minute < 30; minute++) {
      assertThat(pollRefusing(write -> write.sk().equals(quota.arn)).succeeded()).isFalse();
    }
    assertThat(store.head(HOME).polledAt()).isEqualTo(time.now());
    assertThat(asked(AwsOperation.ListCapacityReservations)).isEqualTo(3);
  }

  @Test
  void aResourceThatIsRefusedFromTheStartHidesNoNewsOfOtherKinds() {
    var quota = account.quota("vision");
    pollRefusing(write -> write.sk().equals(quota.arn));
    account.plan("llm", "9d", "20d");
    pollRefusing(write -> write.sk().equals(quota.arn));
    assertThat(stored()).containsExactly("plan.purchased");
  }

  @Test
  void faultsThatArriveAtTheSameInstantAreEachCounted() {
    Stream.of("Xid 48", "Xid 74", "Xid 79")
        .forEach(
            reason ->
                receive(
                    new ClusterEvent.NodeUnhealthy(
                        cluster.arn, "prod", "i-1", reason, "Reboot", null)));
    assertThat(poll()).containsOnlyOnce("node.flapping notice");
  }
}
