package io.hpmon.release;

import static io.hpmon.release.ScenarioAccounts.MEMBER;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Silence;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.Roster;
import io.hpmon.poll.Store;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeReservation;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The first release's scenario with triage and routes on, plus what the second release added. Where
 * a step exists to store one enum constant, its comment names that constant.
 */
@SuppressWarnings("deprecation")
class SecondReleaseScenario extends FirstReleaseScenario {
  /** The only account that is polled in the eight days before the start. */
  private static final Scope RESEARCH = new Scope("555566667777", "us-west-2");

  private final FakeRoutes routes =
      new FakeRoutes(
          time,
          FakeRoutes.route("alertmanager", "alertmanager"),
          FakeRoutes.route("hook", "webhook"));

  private FakeCluster upgrading;
  private FakeReservation openEnded;
  private FakeReservation ending;
  private int countdowns;

  @Override
  Duration length() {
    return Duration.ofHours(12);
  }

  /** Capacity Reservations are read every 15 minutes, so with this each poll reads them. */
  @Override
  String pollInterval() {
    return "15m";
  }

  @Override
  List<Scope> scopes() {
    return List.of(RESEARCH, MEMBER, HOME);
  }

  @Override
  Map<String, Class<?>> storedRecords() {
    var records = new HashMap<>(super.storedRecords());
    records.putAll(InternalCalls.storedRecords());
    return records;
  }

  @Override
  List<String> expectedKeys() {
    return Stream.concat(
            super.expectedKeys().stream(),
            Stream.of(
                "outbox ROUTES:route-",
                "outbox ~event#",
                "outbox !lapses",
                "held DIGEST:",
                "held !covered",
                "ledger ",
                "lookups ",
                "routes ",
                "opened#",
                "teller#",
                "unreadable#"))
        .toList();
  }

  @Override
  Map<String, String> laterCommands(String stackName) throws IOException {
    Path routesFile = Files.writeString(Path.of("target/routes.json"), routes.secret);
    return Map.of(
        "ack", "research --reason known --stack " + stackName,
        "cost", "--since 10d --stack " + stackName,
        "plan", "extended --stack " + stackName,
        "routes check", routesFile.toString());
  }

  @Override
  void playSteps() {
    stack.triage = true;
    stack.otherAccounts = true;
    stack.routes = routes;
    upgrading = accounts.home.cluster("upgrading");
    openEnded = accounts.home.reservation("open-ended", "-999d", null);

    stopWatchingAFailedCluster();
    playEightDaysOfPlans();
    raiseEveryNotice();
    raiseClusterAlerts();
    raiseCapacityAlerts();
    storeAnUnreadableItem();
    openAndResolveEveryCondition();
    InternalCalls.postDigest(store, time);
    openEveryCondition();
    setRemainingFields();
    leaveAlertsWaiting();
    leaveEventsWaiting();
  }

  @Override
  void breakEverything() {
    super.breakEverything();
    upgrading.status = "Updating";
    openEnded.inUse = 1;
    stack.environment.put("STUCK_AFTER", "soon");
    InternalCalls.setSubscriptionConfirmed(store, false);
    routes.answer(429, "60");
    var refusal = routes.verdict;
    routes.verdict =
        (route, json) -> route.equals("hook") ? refusal.apply(route, json) : FakeRoutes.OK;
    // Reason.BRIEF_OUTAGE: these reads fail without being denied.
    accounts.in(RESEARCH).fail("ListTrainingPlans", Cause.FAILED);
  }

  @Override
  void startCountdown() {
    super.startCountdown();
    ending = accounts.home.reservation("ending-" + ++countdowns, "-999d", null);
    ending.end = after("2d");
  }

  @Override
  void repairEverything() {
    super.repairEverything();
    upgrading.status = "InService";
    accounts.lab.groups.forEach(group -> group.having(group.target).status = "InService");
    openEnded.inUse = openEnded.count;
    ending.end = after("32d");
    stack.environment.clear();
    InternalCalls.setSubscriptionConfirmed(store, true);
    routes.verdict = (route, json) -> FakeRoutes.OK;
    accounts.in(RESEARCH).heal();
  }

