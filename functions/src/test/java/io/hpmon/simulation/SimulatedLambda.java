package io.hpmon.simulation;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.RouteRelay;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.Thresholds;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.poll.DigestWriter;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.Roster;
import io.hpmon.poll.Store;
import io.hpmon.poll.commit.Acknowledger;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.poll.fleet.ScopeRetirement;
import io.hpmon.poll.health.RouteChangeReporter;
import io.hpmon.poll.health.UnreadableItemReporter;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.support.Deadline;
import io.hpmon.support.Json;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One Lambda execution environment. It runs the real poll, store and delivery, and may inject a
 * fault before or after every call.
 */
final class SimulatedLambda {
  /** The message of every simulated AWS denial of a read. */
  static final String DENIED = "denied";

  private static final Duration TIMEOUT = Duration.ofSeconds(100);
  private static final Thresholds THRESHOLDS =
      new Settings(Map.of("REMIND_EVERY", "3h")).thresholds();

  /**
   * The most calls to a refusing topic in one invocation. That is twelve requests, because the SDK
   * tries each call up to three times.
   */
  private static final int REFUSALS_ALLOWED = 4;

  private static final class StoreDown extends RuntimeException {
    StoreDown() {
      super("DynamoDB is down", null, false, false);
    }
  }

  private final Simulation simulation;
  private final MonitorStore store;
  private final Courier courier;
  private final DigestWriter digests;
  private final UnreadableItemReporter unreadableItems;
  private final Monitor monitor;
  private final Monitor worker;
  private final Acknowledger acknowledger;
  private final Notices notices;
  private final Fleet withoutMember;

  /**
   * The alerts that destinations have accepted from this process, but that it has not yet removed
   * from the outbox.
   */
  private final List<String> unrecorded = new ArrayList<>();

  private final Map<Topic, Integer> refusals = new EnumMap<>(Topic.class);
  private final Set<Kind> listed = EnumSet.noneOf(Kind.class);
  private List<Alert> sending = List.of();

  /**
   * True while an alert is being sent to the pager and no HTTP call has delivered it yet. An alert
   * that is part of a shared incident may need no call.
   */
  private boolean pagerCallPending;

  /** The target of the last call that carried the alerts in {@link #sending}. */
  private String postedTo;

  private boolean rejected;
  private boolean lagged;
  private Simulation.Job job;
  private Deadline deadline;
  private int readFrom;
  private int alertsBefore;

  /** The earliest time that the clock has shown in this invocation. The clock may step back. */
  private Instant earliest;

  /** The held alerts that are covered by the digest that is being stored. */
  private List<Alert> coveredByDigest;

  SimulatedLambda(Simulation simulation) {
    this.simulation = simulation;
    store =
        simulation.defect.plant(
            Intercepted.of(
                MonitorStore.class,
                new TableStore(
                    simulation.defect.plant(
                        Intercepted.of(Table.class, simulation.table, this::tableCall)),
                    Duration.ofDays(400)),
                this::storeCall));
    ScopeClient.Connector connector =
        scope -> {
          if (scope.equals(SimulatedAccounts.MEMBER) && simulation.fails("sts")) {
            throw new ReadException("AssumeRole", Cause.DENIED, DENIED);
          }
          FakeAccount account = simulation.accounts.byScope.get(scope);
          return simulation.defect.plant(
              Intercepted.of(
                  ScopeClient.class,
                  account,
                  (method, arguments, real) -> read(account, method, arguments, real)));
        };
    var routing = new Routing(simulation.chat, simulation.routed);
    Destinations real =
        Destinations.of(
            simulation.defect.plant((Publisher) this::publish),
            routing,
            ZoneOffset.UTC,
            simulation.time);
    var watched =
        new Destinations(
            real.all().stream()
                .map(
                    destination ->
                        real.has(destination.id()) ? recordingAlerts(destination) : destination)
                .toList(),
            real.leftWaiting());
    courier = new Courier(store, store, watched, Tasks.SERIAL, null);
    digests = new DigestWriter(store, routing, ZoneOffset.UTC, simulation.time);
    unreadableItems = new UnreadableItemReporter(store, routing, ZoneOffset.UTC, Tasks.SERIAL);
    BiFunction<Routing, Supplier<StackStatus>, Poll> poll =
        (pollRouting, stack) ->
            new Poll(
                store,
                connector,
                new Poll.Setup(
                    THRESHOLDS,
                    pollRouting,
                    stack,
                    true,
                    simulation.triage,
                    EmptyScopeSchedule.NONE,
                    null),
                simulation.time,
                Tasks.SERIAL);
    worker = new Monitor(poll.apply(routing, () -> StackStatus.NONE), courier);
    monitor = simulation.routed ? monitorWithRoutes(poll, routing, watched) : worker;
    acknowledger = new Acknowledger(store, routing, simulation.time);
    notices = new Notices(store, routing, connector, simulation.time);
    withoutMember =
        new Fleet(
            new Roster(Harness.HOME, Set.of(), Set.of(), false, Set.of()),
            null,
            null,
            new ScopeRetirement(store, routing, ZoneOffset.UTC, simulation.triage),
            EmptyScopeSchedule.NONE,
            Map.of());
  }

