package io.hpmon.release;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.e2e.Moto;
import io.hpmon.model.Alert;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Silence;
import io.hpmon.poll.MemoryStore;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Store;
import io.hpmon.rules.Digest;
import io.hpmon.rules.TestAlert;
import io.hpmon.testing.FakeSns;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * Five hours in which every alert type of the recorded release takes every state that it can. They
 * end with every condition open, SNS down and a sender dead. The saved table was written from them,
 * so a change here needs bin/record-release.
 */
@SuppressWarnings("deprecation")
final class Story {
  static final Duration LENGTH = Duration.ofHours(5);
  static final Scope RETIRED = new Scope("777788889999", "eu-west-1");

  private static final Duration HISTORY = Duration.ofDays(400);

  private final Harness stack = new Harness();
  private final Instant start;
  final FakeTime time = stack.time;
  final FakeSns sns = stack.sns;
  final Accounts accounts;
  Store store;

  private Story(Store store, Instant start) {
    this.store = store;
    this.start = start;
    accounts = new Accounts(start);
    stack.chat = true;
    time.set(start);
  }

  static Store storeOn(String table) {
    return new DynamoStore(() -> Moto.DYNAMO_DB, table, HISTORY);
  }

  static Story told(Store store, Instant start) {
    var story = new Story(store, start);
    story.oneOfEachNotice();
    story.everyConditionToItsEnd();
    story.everyConditionLeftOpen();
    story.outage();
    return story;
  }

  /** What the code on the class path writes for the story. */
  static SavedTable savedTable() {
    String table = Moto.createTable();
    told(storeOn(table), FakeTime.START);
    return SavedTable.scan(table);
  }

  /** The accounts and the clock as the story left them, with this store and SNS back. */
  static Story resumedOn(Store store) {
    Story story = told(new MemoryStore(HISTORY), FakeTime.START);
    story.store = store;
    story.sns.heal();
    story.sns.accepted.clear();
    return story;
  }

  /** Polls the member and then the stack's own scope, and returns what they raised. */
  List<Alert> pollAfter(String length) {
    Instant moment = time.now().plus(FakeTime.span(length));
    var raised = new ArrayList<Alert>();
    for (Scope scope : List.of(Accounts.MEMBER, HOME)) {
      time.set(moment);
      raised.addAll(poll(scope));
    }
    time.set(moment);
    return raised;
  }

  /** False if it repeats a recent one. */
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

  private void oneOfEachNotice() {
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
    // Too long for a sort key, and too large to be stored without gzip.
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

  private void everyConditionToItsEnd() {
    accounts.breakEverything();
    accounts.startCountdown();
    pollAfter("1m");
    pollAfter("2h");
    // The end of a silence is the only reminder that a warning gets.
    silence("all", "*", null, null);
    pollAfter("1m");
    store.removeSilence("all");
    pollAfter("1m");
    accounts.mendEverything();
    pollAfter("1m");
  }

  private void everyConditionLeftOpen() {
    silence("idle", "plan.idle", "idle", HOME.id());
    silence("errors", "cluster.error", null, null);
    accounts.breakEverything();
    pollAfter("1m");
    pollAfter("2h");
  }

  /** Leaves alerts of each urgency waiting, no two of one type. */
  private void outage() {
    sns.verdict = (topic, message) -> new Publisher.Result.Unsure("SNS is down");
    var policy = accounts.home.policy("spare");
    policy.settings.put("FairShare", "Enabled");
    pollAfter("1m");
    policy.update("Weight", 20);
    policy.update("FairShare", "Disabled");
    accounts.startCountdown();
    time.set(start.plus(LENGTH));
    pollAfter("0");
    nodeFails();
    Instant now = time.now();
    notices().post(Digest.of(HOME, List.of(store.load(HOME)), now, now, ZoneOffset.UTC));
    store.claim(Lane.alerts(Topic.MAIL), "crashed", now, now.plus(Courier.CLAIM));
  }

  private List<Alert> poll(Scope scope) {
    Monitor monitor = stack.monitor(store, accounts::connect);
    Monitor.Run run =
        scope.equals(HOME)
            ? monitor.lead(scope, List.of(), "lead", stack.deadline())
            : monitor.work(scope, "worker", stack.deadline());
    assertThat(run.failure()).isNull();
    return run.poll().alerts();
  }

  private Notices notices() {
    return new Notices(store, true, time);
  }

  private void silence(String id, String type, String resource, String scope) {
    Instant until = time.now().plus(Duration.ofDays(30));
    store.addSilence(new Silence(id, type, resource, scope, time.now(), until, "Known", "tester"));
  }
}