  /** Outcome.UNWATCHED. */
  private void stopWatchingAFailedCluster() {
    var dropped = new Scope("888899990000", "us-west-2");
    accounts.in(dropped).cluster("forgotten").set("Failed", "The subnet is gone.");
    time.set(after("-9d"));
    poll(dropped);
    var homeOnly = new Roster(HOME, Set.of(), Set.of(), false, Set.of());
    var fleet = new Fleet(homeOnly, store, null, (scopes, deadline) -> {});
    assertThat(fleet.dispatch(stack.deadline()).failure()).isNull();
    setFleetAttributes(dropped);
  }

  private void playEightDaysOfPlans() {
    FakeAccount research = accounts.in(RESEARCH);
    accounts.plan(research, "underused", "-20d", "300d").inUse = 11;
    accounts.plan(research, "to-renew", "-30d", "25d").offering(14, "140000.00");
    FakePlan extended = accounts.plan(research, "extended", "-20d", "40d").offering(7, "70000.00");
    FakePlan moved = accounts.plan(research, "moved", "-20d", "90d");
    moved.count = 16;
    // Reason.NOTHING_AT_STAKE, from the second stage of its countdown.
    FakePlan drained = accounts.plan(research, "drained", "-20d", "-5d").all("Active");
    drained.inUse = 0;
    FakePlan lastDay = accounts.plan(research, "last-day", "-20d", "-5d").all("Active");
    // Reason.LATER_STAGE, from the second warning before its start.
    FakePlan starting = accounts.plan(research, "starting", "-8190m", "-5d").all("Scheduled");
    pollResearchAt("-8d");

    // Reason.LAST_DAY.
    lastDay.inUse = 0;
    extended.extend(7, "70000.00", "Active");
    extended.end = extended.first().end;
    moved.end = after("100d");
    pollResearchAt("-140h");
    extended.extend(7, "80000.00", "Failed");
    pollResearchAt("-137h");
    // Outcome.EXPIRED.
    Stream.of(drained, lastDay, starting).forEach(plan -> plan.all("Expired"));
    pollResearchAt("-4d");
    time.set(start);
  }

  private void raiseClusterAlerts() {
    FakeCluster train = accounts.home.cluster("train");
    var patched = train.group("patched", 2, null);
    var shrunk = train.group("shrunk", 4, null).having(2);
    // Reason.IN_PROGRESS.
    var growing = train.group("growing", 8, null).having(1);
    growing.status = "Updating";
    growing.min = 4;
    // Reason.AFTER_REPAIR: the node that this group lacks is being replaced.
    FakeCluster repaired = accounts.home.cluster("repaired");
    repaired.group("gpus", 4, null).having(3);
    var stuck = accounts.home.policy("stuck").set("Updating", null);
    // Reason.REPAIRING, and with the third fault node.flapping.
    for (String fault : List.of("Xid 48", "Xid 63", "Xid 79")) {
      receive(nodeFault(repaired, "i-3", fault, "Replace", false));
    }
    receive(nodeFault(train, "i-4", "Xid 79", "None", false));
    receive(scalingError(train, "i-6", "No capacity."));
    pollAfter("1m");
    // Reason.SAME_FAULT and Reason.SAME_ERROR.
    receive(nodeFault(train, "i-4", "The instance is unhealthy.", "None", true));
    receive(scalingError(train, "i-7", "No capacity."));
    pollAfter("45m");

    patched.patch = "Failed";
    // Outcome.TARGET_LOWERED.
    shrunk.target = 2;
    growing.target = 1;
    growing.status = "InService";
    // Outcome.SUPERSEDED.
    stuck.set("UpdateFailed", "The webhook is down.");
    pollAfter("15m");
    // Outcome.GONE.
    List.of(stuck, repaired).forEach(accounts.home::remove);
  }