  /** As in {@code Wiring}, only the scheduled poll knows the routes. */
  private Monitor monitorWithRoutes(
      BiFunction<Routing, Supplier<StackStatus>, Poll> poll,
      Routing routing,
      Destinations destinations) {
    var defects = new RouteDefects(simulation.defect);
    Duration interval = Duration.ofMinutes(1);
    RoutesSecret.Source secret =
        () -> {
          callBoundary();
          return simulation.routes.readSecret();
        };
    var relay =
        new RouteRelay(
            store,
            defects.plant(store.routeStore()),
            new RoutesSecret(defects.plant(secret), simulation.time, interval),
            defects.plant(
                new RouteChangeReporter(
                    store, routing, Harness.HOME, ZoneOffset.UTC, simulation.time)),
            new RouteRelay.Setup(
                defects.plantInHttp((endpoint, json) -> post(endpoint.url(), json)),
                simulation.time,
                ZoneOffset.UTC,
                interval,
                Tasks.SERIAL,
                true));
    return new Monitor(
        poll.apply(routing.knowingRoutes(relay::anyTakes), () -> relay.describe(StackStatus.NONE)),
        new Courier(
            store,
            store,
            destinations,
            Tasks.SERIAL,
            (waiting, drainer, sender, limit) -> {
              simulation.referee.offeredToRoutes = simulation.referee.alerts;
              return relay.deliver(
                  waiting,
                  defects.plantInDrainer(
                      (route, lane, routeDeadline) ->
                          drainer.drain(recordingAlerts(route), lane, routeDeadline)),
                  sender,
                  limit);
            }));
  }

  /** Runs one function, and returns whether the process survived. */
  boolean invoke(Simulation.Job job, String runId) {
    deadline = Deadline.in(simulation.time, TIMEOUT);
    readFrom = simulation.accounts.tick;
    alertsBefore = simulation.referee.alerts;
    earliest = simulation.time.now();
    unrecorded.clear();
    refusals.clear();
    listed.clear();
    rejected = false;
    lagged = false;
    this.job = job;
    try {
      switch (job) {
        case POLL -> scheduledPoll(runId);
        case WORK -> check(worker.work(SimulatedAccounts.MEMBER, runId, deadline));
        case EVENT ->
            simulation.events.next().forEach(event -> notices.receive(Harness.HOME, event));
        case DIGEST -> digest(runId);
        case ACKNOWLEDGE -> acknowledge();
      }
    } catch (StoreDown | IllegalStateException e) {
      checkFailureIsExpected(e);
    } catch (Crash e) {
      simulation.referee.allowDuplicatesOf(unrecorded);
      return false;
    }
    return true;
  }

  private void scheduledPoll(String runId) {
    RuntimeException failure =
        simulation.memberLeft ? withoutMember.dispatch(deadline).failure() : null;
    int before = simulation.referee.alerts;
    Monitor.Run run = monitor.lead(Harness.HOME, List.of(), runId, deadline).failing(failure);
    check(run);
    if (run.receipt().complete() && run.receipt().oldestUnsent() == null) {
      simulation.referee.checkDelivered(before, earliest, "a backlog was reported as empty");
    }
  }

