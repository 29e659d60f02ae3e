package io.hpmon.release;

import io.hpmon.model.Governed;
import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeCluster.FakeGroup;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fake accounts of a {@link Scenario}, with a resource for each condition of the first release.
 */
@SuppressWarnings("deprecation")
final class ScenarioAccounts {
  static final Scope MEMBER = new Scope("444455556666", "us-west-2");

  final FakeAccount home = new FakeAccount(Harness.HOME);
  final FakeCluster prod = home.cluster("prod").checkpointing("Enable", 20);
  final FakeCluster lab = home.cluster("lab");

  private final Map<Scope, FakeAccount> byScope = new HashMap<>(Map.of(home.scope, home));
  private final FakeAccount member = in(MEMBER);
  private final FakeGoverned research = home.policy("research").on(prod);
  private final FakeGoverned batch = home.policy("batch").on(lab);
  private final FakeGoverned vision = home.quota("vision").on(prod).promising(true, 4, 32);
  private final FakeGoverned speech = home.quota("speech").on(prod);
  private final FakeGroup head = prod.group("head", 2, null);
  private final Duration shift;
  private final FakePlan idle;
  private final FakeGroup stranded;
  private FakePlan late;
  private FakePlan ending;
  private int round;

  /** The times that {@link #plan} takes, such as "-9d", are relative to {@code start}. */
  ScenarioAccounts(Instant start) {
    shift = Duration.between(FakeTime.START, start);
    idle = plan("idle", "-9d", "60d");
    idle.spare = 1;
    stranded = prod.group("old", 0, plan("spent", "-9d", "-1d"));
  }

  FakeAccount in(Scope scope) {
    return byScope.computeIfAbsent(scope, FakeAccount::new);
  }

  /** The proxy has the fake's own interface, which in later releases also has the lookups. */
  SageMaker connect(Scope scope) {
    return (SageMaker) describingFully(FakeAccount.class.getInterfaces()[0], in(scope));
  }

  private <T> T describingFully(Class<T> type, FakeAccount account) {
    return Intercepted.of(
        type,
        type.cast(account),
        (method, arguments, real) -> {
          Object reply = real.proceed();
          return reply instanceof Governed governed ? fullyDescribed(governed) : reply;
        });
  }

  FakePlan plan(String name, String... times) {
    return plan(home, name, times);
  }

  /** Adds a plan with every optional field set. It gets a block for each pair of times. */
  FakePlan plan(FakeAccount account, String name, String... times) {
    FakePlan plan = account.plan(name, times);
    for (FakeBlock block : plan.blocks) {
      block.start = block.start.plus(shift);
      block.end = block.end.plus(shift);
      block.capacityType = "UltraServer";
      block.ultraServerType = "ml.u-p6e-gb200x72";
      block.ultraServerCount = 1;
      plan.start = plan.first().start;
      plan.end = block.end;
    }
    return plan;
  }

  /** Two hours after this, every condition is open except the expiry countdown. */
  void breakEverything() {
    round++;
    research
        .set("UpdateFailed", "The webhook is down.")
        .components
        .put("FairShare", "UpdateFailed");
    vision.set("UpdateFailed", "The queue was rejected.").components.put("Queue", "UpdateFailed");
    batch.set("Updating", null);
    speech.set("Updating", null);
    lab.set("Failed", "The lifecycle script failed.").autoscaler = "Failed";
    lab.autoscalerMessage = "The role is missing.";
    head.having(1).status = "Degraded";
    stranded.target = 4;
    idle.inUse = 2;
    idle.unhealthy = 1;
    late = plan("late-" + round, "-1h", "60d").all("Scheduled");
    member.fail("ListClusters", Cause.DENIED);
  }

  void startCountdown() {
    ending = plan("ending-" + round, "-9d", "2d");
    prod.group(ending.name, 16, ending);
  }

  void repairEverything() {
    for (FakeGoverned one : List.of(research, vision, batch, speech)) {
      one.set("Updated", null).components.clear();
    }
    lab.set("InService", null).autoscaler = "InService";
    lab.autoscalerMessage = null;
    head.having(2).status = "InService";
    stranded.target = 0;
    idle.inUse = 16;
    idle.unhealthy = 0;
    late.all("Active");
    ending.end = ending.end.plus(Duration.ofDays(30));
    ending.first().end = ending.end;
    member.heal();
  }

  /** Sets the two stored fields that the fake leaves empty: the creator and the description. */
  private static Governed fullyDescribed(Governed governed) {
    Governed.Description was = governed.description();
    return governed.with(
        governed.settings(),
        new Governed.Description(
            was.failureReason(), was.components(), was.modifiedBy(), was.modifiedBy(), "For tests"),
        governed.stale());
  }
}
