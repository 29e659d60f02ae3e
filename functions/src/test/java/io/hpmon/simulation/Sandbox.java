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
import io.hpmon.delivery.route.RoutesSecret;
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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One Lambda process: the real poll, store and delivery, with a fault possible around every call.
 */
final class Sandbox {
  /** The words of every denial. */
  static final String DENIED = "denied";

  private static final Duration TIMEOUT = Duration.ofSeconds(100);
  private static final Thresholds THRESHOLDS =
      new Settings(Map.of("REMIND_EVERY", "3h")).thresholds();

  /** Twelve requests, since the SDK makes up to three for a call. */
  private static final int REFUSALS_ALLOWED = 4;

  /** Nothing in the code under test can catch it. */
  private static final class Crash extends Error {
    Crash() {
      super("crash", null, false, false);
    }
  }

  private static final class StoreDown extends RuntimeException {
    StoreDown() {
      super("DynamoDB is down", null, false, false);
    }
  }

  private final Simulation world;
  private final MonitorStore store;
  private final Courier courier;
  private final DigestWriter digests;
  private final UnreadableItemReporter unreadableItems;
  private final Monitor monitor;
  private final Monitor worker;
  private final Acknowledger acknowledger;
  private final Notices notices;
  private final Fleet withoutMember;

  /** What destinations have accepted from this process that it has not yet recorded. */
  private final List<String> unrecorded = new ArrayList<>();

  private final Map<Topic, Integer> refusals = new EnumMap<>(Topic.class);
  private final Set<Kind> listed = EnumSet.noneOf(Kind.class);
  private List<Alert> sending = List.of();

  /**
   * The alert being sent is for the pager, and no call has delivered it. One of a shared incident
   * may need none.
   */
  private boolean withoutACall;

  private boolean rejected;
  private boolean lagged;
  private Simulation.Job job;
  private Deadline deadline;
  private int readFrom;
  private int alertsBefore;

  /** The lowest that the clock has shown in this invocation. */
  private Instant earliest;

  /** What the digest that is being stored covers. */
  private List<Alert> covering;

  Sandbox(Simulation world) {
    this.world = world;
    store =
        world.defect.plant(
            Intercepted.of(
                MonitorStore.class,
                new TableStore(
                    world.defect.plant(Intercepted.of(Table.class, world.table, this::tableCall)),
                    Duration.ofDays(400)),
                this::storeCall));
    ScopeClient.Connector connector =
        scope -> {
          if (scope.equals(Truth.MEMBER) && world.fails("sts")) {
            throw new ReadException("AssumeRole", Cause.DENIED, DENIED);
          }
          FakeAccount account = world.truth.accounts.get(scope);
          return world.defect.plant(
              Intercepted.of(
                  ScopeClient.class,
                  account,
                  (method, arguments, real) -> read(account, method, arguments, real)));
        };
    var routing = new Routing(world.chat, world.routed);
    Destinations real =
        Destinations.of(
            world.defect.plant((Publisher) this::publish), routing, ZoneOffset.UTC, world.time);
    var watched =
        new Destinations(
            real.all().stream().map(one -> real.has(one.id()) ? watched(one) : one).toList());
    courier = new Courier(store, store, watched, Tasks.SERIAL, null);
    digests = new DigestWriter(store, routing, ZoneOffset.UTC, world.time);
    unreadableItems = new UnreadableItemReporter(store, routing, ZoneOffset.UTC, Tasks.SERIAL);
    Function<Supplier<StackStatus>, Poll> poll =
        stack ->
            new Poll(
                store,
                connector,
                new Poll.Setup(
                    THRESHOLDS, routing, stack, true, world.triage, EmptyScopeSchedule.NONE, null),
                world.time,
                Tasks.SERIAL);
    worker = new Monitor(poll.apply(() -> StackStatus.NONE), courier);
    monitor = world.routed ? relaying(poll, watched) : worker;
    acknowledger = new Acknowledger(store, routing, world.time);
    notices = new Notices(store, routing, connector, world.time);
    withoutMember =
        new Fleet(
            new Roster(Harness.HOME, Set.of(), Set.of(), false, Set.of()),
            null,
            null,
            new ScopeRetirement(store, routing, ZoneOffset.UTC, world.triage),
            EmptyScopeSchedule.NONE,
            Map.of());
  }

  /** As in {@code Wiring}, only the scheduled poll knows the routes. */
  private Monitor relaying(Function<Supplier<StackStatus>, Poll> poll, Destinations destinations) {
    var defects = new RouteDefects(world.defect);
    Duration interval = Duration.ofMinutes(1);
    RoutesSecret.Source secret =
        () -> {
          boundary();
          return world.services.read();
        };
    var relay =
        new RouteRelay(
            store,
            defects.plant(store.routeStore()),
            new RoutesSecret(defects.plant(secret), world.time, interval),
            new RouteRelay.Setup(
                defects.calls((url, authorization, json) -> post(url, json)),
                ZoneOffset.UTC,
                interval,
                Tasks.SERIAL));
    return new Monitor(
        poll.apply(() -> relay.describe(StackStatus.NONE)),
        new Courier(
            store,
            store,
            destinations,
            Tasks.SERIAL,
            (waiting, drainer, sender, limit) ->
                relay.deliver(
                    waiting,
                    defects.turns((route, lane, own) -> drainer.drain(watched(route), lane, own)),
                    sender,
                    limit)));
  }