  /** Makes the same calls as {@code DigestHandler}. */
  private void digest(String runId) {
    Instant scheduled = simulation.digestTime();
    digests.post(
        Harness.HOME, store.watched(Harness.HOME).stream().map(store::load).toList(), scheduled);
    Receipt receipt = courier.deliver(courier.forPeople(Lane::digest), runId, deadline);
    store.dropCovered();
    unreadableItems.report(Harness.HOME, deadline);
    check(new Monitor.Run(null, receipt, null));
  }

  private void acknowledge() {
    Scope scope = simulation.random.nextBoolean() ? Harness.HOME : SimulatedAccounts.MEMBER;
    Set<String> keys =
        store.load(scope).openConditions().stream()
            .filter(open -> simulation.random.nextBoolean())
            .map(open -> open.finding().key())
            .collect(Collectors.toSet());
    Instant until =
        simulation
            .time
            .now()
            .plusSeconds(60L * simulation.random.nextInt(90))
            .truncatedTo(ChronoUnit.SECONDS);
    acknowledger.acknowledge(
        scope, keys, "ana", "on it", simulation.random.nextInt(3) == 0 ? until : null);
  }

  private void check(Monitor.Run run) {
    if (run.poll() != null && !run.poll().superseded()) {
      simulation.referee.notifications.checkAfterPoll(run.poll().state(), alertsBefore);
    }
    if (run.failure() != null) {
      checkFailureIsExpected(run.failure());
    }
    if (!simulation.faulty && rejected && run.succeeded()) {
      throw new AssertionError("a poll that could not store what it saw succeeded");
    }
    if (!simulation.faulty && !rejected && refusals.isEmpty() && !run.succeeded()) {
      throw new AssertionError("a run failed without a fault: " + run.failure() + run.receipt());
    }
  }

  private static void checkFailureIsExpected(RuntimeException failure) {
    if (!(failure instanceof StoreDown)
        && !String.valueOf(failure.getMessage())
            .matches(".*conflicts.*|could not store.*|.*kept changing the stored alert.*")) {
      throw new AssertionError("the code under test threw " + failure, failure);
    }
  }

  /**
   * Runs before and after every call. Here other invocations may run, an account may change, and
   * this process may crash.
   */
  private void callBoundary() {
    simulation.betweenCalls();
    earliest = Collections.min(List.of(earliest, simulation.time.now()));
    if (deadline.passed() || simulation.fails("crash")) {
      throw new Crash();
    }
  }

  private Object read(FakeAccount account, String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    callBoundary();
    if (arguments[0] instanceof Lookup<?> lookup) {
      if (simulation.fails("sagemaker")) {
        throw new ReadException(lookup.operation().name(), Cause.FAILED, "fault");
      }
      return real.proceed();
    }
    boolean list = method.equals("list");
    String operation =
        list
            ? ((Kind) arguments[0]).listOperation()
            : ((Resource) arguments[0]).kind().describeOperation();
    if (list
        && arguments[1] == null
        && !listed.add((Kind) arguments[0])
        && !simulation.faulty
        && simulation.damageFound) {
      throw new AssertionError("SageMaker was read twice");
    }
    if (!list && ((Resource) arguments[0]).arn().equals(simulation.neverDescribed)) {
      throw new ReadException(operation, Cause.NOT_FOUND, "fault");
    }
    if (simulation.fails("sagemaker")) {
      int how = simulation.random.nextInt(8);
      if (how == 0) {
        simulation.time.sleep((Duration) arguments[arguments.length - 1]);
      }
      // The monitor takes a plan to be gone if it is not listed and Describe is denied. That is
      // safe to simulate, because listings here never hide a plan that exists.
      throw how == 1 && simulation.denials
          ? new ReadException(operation, Cause.DENIED, DENIED)
          : new ReadException(operation, how < 5 ? Cause.FAILED : Cause.THROTTLED, "fault");
    }
    account.lagging =
        list && simulation.fails("lag") ? simulation.accounts.oldListing(account) : null;
    lagged |= account.lagging != null;
    Object reply = real.proceed();
    callBoundary();
    return reply;
  }

