package io.hpmon.poll;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Receipt;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A poll and then a delivery, as the scheduled function or as a worker. */
public final class Monitor {
  /** Committing stops this long before the deadline, so that what is stored is also sent. */
  private static final Duration FOR_DELIVERY = Duration.ofSeconds(45);

  /** The delivery ahead of a storm sends for ten seconds at most. */
  private static final Duration EARLY = Courier.RESERVE.plusSeconds(10);

  private static final Duration FOR_LAST_WRITES = Duration.ofSeconds(25);

  /** {@code poll} is null when the poll failed; {@code failure} then says why. */
  public record Run(
      Poll.@Nullable Result poll, Receipt receipt, @Nullable RuntimeException failure) {
    public boolean succeeded() {
      return failure == null && receipt.faults().isEmpty();
    }

    /** The same run, failed by {@code other} if it had no failure of its own. */
    public Run failing(@Nullable RuntimeException other) {
      return failure == null ? new Run(poll, receipt, other) : this;
    }

    /** Throws if DynamoDB, SNS or SQS failed. */
    public void requireSuccess() {
      if (failure != null) {
        throw failure;
      }
      receipt.requireClean();
    }
  }

  private final Poll poll;
  private final Courier courier;

  /** The scopes whose events this worker last left all sent, so that it need not look for more. */
  private final Set<Scope> emptied = ConcurrentHashMap.newKeySet();

  public Monitor(Poll poll, Courier courier) {
    this.poll = poll;
    this.courier = courier;
  }

  /** Polls the stack's own scope, then delivers for every scope and topic. */
  public Run lead(Scope scope, List<ReadFault> otherFaults, String runId, Deadline deadline) {
    Receipt early = Receipt.NOTHING;
    Run polled;
    try {
      PollCycle cycle = PollCycle.ofSchedule(poll, scope, otherFaults, deadline.less(FOR_DELIVERY));
      early = deliverEarly(cycle.urgentLanes(), runId, deadline);
      polled = new Run(cycle.finish(), early, null);
    } catch (RuntimeException e) {
      ErrorLog.log("polling " + scope.id(), e);
      polled = new Run(null, early, e);
    }
    var first = new ArrayList<>(List.of(Lane.events(scope)));
    first.addAll(courier.forPeople(Lane::alerts));
    return deliver(
        scope,
        polled,
        lanes ->
            lanes == null
                ? courier.deliverAll(first, runId, deadline)
                : courier
                    .deliver(lanes, runId, deadline)
                    .counting(lanes.isEmpty() ? List.of() : first),
        deadline);
  }

  /** Whatever this leaves, the delivery after the poll meets again. */
  private Receipt deliverEarly(List<Lane> lanes, String runId, Deadline deadline) {
    try {
      return lanes.isEmpty()
          ? Receipt.NOTHING
          : courier.deliver(lanes, runId, deadline.within(EARLY));
    } catch (RuntimeException e) {
      ErrorLog.log("delivering ahead of a storm", e);
      return Receipt.UNKNOWN;
    }
  }

  /**
   * Polls another scope and publishes its events. Mail and chat wait for the lead to merge them.
   */
  public Run work(Scope scope, String runId, Deadline deadline) {
    Lane own = Lane.events(scope);
    boolean emptiedBefore = emptied.remove(scope);
    Run polled;
    try {
      polled =
          new Run(
              PollCycle.ofWorker(poll, scope, deadline.less(FOR_DELIVERY)).finish(),
              Receipt.NOTHING,
              null);
    } catch (RuntimeException e) {
      ErrorLog.log("polling " + scope.id(), e);
      polled = new Run(null, Receipt.NOTHING, e);
    }
    // A scope rests only after an empty day, and by then the scheduled poll has sent its events.
    boolean wasEmpty =
        emptiedBefore || (polled.poll() != null && !polled.poll().state().head().rest().isZero());
    Run run =
        deliver(
            scope,
            polled,
            lanes ->
                lanes == null || lanes.contains(own) || (!wasEmpty && courier.anyWaiting(own))
                    ? courier.deliver(List.of(own), runId, deadline)
                    : Receipt.NOTHING,
            deadline);
    if (run.succeeded() && run.receipt().oldestUnsent() == null) {
      emptied.add(scope);
    }
    return run;
  }

  /**
   * Delivers even after a failed poll, since what was stored earlier can still be sent. {@code
   * delivery} is given the lanes that have something waiting, or null if that is not known.
   */
  private Run deliver(
      Scope scope,
      Run polled,
      Function<@Nullable List<Lane>, Receipt> delivery,
      Deadline deadline) {
    Poll.Result result = polled.poll();
    Receipt receipt = Receipt.UNKNOWN;
    try {
      receipt =
          delivery
              .apply(result == null ? null : result.lanes())
              .plus(polled.receipt().onlyCounts());
      poll.unreadableItems.report(scope, deadline.less(FOR_LAST_WRITES));
      return new Run(result, receipt, polled.failure());
    } catch (RuntimeException e) {
      ErrorLog.log("delivering", e);
      return new Run(result, receipt, polled.failure()).failing(e);
    }
  }
}
