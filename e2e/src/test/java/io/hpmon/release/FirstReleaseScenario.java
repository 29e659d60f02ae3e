package io.hpmon.release;

import static io.hpmon.testing.Harness.HOME;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Cluster;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Governed;
import io.hpmon.model.Memory;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Silence;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import io.hpmon.rules.Digest;
import io.hpmon.rules.TestAlert;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/**
 * Five hours in which every alert type of the first release is sent in every state that it can
 * have. At the end every condition is open, SNS is down, and a crashed sender still holds a claim.
 */
@SuppressWarnings("deprecation")
class FirstReleaseScenario extends Scenario {
  static final Scope RETIRED = new Scope("777788889999", "eu-west-1");

  @Override
  Duration length() {
    return Duration.ofHours(5);
  }

  @Override
  List<Scope> scopes() {
    return List.of(ScenarioAccounts.MEMBER, HOME);
  }

  @Override
  Map<String, Class<?>> storedRecords() {
    return Map.of(
        "governed", Governed.class,
        "plan", Plan.class,
        "cluster", Cluster.class,
        "watch", Watch.class,
        "memory", Memory.class,
        "alert", Alert.class,
        "transition", Transition.class,
        "silence", Silence.class);
  }

  @Override
  List<String> expectedKeys() {
    return List.of(
        "outbox !silence#",
        "outbox EVENT:111122223333/us-west-2#",
        "outbox MAIL:alerts#",
        "outbox MAIL:digest#",
        "outbox CHAT:alerts#",
        "outbox CHAT:digest#",
        "claims ",
        "quiet#");
  }

  @Override
  Map<String, String> laterCommands(String stackName) throws IOException {
    return Map.of();
  }

  @Override
  void playSteps() {
    raiseEveryNotice();
    openAndResolveEveryCondition();
    openEveryCondition();
    leaveAlertsWaiting();
  }

  /** The usual time between two polls. */
  String pollInterval() {
    return "1m";
  }

  void breakEverything() {
    accounts.breakEverything();
  }

  void startCountdown() {
    accounts.startCountdown();
  }

  @Override
  void repairEverything() {
    accounts.repairEverything();
  }

  void raiseEveryNotice() {
    poll(RETIRED);
    store.retire(RETIRED);
    var scratch = accounts.home.cluster("scratch");
    var policy = accounts.home.policy("trial");
    var quota = accounts.home.quota("interns").on(accounts.prod);
    quota.settings.put("Preemption", "Never");
    var brief = accounts.plan("brief", "-9d", "10m", "50d", "60d");
    var next = accounts.plan("next", "20h", "30d");
    var lent = accounts.plan("lent", "40d", "50d").shared();
    accounts.plan("split", "-9d", "20h", "20h", "40d", "50d", "60d").blocks.get(2).is("Failed");
    accounts.plan("unpaid", "9d", "19d").all("Failed").message = "Payment was declined.";
    // This ARN is too long for a sort key, and this policy is so large that it is gzipped.
    accounts.plan("long").all("Expired").arn += "g".repeat(1024);
    accounts.home.policy("large").settings.put("Zeros", "0".repeat(310 * 1024));
    next.first().is("Paused");
    pollAfter("0");

    next.first().is("Scheduled");
    brief.first().is("Expired");
    brief.status = "Scheduled";
    List.of(scratch, policy, lent).forEach(accounts.home::remove);
    quota.update("Weight", 20);
    quota.update("Preemption", "LowerPriority");
    accounts.lab.checkpointing("Enable", 20);
    accounts.prod.checkpointing("Enable", 10).set("InService", "No capacity.");
    pollAfter("15m");

    quota.set("Deleted", null);
    accounts.prod.set("InService", null);
    notices()
        .record(
            HOME,
            new ClusterEvent.Failure(
                accounts.prod.arn, "prod", "head", "i-2", "Scaling failed.", "No capacity."));
    notices().post(TestAlert.of(HOME, Severity.INFO, "tester", time.now()));
  }

  void openAndResolveEveryCondition() {
    breakEverything();
    startCountdown();
    pollAfter(pollInterval());
    pollAfter("2h");
    // A warning is only sent as a reminder when a silence on it ends.
    silence("all", "*", null, null);
    pollAfter(pollInterval());
    store.removeSilence("all");
    pollAfter(pollInterval());
    repairEverything();
    pollAfter(pollInterval());
  }

  void openEveryCondition() {
    silence("idle", "plan.idle", "idle", HOME.id());
    silence("errors", "cluster.error", null, null);
    breakEverything();
    pollAfter(pollInterval());
    pollAfter("2h");
  }

  /** Takes SNS down, so that alerts of each urgency stay in the outbox. Each has another type. */
  void leaveAlertsWaiting() {
    sns.verdict = (topic, message) -> new Publisher.Result.Unsure("SNS is down");
    var policy = accounts.home.policy("spare");
    policy.settings.put("FairShare", "Enabled");
    pollAfter(pollInterval());
    policy.update("Weight", 20);
    policy.update("FairShare", "Disabled");
    startCountdown();
    time.set(start.plus(length()));
    pollAfter("0");
    nodeFails();
    Instant now = time.now();
    notices().post(Digest.of(HOME, List.of(store.load(HOME)), now, now, ZoneOffset.UTC));
    store.claim(Lane.alerts(Topic.MAIL), "crashed", now, now.plus(Courier.CLAIM));
  }

  private void silence(String id, String type, String resource, String scope) {
    Instant until = time.now().plus(Duration.ofDays(30));
    store.addSilence(new Silence(id, type, resource, scope, time.now(), until, "Known", "tester"));
  }
}
