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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A poll and then a delivery, as the scheduled function or as a worker. */
public final class Monitor {
  /** Committing stops this long before the deadline, so that what is stored is also sent. */
  private static final Duration FOR_DELIVERY = Duration.ofSeconds(45);

  /** Urgent alerts get ten seconds to be sent before a backlog of events is stored. */
  private static final Duration EARLY_DELIVERY_LIMIT = Courier.RESERVE.plusSeconds(10);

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

  /** Scopes whose events were all sent by this worker's last run, which saves it a query. */
  private final Set<Scope> allSent = ConcurrentHashMap.newKeySet();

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
    var homeLanes = new ArrayList<>(List.of(Lane.events(scope)));
    homeLanes.addAll(courier.forPeople(Lane::alerts));
    List<Lane> lanes = polled.poll() == null ? null : polled.poll().lanes();
    Supplier<Receipt> delivery =
        () ->
            lanes == null
                ? courier.deliverAll(homeLanes, runId, deadline)
                : courier
                    .deliver(lanes, runId, deadline)
                    .counting(lanes.isEmpty() ? List.of() : homeLanes);
    return deliver(scope, polled, delivery, deadline);
  }

  /** Never throws. The delivery after the poll tries again whatever is left unsent. */
  private Receipt deliverEarly(List<Lane> lanes, String runId, Deadline deadline) {
    try {
      return lanes.isEmpty()
          ? Receipt.NOTHING
          : courier.deliver(lanes, runId, deadline.within(EARLY_DELIVERY_LIMIT));
    } catch (RuntimeException e) {
      ErrorLog.log("delivering the first of many alerts", e);
      return Receipt.UNKNOWN;
    }
  }

  /** Polls another scope and publishes its events. The scheduled poll sends mail and chat. */
  public Run work(Scope scope, String runId, Deadline deadline) {
    Lane events = Lane.events(scope);
    boolean allSentBefore = allSent.remove(scope);
    Run polled;
    try {
      PollCycle cycle = PollCycle.ofWorker(poll, scope, deadline.less(FOR_DELIVERY));
      polled = new Run(cycle.finish(), Receipt.NOTHING, null);
    } catch (RuntimeException e) {
      ErrorLog.log("polling " + scope.id(), e);
      polled = new Run(null, Receipt.NOTHING, e);
    }
    Poll.Result result = polled.poll();
    List<Lane> lanes = result == null ? null : result.lanes();
    // A scope is slowed down only after an empty day, and by then its events have been sent.
    boolean wasEmpty = allSentBefore || (result != null && !result.state().head().rest().isZero());
    Supplier<Receipt> delivery =
        () ->
            lanes == null || lanes.contains(events) || (!wasEmpty && courier.anyWaiting(events))
                ? courier.deliver(List.of(events), runId, deadline)
                : Receipt.NOTHING;
    Run run = deliver(scope, polled, delivery, deadline);
    if (run.succeeded() && run.receipt().oldestUnsent() == null) {
      allSent.add(scope);
    }
    return run;
  }

  /** Delivers even after a failed poll, since alerts that were stored earlier can still be sent. */
  private Run deliver(Scope scope, Run polled, Supplier<Receipt> delivery, Deadline deadline) {
    Receipt receipt = Receipt.UNKNOWN;
    try {
      receipt = delivery.get().plus(polled.receipt().onlyCounts());
      poll.unreadableItems.report(scope, deadline.less(FOR_LAST_WRITES));
      return new Run(polled.poll(), receipt, polled.failure());
    } catch (RuntimeException e) {
      ErrorLog.log("delivering", e);
      return new Run(polled.poll(), receipt, polled.failure()).failing(e);
    }
  }
}