  /** Runs one function, and returns whether the process survived. */
  boolean invoke(Simulation.Job job, String runId) {
    deadline = Deadline.in(world.time, TIMEOUT);
    readFrom = world.truth.tick;
    alertsBefore = world.referee.alerts;
    earliest = world.time.now();
    unrecorded.clear();
    refusals.clear();
    listed.clear();
    rejected = false;
    lagged = false;
    this.job = job;
    try {
      switch (job) {
        case POLL -> lead(runId);
        case WORK -> check(worker.work(Truth.MEMBER, runId, deadline));
        case EVENT -> world.events.next().forEach(event -> notices.receive(Harness.HOME, event));
        case DIGEST -> digest(runId);
        case ACKNOWLEDGE -> acknowledge();
      }
    } catch (StoreDown | IllegalStateException e) {
      expected(e);
    } catch (Crash e) {
      world.referee.hide(unrecorded);
      return false;
    }
    return true;
  }

  private void lead(String runId) {
    RuntimeException failure = world.memberLeft ? withoutMember.dispatch(deadline).failure() : null;
    int before = world.referee.alerts;
    Monitor.Run run = monitor.lead(Harness.HOME, List.of(), runId, deadline).failing(failure);
    check(run);
    if (run.receipt().complete() && run.receipt().oldestUnsent() == null) {
      world.referee.delivered(
          before, earliest, destination -> true, "a backlog was reported as empty");
    }
  }

  /** As {@code DigestHandler} does. */
  private void digest(String runId) {
    Instant scheduled = world.digestTime();
    digests.post(
        Harness.HOME, store.watched(Harness.HOME).stream().map(store::load).toList(), scheduled);
    Receipt receipt = courier.deliver(courier.forPeople(Lane::digest), runId, deadline);
    store.dropCovered();
    unreadableItems.report(Harness.HOME, deadline);
    check(new Monitor.Run(null, receipt, null));
  }

  private void acknowledge() {
    Scope scope = world.random.nextBoolean() ? Harness.HOME : Truth.MEMBER;
    Set<String> keys =
        store.load(scope).openConditions().stream()
            .filter(open -> world.random.nextBoolean())
            .map(open -> open.finding().key())
            .collect(Collectors.toSet());
    Instant until =
        world
            .time
            .now()
            .plusSeconds(60L * world.random.nextInt(90))
            .truncatedTo(ChronoUnit.SECONDS);
    acknowledger.acknowledge(
        scope, keys, "ana", "on it", world.random.nextInt(3) == 0 ? until : null);
  }

  private void check(Monitor.Run run) {
    if (run.poll() != null && !run.poll().superseded()) {
      world.referee.hearing.polled(run.poll().state(), alertsBefore);
    }
    if (run.failure() != null) {
      expected(run.failure());
    }
    if (!world.faulty && rejected && run.succeeded()) {
      throw new AssertionError("a poll that could not store what it saw succeeded");
    }
    if (!world.faulty && !rejected && refusals.isEmpty() && !run.succeeded()) {
      throw new AssertionError("a run failed without a fault: " + run.failure() + run.receipt());
    }
  }

  private static void expected(RuntimeException failure) {
    if (!(failure instanceof StoreDown)
        && !String.valueOf(failure.getMessage())
            .matches(".*conflicts.*|could not store.*|.*kept changing it.*")) {
      throw new AssertionError("the code under test threw " + failure, failure);
    }
  }

  /**
   * Before and after every call: others may run, the account may change, and this process may die.
   */
  private void boundary() {
    world.interlude();
    earliest = Collections.min(List.of(earliest, world.time.now()));
    if (deadline.passed() || world.fails("crash")) {
      throw new Crash();
    }
  }

  private Object read(FakeAccount account, String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    boundary();
    if (arguments[0] instanceof Lookup<?> lookup) {
      if (world.fails("sagemaker")) {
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
        && !world.faulty
        && world.settled) {
      throw new AssertionError("SageMaker was read twice");
    }
    if (!list && ((Resource) arguments[0]).arn().equals(world.neverDescribed)) {
      throw new ReadException(operation, Cause.NOT_FOUND, "fault");
    }
    if (world.fails("sagemaker")) {
      int how = world.random.nextInt(8);
      if (how == 0) {
        world.time.sleep((Duration) arguments[arguments.length - 1]);
      }
      // A denied Describe of a plan that the listing lacks does mean that it is gone, and no
      // listing here lacks a plan that exists.
      throw how == 1 && world.denials
          ? new ReadException(operation, Cause.DENIED, DENIED)
          : new ReadException(operation, how < 5 ? Cause.FAILED : Cause.THROTTLED, "fault");
    }
    account.lagging = list && world.fails("lag") ? world.truth.oldListing(account) : null;
    lagged |= account.lagging != null;
    Object reply = real.proceed();
    boundary();
    return reply;
  }

  private Object storeCall(String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    if (method.equals("postDigest")) {
      covering = ((List<?>) arguments[3]).stream().map(one -> ((Envelope) one).alert()).toList();
    }
    return real.proceed();
  }

  private Object tableCall(String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    boundary();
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
        && world.fails("conflict")) {
      return Store.Outcome.BUSY;
    }
    if (writes.stream()
            .anyMatch(
                write -> write.pk().startsWith("state#") && write.sk().equals(world.neverStored))
        && current(writes.get(0))) {
      rejected = true;
      throw new RejectedWrite("too large", null);
    }
    if (world.fails("dynamodb")) {
      hideUnrecorded();
      throw new StoreDown();
    }
    Object reply = real.proceed();
    for (Table.Write write : reply == Store.Outcome.STORED ? writes : List.<Table.Write>of()) {
      written(write);
    }
    boundary();
    if (world.fails("lost reply")) {
      hideUnrecorded();
      throw new StoreDown();
    }
    return reply;
  }

