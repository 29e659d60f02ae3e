package io.hpmon.simulation;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Topic;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Alert;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Thresholds;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** One Lambda process: the real poll and delivery, with a fault possible around every call. */
final class Sandbox {
  private static final Duration TIMEOUT = Duration.ofSeconds(100);
  private static final Thresholds THRESHOLDS =
      new Settings(Map.of("REMIND_EVERY", "3h")).thresholds();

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
  private final Monitor monitor;
  private final Notices notices;

  /** What SNS has accepted from this process that it has not yet recorded. */
  private final List<String> unrecorded = new ArrayList<>();

  private Deadline deadline;
  private int readFrom;

  Sandbox(Simulation world) {
    this.world = world;
    Store store = world.defect.plant(Intercepted.of(Store.class, world.store, this::storeCall));
    Publisher publisher = world.defect.plant((Publisher) this::publish);
    SageMaker.Connector connector =
        scope -> {
          if (scope.equals(Truth.MEMBER) && world.fails("sts")) {
            throw new ReadException("AssumeRole", Cause.DENIED, "denied");
          }
          return world.defect.plant(
              Intercepted.of(SageMaker.class, world.truth.accounts.get(scope), this::read));
        };
    monitor =
        new Monitor(
            new Poll(store, connector, THRESHOLDS, false, world.time, Tasks.SERIAL),
            new Courier(store, publisher, false, ZoneOffset.UTC, world.time));
    notices = new Notices(store, false, world.time);
  }

  /** Runs one function, and returns whether the process survived. */
  boolean invoke(Simulation.Job job, String runId) {
    deadline = Deadline.in(world.time, TIMEOUT);
    readFrom = world.truth.tick;
    unrecorded.clear();
    try {
      switch (job) {
        case POLL -> check(monitor.lead(Harness.HOME, List.of(), runId, deadline));
        case WORK -> check(monitor.work(Truth.MEMBER, runId, deadline));
        case EVENT ->
            notices.record(
                Harness.HOME,
                new ClusterEvent.NodeUnhealthy(
                    "arn:prod", "prod", "i-" + world.random.nextInt(2), "Xid", null, null));
      }
    } catch (StoreDown | IllegalStateException e) {
      expected(e);
    } catch (Crash e) {
      world.referee.hide(unrecorded);
      return false;
    }
    return true;
  }

  private void check(Monitor.Run run) {
    if (run.failure() != null) {
      expected(run.failure());
    }
    if (!world.faulty && !run.succeeded()) {
      throw new AssertionError("a run failed without a fault: " + run);
    }
  }

  private static void expected(RuntimeException failure) {
    if (!(failure instanceof StoreDown)
        && !String.valueOf(failure.getMessage()).contains("conflicts")) {
      throw new AssertionError("the code under test threw " + failure, failure);
    }
  }

  /**
   * Before and after every call: others may run, the account may change, and this process may die.
   */
  private void boundary() {
    world.interlude();
    if (deadline.passed() || world.fails("crash")) {
      throw new Crash();
    }
  }

  private Object read(String method, Object[] arguments, Intercepted.Call real) throws Exception {
    boundary();
    if (world.fails("sagemaker")) {
      String operation =
          method.equals("list")
              ? ((Kind) arguments[0]).listOperation()
              : ((Resource) arguments[0]).kind().describeOperation();
      int how = world.random.nextInt(8);
      if (how == 0) {
        world.time.sleep((Duration) arguments[arguments.length - 1]);
      }
      // A denied Describe of a plan that the listing lacks does mean that it is gone, and this
      // listing never lies about plans.
      throw new ReadException(
          operation, how == 1 ? Cause.DENIED : how < 5 ? Cause.FAILED : Cause.THROTTLED, "fault");
    }
    Object reply = real.proceed();
    boundary();
    return reply;
  }

  private Object storeCall(String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    boundary();
    if ((method.equals("commit") || method.equals("post")) && world.fails("conflict")) {
      return Store.Outcome.BUSY;
    }
    if (world.fails("dynamodb")) {
      world.referee.hide(unrecorded);
      unrecorded.clear();
      throw new StoreDown();
    }
    Object reply = real.proceed();
    if (reply == Store.Outcome.STORED) {
      List<Alert> alerts =
          arguments[0] instanceof Commit commit
              ? commit.alerts().stream().map(Commit.Numbered::alert).toList()
              : List.of((Alert) arguments[0]);
      alerts.forEach(alert -> world.referee.stored(alert, readFrom));
    } else if (method.equals("markSent")) {
      unrecorded.clear();
    }
    boundary();
    if (world.fails("lost reply")) {
      throw new StoreDown();
    }
    return reply;
  }

  private List<Result> publish(Topic topic, List<Message> messages) {
    boundary();
    if (world.fails("sns " + topic)) {
      return Collections.nCopies(
          messages.size(),
          world.random.nextBoolean() ? new Result.Unsure("down") : new Result.Refused("denied"));
    }
    var results = new ArrayList<Result>();
    for (Message message : messages) {
      boolean refused = world.fails("entry");
      results.add(refused ? new Result.Refused("entry") : new Result.Accepted());
      if (!refused) {
        unrecorded.addAll(world.referee.accepted(topic, message));
      }
    }
    boundary();
    if (world.fails("lost reply")) {
      world.referee.hide(unrecorded);
      unrecorded.clear();
      return Collections.nCopies(messages.size(), new Result.Unsure("timeout"));
    }
    return results;
  }
}