  private Object storeCall(String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    if (method.equals("postDigest")) {
      coveredByDigest =
          ((List<?>) arguments[3]).stream().map(envelope -> ((Envelope) envelope).alert()).toList();
    }
    return real.proceed();
  }

  private Object tableCall(String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    callBoundary();
    List<Table.Write> writes =
        method.equals("transact") || method.equals("deleteEach")
            ? ((List<?>) arguments[0]).stream().map(Table.Write.class::cast).toList()
            : List.of();
    if (writes.size() > 100
        || writes.stream().map(write -> write.pk() + write.sk()).distinct().count()
            < writes.size()) {
      throw new AssertionError("a transaction that DynamoDB would refuse");
    }
    if (!writes.isEmpty()
        && (writes.get(0).pk().equals("scopes") || writes.get(0).pk().startsWith("quiet#"))
        && simulation.fails("conflict")) {
      return Store.Outcome.BUSY;
    }
    if (writes.stream()
            .anyMatch(
                write ->
                    write.pk().startsWith("state#") && write.sk().equals(simulation.neverStored))
        && conditionHolds(writes.get(0))) {
      rejected = true;
      throw new RejectedWrite("too large", null);
    }
    if (simulation.fails("dynamodb")) {
      allowDuplicatesOfUnrecorded();
      throw new StoreDown();
    }
    Object reply = real.proceed();
    for (Table.Write write : reply == Store.Outcome.STORED ? writes : List.<Table.Write>of()) {
      reportWrite(write);
    }
    callBoundary();
    if (simulation.fails("lost reply")) {
      allowDuplicatesOfUnrecorded();
      throw new StoreDown();
    }
    return reply;
  }

  private void reportWrite(Table.Write write) {
    if (write.sk().endsWith("#alert")) {
      var alert = (Alert) data(write);
      if (alert.finding().type() == AlertType.MONITOR_DIGEST) {
        simulation.referee.storedDigest(alert, coveredByDigest);
      } else if (job == Simulation.Job.ACKNOWLEDGE) {
        simulation.referee.storedAcknowledgement(alert);
      } else {
        simulation.referee.stored(alert, readFrom, lagged);
      }
    } else if (write.pk().startsWith("state#") && write.item() != null) {
      if (((Map<?, ?>) data(write)).get("cluster") instanceof Cluster cluster) {
        simulation.referee.losses.stored(cluster);
        simulation.referee.notifications.stored(cluster);
      }
    } else if (write.pk().startsWith("opened#") && pagerCallPending) {
      deliveredTo(SimulatedRoutes.PAGER);
    } else if (write.pk().startsWith("opened#") && postedTo != null) {
      simulation.referee.incidents.recorded(postedTo, sending);
    } else if (write.sk().startsWith("~event#")) {
      if (write.item() != null) {
        simulation.referee.coverage.received((PendingEvent) data(write));
      }
    } else if (write.item() == null && write.pk().equals("outbox")) {
      unrecorded.clear();
    }
  }

  private static Object data(Table.Write write) {
    return ((Item.Data) write.item().attributes().get("data")).value();
  }

  private boolean conditionHolds(Table.Write write) {
    return write
        .condition()
        .holds(simulation.table.get(write.pk(), write.sk()).map(Item::attributes).orElse(Map.of()));
  }

  /** Records which alerts each call carries, because a chat message does not name them all. */
  private Destination recordingAlerts(Destination destination) {
    return Intercepted.of(
        Destination.class,
        destination,
        (method, arguments, real) -> {
          Object reply = real.proceed();
          if (!(reply instanceof Destination.PreparedCall prepared)) {
            return reply;
          }
          return new Destination.PreparedCall(
              prepared.fits(),
              () -> {
                sending = ((List<?>) arguments[0]).stream().map(Alert.class::cast).toList();
                pagerCallPending = destination.id().startsWith("route " + SimulatedRoutes.PAGER);
                postedTo = null;
                try {
                  return prepared.call().get();
                } finally {
                  sending = List.of();
                  pagerCallPending = false;
                }
              });
        });
  }

