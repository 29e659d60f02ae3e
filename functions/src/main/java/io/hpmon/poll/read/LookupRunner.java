package io.hpmon.poll.read;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The lookups of one poll or event, each made once. One that is denied, unknown, failing or slow is
 * an answer like any other.
 */
@Internal
public final class LookupRunner implements Lookup.Source {
  /** An alert is held for five seconds at most, and the SDK takes a moment to give a call up. */
  private static final Duration LIMIT = Duration.ofMillis(4500);

  /** Of that, so that what is asked at every poll cannot starve what an alert asks. */
  private static final Duration WHILE_READING = Duration.ofMillis(2500);

  private static final Duration GAP = Duration.ofMillis(250);
  private static final int AT_ONCE = 8;

  private final ScopeClient.Connector connector;
  private final Scope scope;
  private final Time time;
  private final Tasks tasks;
  private final Map<Lookup<?>, FutureTask<Lookup.Result<Object>>> answers =
      new ConcurrentHashMap<>();
  private final Map<AwsOperation, PacedCalls> paces = new ConcurrentHashMap<>();
  private final Map<String, LookupStatus> statuses = new ConcurrentHashMap<>();
  private Duration left = LIMIT;
  private @Nullable Deadline running;
  private @Nullable ScopeClient sageMaker;

  public LookupRunner(ScopeClient.Connector connector, Scope scope, Time time, Tasks tasks) {
    this.connector = connector;
    this.scope = scope;
    this.time = time;
    this.tasks = tasks;
  }

  /** Runs the lookups that are part of a reading, and keeps the rest of the time for its alerts. */
  void whileReading(List<Runnable> jobs) {
    Deadline whole = Deadline.in(time, left);
    running = whole.within(WHILE_READING);
    runInParallel(jobs);
    left = whole.left();
    running = null;
    paces.clear();
  }

  @Override
  public <T> Lookup.Result<T> ask(Lookup<T> lookup) {
    var answer = answers.computeIfAbsent(lookup, unused -> new FutureTask<>(() -> make(lookup)));
    answer.run();
    try {
      Lookup.Result<Object> result = answer.get();
      return new Lookup.Result<>(
          result.found() == null ? null : lookup.cast(result.found()), result.fault());
    } catch (ExecutionException | InterruptedException e) {
      ErrorLog.log("making the lookup " + lookup.operation(), e);
      return new Lookup.Result<>(
          null, new ReadFault(lookup.operation().name(), false, ErrorLog.reason(e)));
    }
  }

  @Override
  public void runInParallel(List<Runnable> jobs) {
    tasks.map(
        jobs,
        AT_ONCE,
        job -> {
          job.run();
          return job;
        });
  }

  /** Which operations were denied, and which were not. */
  public Collection<LookupStatus> statuses() {
    return statuses.values();
  }

  private <T> Lookup.Result<Object> make(Lookup<T> lookup) {
    String operation = lookup.operation().name();
    Deadline deadline = deadline();
    PacedCalls.Answer<T> answer =
        paces
            .computeIfAbsent(lookup.operation(), unused -> new PacedCalls(operation, GAP, deadline))
            // Building a client takes time too.
            .call(
                timeout ->
                    connection()
                        .lookUp(
                            lookup,
                            Collections.max(List.of(deadline.left(), Duration.ofMillis(1)))));
    ReadFault fault = answer.failure() == null ? null : answer.failure().fault();
    // No grant of ours mends what a plan's owner denies.
    if (fault == null || (answer.failedWith(Cause.DENIED) && scope.owns(lookup.arn()))) {
      note(operation, fault);
    }
    return new Lookup.Result<>(answer.reply(), fault);
  }

  /** Of several calls of one operation, a denial counts. */
  void note(String operation, @Nullable ReadFault denial) {
    statuses.merge(
        operation,
        new LookupStatus(scope, operation, time.now(), denial == null ? null : denial.reason()),
        (one, other) -> one.denial() != null ? one : other);
  }

  synchronized Deadline deadline() {
    running = requireNonNullElse(running, Deadline.in(time, left));
    return running;
  }

  private synchronized ScopeClient connection() throws ReadException {
    if (sageMaker == null) {
      sageMaker = connector.connect(scope);
    }
    return sageMaker;
  }
}
