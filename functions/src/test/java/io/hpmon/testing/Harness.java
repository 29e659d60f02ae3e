package io.hpmon.testing;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.delivery.route.RouteRelay;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Transition;
import io.hpmon.model.health.BadSetting;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.Roster;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.poll.StoreAdapter;
import io.hpmon.poll.commit.Acknowledger;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.poll.fleet.ScopeRetirement;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.poll.table.WriteCondition;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs the real poll and delivery against a fake clock, account and SNS. Tests extend it or create
 * one. Lengths of time are written as {@link FakeTime#span} reads them, such as "90m".
 */
public class Harness {
  public static final Scope HOME = new Scope("111122223333", "us-west-2");

  public final FakeTime time = new FakeTime();
  public final FakeAccount account = new FakeAccount(HOME);
  public final FakeSns sns = new FakeSns(time);
  public final LimitedTable table = new LimitedTable();
  public final MonitorStore store = new TableStore(table, Duration.ofDays(400));

  /** The functions' environment variables. A test may change them between polls. */
  public final Map<String, String> environment = new HashMap<>();

  public boolean chat;
  public boolean otherAccounts;
  public List<String> stackOptions = List.of();

  /** Null for a stack without routes. */
  public FakeRoutes routes;

  /** Off by default, so that the test of a rule sees that rule's alerts with none held back. */
  public boolean triage;

  /** The alerts that the last poll raised. */
  public List<Alert> raised = List.of();

  private int mailsRead;

  /**
   * The parameters are the released interfaces, because the recorder of releases calls this method
   * in older versions too.
   */
  public Monitor monitor(Store anyStore, SageMaker.Connector connector) {
    MonitorStore store = StoreAdapter.of(anyStore);
    return monitor(store, connector, routes == null ? null : routes.relay(store, routing()));
  }

  public Monitor monitor(MonitorStore store, SageMaker.Connector connector, RouteRelay relay) {
    var given = new Settings(environment);
    List<BadSetting> bad = given.badSettings();
    Thresholds thresholds = given.without(bad).thresholds();
    Routing routing = routing();
    Destinations destinations = Destinations.of(sns, routing, thresholds.zone(), time);
    StackStatus stack = StackStatus.of(stackOptions, bad);

    return new Monitor(
        new Poll(
            store,
            ScopeClient.Connector.of(connector),
            new Poll.Setup(
                thresholds,
                relay == null ? routing : routing.knowingRoutes(relay::anyTakes),
                () -> relay == null ? stack : relay.describe(stack),
                otherAccounts,
                triage,
                EmptyScopeSchedule.NONE,
                null),
            time,
            Tasks.SERIAL),
        new Courier(store, store, destinations, Tasks.SERIAL, relay));
  }

  /** Writes an item directly to the table, as another program or version would. */
  public void plant(String pk, String sk, Map<String, Object> attributes) {
    var all = new HashMap<String, Object>(Map.of("pk", pk, "sk", sk, "format", 1L));
    all.putAll(attributes);
    table.write(Table.Write.put(new Item(all), WriteCondition.NONE));
  }

  public Routing routing() {
    return new Routing(chat, routes != null, new Settings(environment).digest());
  }

  public Deadline deadline() {
    return Deadline.in(time, Duration.ofSeconds(100));
  }

  /**
   * Polls a minute later, and returns each alert as "type state", with the stage of a countdown.
   */
  public List<String> poll() {
    return pollAfter("1m");
  }

  public List<String> pollAfter(String length) {
    return pollAt(time.now().plus(FakeTime.span(length)));
  }

  /** Runs {@code polls} polls, {@code step} apart, and returns the alerts of all of them. */
  public List<String> over(int polls, String step) {
    return IntStream.range(0, polls)
        .mapToObj(poll -> pollAfter(step))
        .flatMap(List::stream)
        .toList();
  }

  /** Runs the scheduled poll once at the current time, without checking that it succeeded. */
  public Monitor.Run lead(Monitor monitor) {
    return monitor.lead(HOME, List.of(), "run", deadline());
  }

  /** Polls at {@code offset} after the start of the test. */
  public List<String> pollAt(String offset) {
    return pollAt(FakeTime.at(offset));
  }

  public List<String> pollAt(Instant moment) {
    time.set(moment);
    Monitor.Run run = lead(monitor(store, scope -> account));
    run.requireSuccess();
    raised = run.poll().alerts();
    // Retries and pacing moved the clock. Set it back, because tests count from the poll's start.
    time.set(moment);
    return raised.stream().map(Harness::summarize).toList();
  }

  /** The one finding of this type that the last poll raised. */
  public Finding found(AlertType type) {
    List<Finding> findings =
        raised.stream().map(Alert::finding).filter(finding -> finding.type() == type).toList();
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  public Map<String, Object> details(AlertType type) {
    return found(type).details();
  }

  public List<Transition> transitions() {
    return store.history(HOME, Instant.EPOCH, time.now()).transitions();
  }

  public void silence(String type, String resource, String scope, String length) {
    store.addSilence(
        new Silence(
            "s" + store.glance().silences().size(),
            type,
            resource,
            scope,
            time.now(),
            time.now().plus(FakeTime.span(length)),
            "test",
            "tester"));
  }

  /**
   * Acknowledges every open condition for {@code length} or, if that is null, until the condition
   * gets worse.
   */
  public void acknowledge(String length) {
    acknowledge(length, open -> true);
  }

  public void acknowledge(String length, Predicate<Finding> which) {
    Set<String> keys =
        store.load(HOME).openConditions().stream()
            .map(OpenCondition::finding)
            .filter(which)
            .map(Finding::key)
            .collect(Collectors.toSet());
    assertThat(
            new Acknowledger(store, routing(), time)
                .acknowledge(
                    HOME,
                    keys,
                    "ana",
                    "on it",
                    length == null ? null : time.now().plus(FakeTime.span(length))))
        .isNotEmpty();
  }

  /** The headlines of the open conditions, as {@code hpmon status} and the digest show them. */
  public List<String> open() {
    return store.load(HOME).openConditions().stream().map(OpenCondition::headline).toList();
  }

  /** How many lookups have been made with this operation. */
  public long asked(AwsOperation operation) {
    return account.lookups.stream().filter(operation::equals).count();
  }

  /** Stores the event for the next poll, as EventFunction does. */
  public void receive(ClusterEvent event) {
    assertThat(new Notices(store, routing(), scope -> account, time).receive(HOME, event)).isTrue();
  }

  public void nodeFails(FakeCluster cluster, String node, String repair) {
    receive(
        new ClusterEvent.NodeUnhealthy(cluster.arn, cluster.name, node, "Xid 79", repair, null));
  }

  /** The subjects of the mails since the last call. */
  public List<String> mailed() {
    List<Message> all = sns.on(Topic.MAIL);
    List<String> subjects = all.stream().skip(mailsRead).map(Message::subject).toList();
    mailsRead = all.size();
    return subjects;
  }

  /**
   * Each alert of the last poll as "type state attention", followed by the reason if triage held it
   * back.
   */
  public List<String> handled() {
    return raised.stream()
        .map(
            alert ->
                alert.finding().type().label()
                    + " "
                    + alert.state().label()
                    + " "
                    + alert.attention().label()
                    + (alert.reason() == null ? "" : " " + alert.reason()))
        .toList();
  }

  private static String summarize(Alert alert) {
    Object stage =
        alert.state() == Alert.State.RESOLVED ? null : alert.finding().details().get("stage");
    return alert.finding().type().label()
        + " "
        + alert.state().label()
        + (stage == null ? "" : " " + stage);
  }

  /** The summary and the next steps of the last poll's finding of this type. */
  public String words(AlertType type) {
    return found(type).summary() + "\n" + String.join("\n", found(type).nextSteps());
  }

  /** A fleet whose empty scopes are polled as often as any other. */
  public Fleet fleet(
      Roster roster, MonitorStore store, Fleet.Directory directory, Fleet.ScopeQueue queue) {
    return new Fleet(
        roster,
        directory,
        queue,
        new ScopeRetirement(store, routing(), ZoneOffset.UTC, triage),
        EmptyScopeSchedule.NONE,
        new HashMap<>());
  }
}
