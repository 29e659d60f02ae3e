package io.hpmon.poll;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Receipt;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A poll and then a delivery, as the scheduled function or as a worker. */
public final class Monitor {
  /** Committing stops this long before the deadline, so that what is stored is also sent. */
  private static final Duration FOR_DELIVERY = Duration.ofSeconds(45);

  /** Ten seconds, beyond what a delivery keeps in reserve. */
  private static final Duration EARLY = Duration.ofSeconds(32);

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
    var first = new ArrayList<>(List.of(Lane.events(scope)));
    first.addAll(courier.forPeople(Lane::alerts));
    var early = new ArrayList<Receipt>();
    return run(
        scope,
        () ->
            poll.run(
                scope,
                otherFaults,
                deadline.less(FOR_DELIVERY),
                lanes -> early.add(deliverEarly(lanes, runId, deadline))),
        lanes ->
            early.stream()
                .map(Receipt::onlyCounts)
                .reduce(
                    lanes == null
                        ? courier.deliverAll(first, runId, deadline)
                        : lanes.isEmpty()
                            ? courier.deliver(lanes, runId, deadline)
                            : courier.deliver(lanes, runId, deadline).counting(first),
                    Receipt::plus),
        deadline);
  }

  /** Whatever this leaves, the delivery after the poll meets again. */
  private Receipt deliverEarly(List<Lane> lanes, String runId, Deadline deadline) {
    try {
      return courier.deliver(lanes, runId, deadline.within(EARLY));
    } catch (RuntimeException e) {
      Caught.log("delivering ahead of a storm", e);
      return Receipt.UNKNOWN;
    }
  }

  /**
   * Polls another scope and publishes its events. Mail and chat wait for the lead to merge them.
   */
  public Run work(Scope scope, String runId, Deadline deadline) {
    Lane own = Lane.events(scope);
    var wasEmpty = new AtomicBoolean(emptied.remove(scope));
    Run run =
        run(
            scope,
            () -> {
              Poll.Result result = poll.work(scope, deadline.less(FOR_DELIVERY));
              // What one at rest left a day ago, the scheduled poll has long sent.
              wasEmpty.compareAndSet(false, !result.state().head().rest().isZero());
              return result;
            },
            lanes ->
                lanes == null || lanes.contains(own) || (!wasEmpty.get() && courier.anyWaiting(own))
                    ? courier.deliver(List.of(own), runId, deadline)
                    : Receipt.NOTHING,
            deadline);
    if (run.succeeded() && run.receipt().oldestUnsent() == null) {
      emptied.add(scope);
    }
    return run;
  }

  /**
   * {@code delivery} is given the lanes that have something waiting, or null if that is not known.
   */
  private Run run(
      Scope scope,
      Supplier<Poll.Result> polling,
      Function<@Nullable List<Lane>, Receipt> delivery,
      Deadline deadline) {
    Poll.Result result = null;
    RuntimeException failure = null;
    try {
      result = polling.get();
    } catch (RuntimeException e) {
      // What is already stored may still be deliverable.
      Caught.log("polling " + scope.id(), e);
      failure = e;
    }
    Receipt receipt = Receipt.UNKNOWN;
    try {
      receipt = delivery.apply(result == null ? null : result.lanes());
      poll.quarantine().report(scope, deadline.less(FOR_LAST_WRITES));
      return new Run(result, receipt, failure);
    } catch (RuntimeException e) {
      Caught.log("delivering", e);
      return new Run(result, receipt, failure != null ? failure : e);
    }
  }
}