  private List<Result> publish(Topic topic, List<Message> messages) {
    callBoundary();
    boolean lasting = topic.name().equals(simulation.refusingDestination);
    if (lasting || simulation.fails("sns " + topic)) {
      if (!lasting && simulation.random.nextBoolean()) {
        return Collections.nCopies(messages.size(), new Result.Unsure("down"));
      }
      if (refusals.merge(topic, 1, Integer::sum) > REFUSALS_ALLOWED) {
        throw new AssertionError("too many calls to a destination that refuses");
      }
      return Collections.nCopies(messages.size(), new Result.Refused("denied", About.DESTINATION));
    }
    if (simulation.fails("entry")) {
      return Collections.nCopies(messages.size(), new Result.Refused("invalid", About.CONTENT));
    }
    var results = new ArrayList<Result>();
    for (int index = 0; index < messages.size(); index++) {
      boolean refused = messages.size() > 1 && simulation.fails("entry");
      results.add(refused ? new Result.Refused("entry", About.ENTRY) : new Result.Accepted());
      if (!refused) {
        (topic == Topic.EVENT ? List.of(sending.get(index)) : sending)
            .forEach(alert -> unrecorded.add(simulation.referee.accepted(topic.name(), alert)));
      }
    }
    callBoundary();
    if (simulation.fails("lost reply")) {
      allowDuplicatesOfUnrecorded();
      return Collections.nCopies(messages.size(), new Result.Unsure("timeout"));
    }
    return results;
  }

  /** A call that carries no new alert is the periodic resending of open alerts to Alertmanager. */
  private Http.Reply post(URI url, String json) {
    callBoundary();
    String route = url.getPath().split("/", -1)[1];
    Optional<Http.Reply> refusal = simulation.routes.refusal(route, sending);
    if (refusal.isPresent()) {
      return refusal.get();
    }
    if (sending.isEmpty() && !simulation.faulty) {
      simulation.referee.losses.checkResentAlerts(json);
    }
    postedTo = route;
    if (delivers(route, json)) {
      deliveredTo(route);
    }
    callBoundary();
    if (simulation.fails("lost reply")) {
      allowDuplicatesOfUnrecorded();
      return new Http.Reply(0, "timeout", null);
    }
    return FakeRoutes.OK;
  }

  /**
   * Shows an accepted call to the referees. False if it is not the one that delivers stored alerts.
   */
  private boolean delivers(String route, String json) {
    Referee referee = simulation.referee;
    String serviceOfTeam = simulation.routes.serviceOfTeam;
    if (route.equals(SimulatedRoutes.PAGER)) {
      return referee.routes.applyPagerEvent(Json.parse(json), sending.get(0));
    } else if (route.startsWith(SimulatedRoutes.EDITED)) {
      // The open conditions are sent anew, with the same ids, when the route returns to a target.
      Alert alert = sending.get(0);
      return referee.incidents.accepted(route, Json.parse(json), alert)
          && referee.wasStored(alert)
          && alert.state() != Alert.State.RESOLVED
          && alert.reason() == null;
    } else if (serviceOfTeam.equals("webhook")) {
      return referee.incidents.accepted(route, Json.parse(json), sending.get(0));
    }
    referee.routes.teamsCards += serviceOfTeam.equals("teams") ? 1 : 0;
    sending.stream()
        .filter(alert -> alert.finding().type() == AlertType.MONITOR_DIGEST)
        .forEach(referee.routes::checkDigestOfTeam);
    return true;
  }

  private void deliveredTo(String route) {
    pagerCallPending = false;
    sending.forEach(alert -> unrecorded.add(simulation.referee.accepted(route, alert)));
  }

  private void allowDuplicatesOfUnrecorded() {
    simulation.referee.allowDuplicatesOf(unrecorded);
    unrecorded.clear();
  }
}
