package io.hpmon.poll;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Receipt;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A poll and then a delivery, as the scheduled function or as a worker. */
public final class Monitor {
  /** Committing stops this long before the deadline, so that what is stored is also sent. */
  private static final Duration FOR_DELIVERY = Duration.ofSeconds(45);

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

  public Monitor(Poll poll, Courier courier) {
    this.poll = poll;
    this.courier = courier;
  }

  /** Polls the stack's own scope, then delivers for every scope and topic. */
  public Run lead(Scope scope, List<ReadFault> otherFaults, String runId, Deadline deadline) {
    var lanes = new ArrayList<>(List.of(Lane.events(scope)));
    lanes.addAll(courier.forPeople(Lane::alerts));
    return run(scope, otherFaults, deadline, () -> courier.deliverAll(lanes, runId, deadline));
  }

  /**
   * Polls another scope and publishes its events. Mail and chat wait for the lead to merge them.
   */
  public Run work(Scope scope, String runId, Deadline deadline) {
    return run(
        scope,
        List.of(),
        deadline,
        () -> courier.deliver(List.of(Lane.events(scope)), runId, deadline));
  }

  private Run run(
      Scope scope, List<ReadFault> otherFaults, Deadline deadline, Supplier<Receipt> delivery) {
    Poll.Result result = null;
    RuntimeException failure = null;
    try {
      result = poll.run(scope, otherFaults, deadline.less(FOR_DELIVERY));
    } catch (RuntimeException e) {
      // What is already stored may still be deliverable.
      failure = e;
    }
    try {
      return new Run(
          result,
          result == null || result.anyWaiting() ? delivery.get() : Receipt.NOTHING,
          failure);
    } catch (RuntimeException e) {
      return new Run(result, Receipt.NOTHING, failure != null ? failure : e);
    }
  }
}