  private void written(Table.Write write) {
    if (write.sk().endsWith("#alert")) {
      var alert = (Alert) data(write);
      if (alert.finding().type() == AlertType.MONITOR_DIGEST) {
        world.referee.storedDigest(alert, covering);
      } else if (job == Simulation.Job.ACKNOWLEDGE) {
        world.referee.storedAcknowledgement(alert);
      } else {
        world.referee.stored(alert, readFrom, lagged);
      }
    } else if (write.pk().startsWith("state#") && write.item() != null) {
      if (((Map<?, ?>) data(write)).get("cluster") instanceof Cluster cluster) {
        world.referee.losses.stored(cluster);
        world.referee.hearing.stored(cluster);
      }
    } else if (write.pk().startsWith("opened#") && withoutACall) {
      deliveredTo(Services.PAGER);
    } else if (write.sk().startsWith("~event#")) {
      if (write.item() != null) {
        world.referee.coverage.received((PendingEvent) data(write));
      }
    } else if (write.item() == null && write.pk().equals("outbox")) {
      unrecorded.clear();
    }
  }

  private static Object data(Table.Write write) {
    return ((Item.Data) write.item().attributes().get("data")).value();
  }

  private boolean current(Table.Write write) {
    return write
        .condition()
        .holds(world.table.get(write.pk(), write.sk()).map(Item::attributes).orElse(Map.of()));
  }

  /** Notes which alerts a call carries, since a chat message does not name them all. */
  private Destination watched(Destination destination) {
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
                withoutACall = destination.id().equals("route " + Services.PAGER);
                try {
                  return prepared.call().get();
                } finally {
                  sending = List.of();
                  withoutACall = false;
                }
              });
        });
  }

  private List<Result> publish(Topic topic, List<Message> messages) {
    boundary();
    boolean lasting = topic.name().equals(world.refusing);
    if (lasting || world.fails("sns " + topic)) {
      if (!lasting && world.random.nextBoolean()) {
        return Collections.nCopies(messages.size(), new Result.Unsure("down"));
      }
      if (refusals.merge(topic, 1, Integer::sum) > REFUSALS_ALLOWED) {
        throw new AssertionError("too many calls to a destination that refuses");
      }
      return Collections.nCopies(messages.size(), new Result.Refused("denied", About.DESTINATION));
    }
    if (world.fails("entry")) {
      return Collections.nCopies(messages.size(), new Result.Refused("invalid", About.CONTENT));
    }
    var results = new ArrayList<Result>();
    for (int index = 0; index < messages.size(); index++) {
      boolean refused = messages.size() > 1 && world.fails("entry");
      results.add(refused ? new Result.Refused("entry", About.ENTRY) : new Result.Accepted());
      if (!refused) {
        (topic == Topic.EVENT ? List.of(sending.get(index)) : sending)
            .forEach(alert -> unrecorded.add(world.referee.accepted(topic.name(), alert)));
      }
    }
    boundary();
    if (world.fails("lost reply")) {
      hideUnrecorded();
      return Collections.nCopies(messages.size(), new Result.Unsure("timeout"));
    }
    return results;
  }

  /** A call that carries no alerts is Alertmanager's refresh. */
  private Http.Reply post(URI url, String json) {
    boundary();
    String route = url.getPath().split("/", -1)[1];
    Optional<Http.Reply> refusal = world.services.refusal(route);
    if (refusal.isPresent()) {
      return refusal.get();
    }
    if (sending.isEmpty() && !world.faulty) {
      world.referee.losses.sentAgain(json);
    }
    if (!route.equals(Services.PAGER)
        || world.referee.routing.pagerTook(Json.parse(json), sending.get(0))) {
      deliveredTo(route);
    }
    boundary();
    if (world.fails("lost reply")) {
      hideUnrecorded();
      return new Http.Reply(0, "timeout", null);
    }
    return FakeRoutes.OK;
  }

  private void deliveredTo(String route) {
    withoutACall = false;
    sending.forEach(alert -> unrecorded.add(world.referee.accepted(route, alert)));
  }

  private void hideUnrecorded() {
    world.referee.hide(unrecorded);
    unrecorded.clear();
  }
}
