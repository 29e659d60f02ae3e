package io.hpmon.release;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.e2e.Moto;
import io.hpmon.model.Alert;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Scope;
import io.hpmon.poll.MemoryStore;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Store;
import io.hpmon.testing.FakeSns;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Scripted changes to fake accounts, polled by the real monitor, that make a release store and send
 * everything it can. The recorded tables were written from these scripts, so run bin/record-release
 * again after changing one. An instance is played only once.
 */
@SuppressWarnings("deprecation")
abstract class Scenario {
  private static final Duration HISTORY = Duration.ofDays(400);

  final Harness stack = new Harness();
  final FakeTime time = stack.time;
  final FakeSns sns = stack.sns;
  Instant start;
  ScenarioAccounts accounts;
  Store store;

  /** By name, so that an old release can be recorded without compiling the newer scenarios. */
  static Scenario named(String simpleName) {
    try {
      return Class.forName(Scenario.class.getPackageName() + "." + simpleName)
          .asSubclass(Scenario.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("there is no scenario " + simpleName, e);
    }
  }

  static Store storeOn(String table) {
    return new DynamoStore(() -> Moto.DYNAMO_DB, table, HISTORY);
  }

  /** The time from {@link #start} to the last poll. */
  abstract Duration length();

  /** The scopes that are watched, in the order in which they are polled. */
  abstract List<Scope> scopes();

  /** The classes of the stored records, by the names that {@link SavedItem#records} uses. */
  abstract Map<String, Class<?>> storedRecords();

  /** The keys of the items that the table must have at the end, each given by its beginning. */
  abstract List<String> expectedKeys();

  /** Commands with JSON output that the first release did not have, with their arguments. */
  abstract Map<String, String> laterCommands(String stackName) throws IOException;

  /** Removes the cause of every open condition. */
  abstract void repairEverything();

  abstract void playSteps();

  void play(Store store, Instant start) {
    this.store = store;
    this.start = start;
    accounts = new ScenarioAccounts(start);
    stack.chat = true;
    time.set(start);
    playSteps();
  }

  /** Returns the table that the code on the class path writes for this scenario. */
  SavedTable playOnNewTable() {
    String table = Moto.createTable();
    play(storeOn(table), FakeTime.START);
    return SavedTable.scan(table);
  }

  /** Brings the accounts and the clock to the scenario's end, then changes to this table. */
  void resumeOn(String table) {
    play(new MemoryStore(HISTORY), FakeTime.START);
    store = storeOn(table);
    sns.heal();
    sns.accepted.clear();
  }

  /** Moves the clock, polls every scope, and returns the alerts that the polls raised. */
  List<Alert> pollAfter(String length) {
    Instant moment = time.now().plus(FakeTime.span(length));
    var raised = new ArrayList<Alert>();
    for (Scope scope : scopes()) {
      // Retries and rate limits move the fake clock, so it is set again for each poll.
      time.set(moment);
      raised.addAll(poll(scope));
    }
    time.set(moment);
    return raised;
  }

  List<Alert> poll(Scope scope) {
    Monitor monitor = stack.monitor(store, accounts::connect);
    Monitor.Run run =
        scope.equals(HOME)
            ? monitor.lead(scope, List.of(), "lead", stack.deadline())
            : monitor.work(scope, "worker", stack.deadline());
    assertThat(run.failure()).isNull();
    return run.poll().alerts();
  }

  /** Reports a node failure. Returns false if the monitor drops it as a repeat. */
  boolean nodeFails() {
    return notices()
        .record(
            HOME,
            new ClusterEvent.NodeUnhealthy(
                accounts.prod.arn,
                "prod",
                "i-1",
                "A GPU fell off the bus.",
                "None",
                "Replace it."));
  }

  Notices notices() {
    return new Notices(store, true, time);
  }
}
