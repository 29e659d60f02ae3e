package io.hpmon.poll.read;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Lookup;
import io.hpmon.model.LookupStatus;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes lookups. One that is denied, unknown, failing or slow is an answer like any other. */
@Internal
public final class Lookups {
  /** An alert is held for five seconds at most, and the SDK takes a moment to give a call up. */
  private static final Duration LIMIT = Duration.ofMillis(4500);

  private static final Duration GAP = Duration.ofMillis(500);

  private final SageMaker.Connector connector;
  private final Store store;
  private final Time time;

  /** By scope and operation. */
  private final Map<String, LookupStatus> unrecorded = new ConcurrentHashMap<>();

  public Lookups(SageMaker.Connector connector, Store store, Time time) {
    this.connector = connector;
    this.store = store;
    this.time = time;
  }

  /** The time that all the lookups for one alert, or one poll's alerts, share. */
  public Deadline deadline() {
    return Deadline.in(time, LIMIT);
  }

  public <T> Lookup.Result<T> ask(Scope scope, Lookup<T> lookup, Deadline deadline) {
    PacedCalls.Answer<T> answer =
        new PacedCalls(lookup.operation(), GAP, deadline)
            .call(
                timeout -> {
                  // Building a client takes time too.
                  SageMaker sageMaker = connector.connect(scope);
                  return sageMaker.lookUp(
                      lookup, Collections.max(List.of(deadline.left(), Duration.ofMillis(1))));
                });
    ReadFault fault = answer.failure() == null ? null : answer.failure().fault();
    if (fault == null || answer.failedWith(Cause.DENIED)) {
      unrecorded.put(
          scope.id() + lookup.operation(),
          new LookupStatus(
              scope, lookup.operation(), time.now(), fault == null ? null : fault.reason()));
    }
    return new Lookup.Result<>(answer.reply(), fault);
  }

  /** Stores which lookups were denied and which were not. Call it once their alerts are stored. */
  public void record() {
    try {
      for (String key : List.copyOf(unrecorded.keySet())) {
        store.note(requireNonNull(unrecorded.remove(key)));
      }
    } catch (RuntimeException e) {
      Caught.log("noting how a lookup went", e);
    }
  }
}
