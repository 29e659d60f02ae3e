package io.hpmon.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The conditions that can end in many ways, with the outcome and the title of each. */
class ConditionOutcomeTest {
  /** Sets up a condition, and returns the action that ends it. */
  private interface Scenario {
    Runnable open(Harness stack);
  }

  private static Arguments stuckQuota(Consumer<FakeGoverned> then, String outcome, String title) {
    return row(
        "compute-quota.stuck",
        outcome,
        title,
        stack -> {
          var quota = stack.account.quota("vision").set("Updating", null);
          return () -> then.accept(quota);
        });
  }

  private static Arguments stuckCluster(Consumer<FakeCluster> then, String outcome, String title) {
    return row(
        "cluster.stuck",
        outcome,
        title,
        stack -> {
          var cluster = stack.account.cluster("prod").set("Updating", null);
          cluster.group("workers", 8, null);
          return () -> then.accept(cluster);
        });
  }

  private static Arguments shortGroup(int current, int target, String outcome, String title) {
    return row(
        "cluster.degraded",
        outcome,
        title,
        stack -> {
          var group = stack.account.cluster("prod").group("workers", 64, null).having(20);
          return () -> group.having(current).target = target;
        });
  }

  private static Arguments stranded(
      Consumer<FakeCluster.FakeGroup> then, String outcome, String title) {
    return row(
        "cluster.stranded",
        outcome,
        title,
        stack -> {
          var group =
              stack
                  .account
                  .cluster("prod")
                  .group("workers", 8, stack.account.plan("llm", "-9d", "-1d"))
                  .having(0);
          return () -> then.accept(group);
        });
  }

  /** A case that starts with a plan that has two blocks, is idle, and has an unhealthy instance. */
  private static Arguments plan(
      String type, BiConsumer<Harness, FakePlan> then, String outcome, String title) {
    return row(
        type,
        outcome,
        title,
        stack -> {
          var plan = stack.account.plan("llm", "-9d", "30d", "-8d", "40d");
          plan.inUse = 8;
          plan.unhealthy = 1;
          return () -> then.accept(stack, plan);
        });
  }

  private static Arguments late(Consumer<FakePlan> then, String outcome, String title) {
    return row(
        "reservation.late",
        outcome,
        title,
        stack -> {
          var plan = stack.account.plan("llm", "-1d", "30d").all("Scheduled");
          return () -> then.accept(plan);
        });
  }

  private static Arguments row(String type, String outcome, String title, Scenario scenario) {
    return arguments(type, outcome, title, scenario);
  }

  static Stream<Arguments> endings() {
    return Stream.of(
        stuckQuota(quota -> quota.status = "Updated", "recovered", "has finished and is Updated"),
        stuckQuota(
            quota -> quota.status = "UpdateFailed", "superseded", "was stuck, and has now failed"),
        stuckQuota(
            quota -> quota.status = "Deleting", "superseded", "is now Deleting and still changing"),
        stuckQuota(quota -> quota.status = "Deleted", "gone", "is gone"),
        stuckCluster(
            cluster -> cluster.status = "InService", "recovered", "has finished and is InService"),
        stuckCluster(
            cluster -> cluster.groups.get(0).having(7),
            "recovered",
            "is making progress again, and is still Updating"),
        stuckCluster(
            cluster -> cluster.status = "Failed", "superseded", "was stuck, and is now Failed"),
        stuckCluster(
            cluster -> cluster.set("InService", "No capacity."),
            "superseded",
            "the change did not succeed"),
        stuckCluster(
            cluster -> cluster.set("InService", null).groups.get(0).patch = "Failed",
            "superseded",
            "the change did not succeed"),
        shortGroup(64, 64, "recovered", "is at its target size"),
        shortGroup(30, 30, "recovered", "is at its target size"),
        shortGroup(
            20,
            20,
            "target-lowered",
            "got no more instances, and its target is now 20 instead of 64"),
        shortGroup(
            25,
            0,
            "target-lowered",
            "got no more instances, and its target is now 0 instead of 64"),
        row(
            "cluster.degraded",
            "superseded",
            "still lacks instances, and its plan has no instances for it now",
            stack -> {
              var plan = stack.account.plan("llm", "-9d", "30d");
              stack.account.cluster("prod").group("workers", 8, plan).having(2);
              return () -> plan.all("Expired");
            }),
        stranded(group -> group.target = 0, "target-lowered", "its target is now 0 instead of 8"),
        stranded(
            group -> group.planArn = null,
            "superseded",
            "still lacks instances, and now waits for other capacity"),
        stranded(group -> group.having(8).planArn = null, "recovered", "is at its target size"),
        stranded(group -> group.name = "renamed", "gone", "is gone"),
        plan("plan.idle", (stack, plan) -> plan.inUse = 16, "recovered", "is in use again"),
        plan(
            "plan.idle",
            (stack, plan) -> plan.first().is("Expired"),
            "expired",
            "is not used more than before, but its idle instances have expired"),
        plan(
            "plan.idle",
            (stack, plan) -> plan.all("Expired"),
            "expired",
            "stopped running with instances still idle"),
        plan(
            "plan.idle",
            (stack, plan) -> stack.environment.put("IDLE_BELOW_PERCENT", "10"),
            "superseded",
            "no longer counts as idle"),
        plan(
            "plan.idle",
            (stack, plan) -> plan.all("Failed"),
            "superseded",
            "had idle instances, and has now failed"),
        plan("plan.idle", (stack, plan) -> stack.account.remove(plan), "gone", "is gone"),
        plan(
            "plan.unhealthy",
            (stack, plan) -> plan.unhealthy = 0,
            "recovered",
            "reports no unhealthy instances"),
        plan(
            "plan.unhealthy",
            (stack, plan) -> plan.all("Expired"),
            "expired",
            "stopped running with instances still unhealthy"),
        plan(
            "plan.unhealthy",
            (stack, plan) -> {
              plan.first().is("Expired");
              plan.unhealthy = 0;
            },
            "expired",
            "until one of its blocks expired"),
        late(plan -> plan.all("Active"), "recovered", "has started"),
        late(plan -> plan.all("Failed"), "superseded", "has failed"),
        late(plan -> plan.all("Expired"), "expired", "expired without ever starting"),
        late(
            plan -> plan.first().start = FakeTime.at("5d"), "superseded", "its dates have changed"),
        late(plan -> plan.blocks.get(0).arn = "arn:other", "gone", "is gone, and never started"));
  }

  @ParameterizedTest(name = "{0} {1}: {2}")
  @MethodSource("endings")
  void aResolutionSaysWhatHappened(String type, String outcome, String title, Scenario scenario) {
    var stack = new Harness();
    Runnable end = scenario.open(stack);
    stack.poll();
    stack.pollAfter("2h");
    end.run();
    stack.poll();
    assertThat(stack.raised)
        .filteredOn(
            alert ->
                alert.state() == Alert.State.RESOLVED
                    && alert.finding().type().label().equals(type))
        .singleElement()
        .satisfies(
            alert -> {
              assertThat(alert.finding().details()).containsEntry("outcome", outcome);
              assertThat(Headline.of(alert))
                  .startsWith(outcome.equals("recovered") ? "[RESOLVED] " : "[ENDED] ")
                  .endsWith(title);
            });
  }
}