  private void raiseCapacityAlerts() {
    // Reason.TOLD_ELSEWHERE: two accounts see the same plan.
    FakePlan shared = accounts.plan(accounts.in(RESEARCH), "shared", "-9d", "2d");
    accounts.in(MEMBER).resources.add(shared);
    FakeReservation brief = accounts.home.reservation("brief", "-999d", null);
    brief.end = time.now().plus(Duration.ofMinutes(20));
    pollAfter("15m");
    shared.end = after("70d");
    shared.first().end = shared.end;
    brief.status = "Expired";
    openEnded.count = 10;
    openEnded.inUse = 10;
    pollAfter("15m");
  }

  /** A silence must have a reason, so the store cannot read this one back. */
  private void storeAnUnreadableItem() {
    store.addSilence(
        new Silence("damaged", "monitor.test", null, null, start, after("1d"), null, "tester"));
    pollAfter("1m");
    store.removeSilence("damaged");
  }

  /** Gives a value to the stored fields that are still empty and that the last poll will keep. */
  private void setRemainingFields() {
    store.addSilence(
        new Silence(
            "planned",
            null,
            null,
            null,
            time.now(),
            after("9d"),
            "Move",
            "tester",
            "prod",
            "vision",
            after("8d")));
    accounts.home.quota("partitioned").on(accounts.prod).quota =
        new Quota(
            "partitioned",
            true,
            List.of(new Quota.Share(FakeBlock.P5, null, null, "mig-3g.40gb", 2)));
    // This group is short while it updates, so its alert is still held back at the end.
    var resizing = accounts.lab.group("resizing", 4, null).having(2);
    resizing.status = "Updating";
    resizing.min = 1;
    accounts.prod.groups.stream()
        .filter(group -> group.name.equals("old"))
        .forEach(group -> group.planStatus = "Expired");
    accounts.home.fail("DescribeTrainingPlanExtensionHistory", Cause.THROTTLED);
    // An acknowledgement copies the name of the account into its alert.
    setFleetAttributes(HOME);
    store.load(HOME).openConditions().stream()
        .map(open -> open.finding())
        .filter(finding -> finding.type() == AlertType.COMPUTE_QUOTA_FAILED)
        .forEach(finding -> InternalCalls.acknowledge(store, time, finding.key()));
  }

  private void leaveEventsWaiting() {
    accounts.home.fail("DescribeClusterEvent", Cause.DENIED);
    receive(nodeFault(accounts.prod, "i-5", "Xid 79", "Reboot", false));
    receive(scalingError(accounts.prod, "i-8", "No capacity."));
    // This event has no cause, and the lookup of its cause is denied.
    receive(scalingError(accounts.prod, "i-9", null));
  }

  /** Only a stack that watches an organization sets these, so they are stored here directly. */
  private void setFleetAttributes(Scope scope) {
    ScopeHead was = store.head(scope);
    var head =
        new ScopeHead(
            scope,
            was.revision() + 1,
            was.polledAt(),
            was.baselined(),
            was.retired(),
            was.retired(),
            time.now(),
            "Account " + scope.account(),
            time.now(),
            Duration.ofMinutes(30));
    assertThat(store.commit(new Commit(was.revision(), head, List.of(), true)))
        .isEqualTo(Store.Outcome.STORED);
  }

  private void pollResearchAt(String offset) {
    time.set(after(offset));
    poll(RESEARCH);
  }

  private Instant after(String offset) {
    return start.plus(FakeTime.span(offset));
  }

  private void receive(ClusterEvent event) {
    InternalCalls.receive(store, accounts::connect, time, event);
  }

  private static ClusterEvent nodeFault(
      FakeCluster cluster, String node, String fault, String repair, boolean warned) {
    return new ClusterEvent.NodeUnhealthy(
        cluster.arn, cluster.name, node, fault, repair, "Wait.", warned);
  }

  private static ClusterEvent scalingError(FakeCluster cluster, String node, String cause) {
    return new ClusterEvent.Failure(
        cluster.arn, cluster.name, "growing", node, "Scaling up failed.", cause, "event-1");
  }
}
