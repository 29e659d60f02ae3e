package io.hpmon.simulation;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.Commit;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Intercepted;
import java.time.Instant;
import java.util.List;

/**
 * Bugs planted between the real code and its faulty world, to show that the simulation finds them.
 */
enum Defect {
  NONE(""),
  MARK_SENT_BEFORE_PUBLISHING("never delivered|out of order"),
  SEND_WITHOUT_A_CLAIM("a duplicate without"),
  CLAIM_FOR_EVER("never delivered"),
  NEWEST_FIRST("out of order"),
  IGNORE_FAILED_BATCH_ENTRIES("never delivered|out of order"),
  COMMIT_UNCONDITIONALLY("a repeat|follows no firing|two alerts have one id"),
  FAILED_READ_MEANS_GONE("a deletion that did not happen");

  /** How the referee says it. */
  final String symptom;

  Defect(String symptom) {
    this.symptom = symptom;
  }

  Store plant(Store store) {
    return this == NONE
        ? store
        : Intercepted.of(
            Store.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("waiting")
                  && (this == MARK_SENT_BEFORE_PUBLISHING || this == NEWEST_FIRST)) {
                List<Envelope> waiting =
                    store.waiting((Lane) arguments[0], (String) arguments[1], (int) arguments[2]);
                if (this == NEWEST_FIRST) {
                  return waiting.subList(Math.max(0, waiting.size() - 1), waiting.size());
                }
                store.markSent(waiting);
                return waiting;
              }
              if (method.equals("claim") && this == SEND_WITHOUT_A_CLAIM) {
                return true;
              }
              if (method.equals("claim") && this == CLAIM_FOR_EVER) {
                return store.claim(
                    (Lane) arguments[0],
                    (String) arguments[1],
                    (Instant) arguments[2],
                    FakeTime.at("999d"));
              }
              return method.equals("commit") && this == COMMIT_UNCONDITIONALLY
                  ? store.commit(rebased((Commit) arguments[0], store))
                  : real.proceed();
            });
  }

  Publisher plant(Publisher publisher) {
    if (this != IGNORE_FAILED_BATCH_ENTRIES) {
      return publisher;
    }
    return (topic, messages) ->
        publisher.publish(topic, messages).stream()
            .map(
                result ->
                    messages.size() > 1 && result instanceof Publisher.Result.Refused
                        ? new Publisher.Result.Accepted()
                        : result)
            .toList();
  }

  SageMaker plant(SageMaker sageMaker) {
    return this != FAILED_READ_MEANS_GONE
        ? sageMaker
        : Intercepted.of(
            SageMaker.class,
            sageMaker,
            (method, arguments, real) -> {
              try {
                return real.proceed();
              } catch (ReadException e) {
                if (method.equals("list")) {
                  return new SageMaker.Page(List.of(), null);
                }
                throw new ReadException("Describe", Cause.NOT_FOUND, e.getMessage());
              }
            });
  }

  private static Commit rebased(Commit commit, Store store) {
    ScopeState now = store.load(commit.head().scope());
    List<Change> changes =
        commit.changes().stream()
            .map(
                change ->
                    new Change(
                        change.arn(),
                        now.resources().containsKey(change.arn())
                            ? now.resources().get(change.arn()).version()
                            : 0,
                        change.after(),
                        change.transition(),
                        change.alerts()))
            .toList();
    var head =
        new ScopeHead(
            now.scope(),
            now.head().revision() + 1,
            commit.head().polledAt(),
            commit.head().baselined(),
            false);
    return new Commit(now.head().revision(), head, changes, false);
  }
}
