package io.hpmon.simulation;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.model.Change;
import io.hpmon.model.Finding;
import io.hpmon.model.Plan;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.poll.Commit;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Intercepted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Bugs that are planted between the real code and its simulated services, to show that the
 * simulation finds them.
 */
enum Defect {
  NONE(""),
  MARK_SENT_BEFORE_PUBLISHING("never delivered|out of order|reported as empty"),
  SEND_WITHOUT_A_CLAIM("a duplicate without"),
  NEVER_EXPIRE_A_CLAIM("never delivered"),
  NEWEST_FIRST("out of order"),
  IGNORE_FAILED_BATCH_ENTRIES("never delivered|out of order|reported as empty"),
  COMMIT_UNCONDITIONALLY("a repeat|follows no firing|two alerts have one id"),
  FAILED_READ_MEANS_GONE("a deletion that did not happen"),
  DELETE_BY_A_RECOMPUTED_KEY("a duplicate without"),
  HALVE_EVERY_REFUSAL("too many calls"),
  STOP_AT_A_REFUSING_DESTINATION("never delivered"),
  STOP_AT_AN_UNREADABLE_ITEM("a run failed without a fault"),
  NEVER_REPORT_AN_UNREADABLE_ITEM("reported once each"),
  REPORT_AN_UNREADABLE_ITEM_IN_EVERY_PROCESS("two alerts have one id"),
  KEEP_NO_COPY_OF_AN_UNREADABLE_ITEM("kept whole"),
  HIDE_A_REJECTED_WRITE("could not store what it saw succeeded"),
  DROP_OTHER_CHANGES_WITH_A_REJECTED_WRITE("the time of the last poll|open conditions"),
  HIDE_A_FAILED_DESCRIBE("open conditions"),
  FORGET_THAT_A_SCOPE_IS_RETIRED("stays retired|open conditions"),
  READ_AGAIN_ON_A_STALE_CACHE("read twice"),
  IGNORE_WAITING_LANES("reported as empty"),
  IGNORE_SILENCES("a silence was ignored"),
  TRUST_THE_LISTING("went back in time|resolved while it was not|a repeat"),
  FOLLOW_THE_CLOCK_BACK("a repeat|still stuck"),
  LOSE_HELD_ALERTS("in no digest"),
  FORGET_WHAT_A_DIGEST_COVERED("in two digests"),
  IGNORE_EVENTS("never became an alert"),
  KEEP_A_PROCESSED_EVENT("without an event of its own"),
  TREAT_A_DENIAL_AS_AN_OUTAGE("a critical alert waited"),
  FORGET_WHO_WAS_TOLD("but not of its end"),
  TREAT_HELD_AS_TOLD("but not of its condition"),
  PROLONG_THE_WAIT_FOR_FAILING_READS("a wait did not end: FIRING monitor.blind"),
  PROLONG_THE_WAIT_FOR_A_REPAIR("a wait did not end: FIRING cluster.degraded"),
  FORGET_AN_ACKNOWLEDGEMENT("told though it is acknowledged"),
  KEEP_AN_ACKNOWLEDGEMENT_WHEN_SEVERITY_RISES("held for an acknowledgement that does not stand"),
  FORGET_WHEN_AN_ACKNOWLEDGEMENT_ENDS("did not run out|an acknowledgement that does not stand"),
  FORGET_A_GROUPS_PREVIOUS_COUNT("half gone and is not paged"),
  KEEP_OLD_NUMBERS("shows old numbers"),
  ASSUME_THE_WORST_HAS_FIRED("did not fire again"),
  FORGET_THE_WORST_FIRING("fired again though it is no worse"),
  SEND_OLD_NUMBERS_AGAIN("Alertmanager was sent old numbers"),
  CLOSE_A_SHARED_INCIDENT_EARLY("PagerDuty's open incidents"),
  EMPTY_THE_INBOX_BEFORE_COPYING("(never delivered|reported as empty) at (oncall|team)"),
  LEAVE_IN_THE_INBOX("a duplicate without a hidden acceptance at (oncall|team)"),
  NEWEST_FIRST_ON_A_ROUTE("out of order at (oncall|team)"),
  IGNORE_A_MATCH("not meant to go at team"),
  FORGET_WHAT_IS_OPEN_ON_A_ROUTE("(never delivered|reported as empty) at (oncall|team): RESOLVED"),
  MIX_UP_WHAT_IS_OPEN_ON_ROUTES("not meant to go at (oncall|team): RESOLVED"),
  RESOLVE_BY_ANOTHER_KEY("PagerDuty's open incidents"),
  STOP_AT_A_FAILING_ROUTE("never delivered at (oncall|team)"),
  GIVE_A_NEW_ROUTE_NOTHING_THAT_IS_OPEN("the edited route lacks an open page"),
  LIST_NO_STRANDED_INCIDENTS("an incident was stranded"),
  TAKE_A_RENAMED_ROUTE_FOR_ANOTHER("a route that stayed was taken for changed"),
  KEEP_THE_FINGERPRINT_OF_A_WARNING("a page was added to a warning"),
  STOP_AT_A_REFUSED_ALERT("never delivered at team"),
  FORGET_THAT_A_ROUTE_FAILS("routes reported as failed"),
  TREAT_A_BROKEN_SECRET_AS_EMPTY("(never delivered|reported as empty) at (oncall|team)");

  /** A regular expression for the referee's message when it catches this defect. */
  final String symptom;

  Defect(String symptom) {
    this.symptom = symptom;
  }

  MonitorStore plant(MonitorStore store) {
    return this == NONE
        ? store
        : Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> storeCall(store, method, arguments, real));
  }

  private Object storeCall(
      MonitorStore store, String method, Object[] arguments, Intercepted.Call real)
      throws Exception {
    switch (this + " " + method) {
      case "MARK_SENT_BEFORE_PUBLISHING waiting", "NEWEST_FIRST waiting" -> {
        List<Envelope> waiting =
            store.waiting((Lane) arguments[0], (String) arguments[1], (int) arguments[2]);
        if (this == NEWEST_FIRST) {
          return waiting.subList(Math.max(0, waiting.size() - 1), waiting.size());
        }
        store.markSent(waiting);
        return waiting;
      }
      case "SEND_WITHOUT_A_CLAIM claim" -> {
        return true;
      }
      case "NEVER_EXPIRE_A_CLAIM claim" -> arguments[3] = FakeTime.at("999d");
      case "COMMIT_UNCONDITIONALLY commit" -> arguments[0] = rebased((Commit) arguments[0], store);
      case "DELETE_BY_A_RECOMPUTED_KEY markSent" ->
          arguments[0] =
              ((List<?>) arguments[0])
                  .stream()
                      .map(Envelope.class::cast)
                      .map(
                          envelope ->
                              new Envelope(envelope.lane(), envelope.sequence(), envelope.alert()))
                      .toList();
      case "STOP_AT_AN_UNREADABLE_ITEM unreadableItems" -> {
        if (!store.unreadableItems().isEmpty()) {
          throw new IllegalStateException("could not store anything beside an unreadable item");
        }
      }
      case "NEVER_REPORT_AN_UNREADABLE_ITEM unreadableItems" -> {
        return store.unreadableItems().stream().filter(UnreadableItem::keyIsNeeded).toList();
      }
      case "FORGET_THAT_A_SCOPE_IS_RETIRED load", "READ_AGAIN_ON_A_STALE_CACHE load" -> {
        var state = (ScopeState) real.proceed();
        ScopeHead head = state.head();
        return new ScopeState(
            this == READ_AGAIN_ON_A_STALE_CACHE
                ? new ScopeHead(
                    head.scope(),
                    head.revision(),
                    head.polledAt(),
                    head.baselined(),
                    head.retired())
                : head.withRetired(false),
            state.resources());
      }
      case "FOLLOW_THE_CLOCK_BACK load" -> {
        var state = (ScopeState) real.proceed();
        ScopeHead head = state.head();
        return new ScopeState(
            head.retired() ? head : head.polled(Instant.EPOCH), state.resources());
      }
      case "FOLLOW_THE_CLOCK_BACK head" -> {
        var head = (ScopeHead) real.proceed();
        return head.retired() ? head : head.polled(Instant.EPOCH);
      }
      case "IGNORE_WAITING_LANES glance" -> {
        return new Store.Glance(store.silences(), false);
      }
      case "FORGET_WHO_WAS_TOLD load", "TREAT_HELD_AS_TOLD load" -> {
        return CorruptedState.withHeard((ScopeState) real.proceed(), this == TREAT_HELD_AS_TOLD);
      }
      case "PROLONG_THE_WAIT_FOR_FAILING_READS load", "PROLONG_THE_WAIT_FOR_A_REPAIR load" -> {
        return CorruptedState.withEndlessWait(
            (ScopeState) real.proceed(),
            this == PROLONG_THE_WAIT_FOR_FAILING_READS
                ? HoldReason.BRIEF_OUTAGE
                : HoldReason.AFTER_REPAIR);
      }
      case "FORGET_AN_ACKNOWLEDGEMENT load", "KEEP_AN_ACKNOWLEDGEMENT_WHEN_SEVERITY_RISES load" -> {
        return CorruptedState.mapAcknowledgements(
            (ScopeState) real.proceed(),
            was ->
                this == KEEP_AN_ACKNOWLEDGEMENT_WHEN_SEVERITY_RISES
                    ? new Acknowledgement(
                        was.by(), was.reason(), was.at(), Severity.CRITICAL, was.until())
                    : null);
      }
      case "FORGET_WHEN_AN_ACKNOWLEDGEMENT_ENDS load" -> {
        return CorruptedState.mapAcknowledgements(
            (ScopeState) real.proceed(), was -> was.endingAt(FakeTime.at("999d")));
      }
      case "FORGET_A_GROUPS_PREVIOUS_COUNT load" -> {
        return CorruptedState.withZeroPreviousCounts((ScopeState) real.proceed());
      }
      case "ASSUME_THE_WORST_HAS_FIRED load", "FORGET_THE_WORST_FIRING load" -> {
        return CorruptedState.firedAt(
            (ScopeState) real.proceed(), this == ASSUME_THE_WORST_HAS_FIRED ? 100 : 0);
      }
      case "KEEP_OLD_NUMBERS commit" -> arguments[0] = withOldNumbers((Commit) arguments[0], store);
      case "IGNORE_SILENCES silences", "IGNORE_EVENTS events" -> {
        return List.of();
      }
      default -> {}
    }
    return real.proceed();
  }

  Table plant(Table table) {
    return this == NONE
        ? table
        : Intercepted.of(
            Table.class,
            table,
            (method, arguments, real) ->
                method.equals("transact") || method.equals("deleteEach")
                    ? transact(table, arguments)
                    : real.proceed());
  }

  private Store.Outcome transact(Table table, Object[] arguments) {
    var writes =
        new ArrayList<>(((List<?>) arguments[0]).stream().map(Table.Write.class::cast).toList());
    Table.Write first = writes.get(0);
    if (first.pk().startsWith("unreadable#")
        && this == REPORT_AN_UNREADABLE_ITEM_IN_EVERY_PROCESS) {
      writes.remove(0);
    } else if (first.pk().startsWith("unreadable#") && this == KEEP_NO_COPY_OF_AN_UNREADABLE_ITEM) {
      writes.set(
          0,
          Table.Write.put(new Item(Map.of("pk", first.pk(), "sk", first.sk())), first.condition()));
    }
    writes.removeIf(this::drops);
    try {
      return table.transact(writes);
    } catch (RejectedWrite e) {
      if (this == HIDE_A_REJECTED_WRITE) {
        return Store.Outcome.STORED;
      }
      throw this == DROP_OTHER_CHANGES_WITH_A_REJECTED_WRITE
          ? new IllegalStateException("could not store any of it")
          : e;
    }
  }

  private boolean drops(Table.Write write) {
    return switch (this) {
      case LOSE_HELD_ALERTS -> write.item() != null && write.sk().startsWith(Lane.HELD.id());
      case FORGET_WHAT_A_DIGEST_COVERED -> write.sk().equals("!covered");
      case KEEP_A_PROCESSED_EVENT -> write.item() == null && write.sk().startsWith("~event#");
      default -> false;
    };
  }

  Publisher plant(Publisher publisher) {
    var stopped = new AtomicBoolean();
    return (topic, messages) -> {
      if (stopped.getAndSet(false)) {
        return Collections.nCopies(messages.size(), new Result.Unsure("stopped"));
      }
      List<Result> results = publisher.publish(topic, messages);
      boolean turnedAway =
          results.get(0) instanceof Result.Refused refused
              && refused.about() == Result.Refused.About.DESTINATION;
      stopped.set(turnedAway && this == STOP_AT_A_REFUSING_DESTINATION);
      return results.stream()
          .map(result -> result instanceof Result.Refused refused ? misread(refused) : result)
          .toList();
    };
  }

  private Result misread(Result.Refused refused) {
    if (this == IGNORE_FAILED_BATCH_ENTRIES && refused.about() == Result.Refused.About.ENTRY) {
      return new Result.Accepted();
    }
    return this == HALVE_EVERY_REFUSAL ? new Result.Refused(refused.reason()) : refused;
  }

  ScopeClient plant(ScopeClient sageMaker) {
    if (this == TREAT_A_DENIAL_AS_AN_OUTAGE) {
      return Intercepted.of(
          ScopeClient.class,
          sageMaker,
          (method, arguments, real) -> {
            try {
              return real.proceed();
            } catch (ReadException e) {
              throw e.why() == Cause.DENIED
                  ? new ReadException(e.fault().operation(), Cause.FAILED, e.getMessage())
                  : e;
            }
          });
    }
    if (this == TRUST_THE_LISTING) {
      return Intercepted.of(
          ScopeClient.class,
          sageMaker,
          (method, arguments, real) -> {
            Object reply = real.proceed();
            return reply instanceof Plan ? arguments[0] : reply;
          });
    }
    return this != FAILED_READ_MEANS_GONE && this != HIDE_A_FAILED_DESCRIBE
        ? sageMaker
        : Intercepted.of(
            ScopeClient.class,
            sageMaker,
            (method, arguments, real) -> {
              try {
                return real.proceed();
              } catch (ReadException e) {
                if (this == HIDE_A_FAILED_DESCRIBE) {
                  if (e.why() == Cause.NOT_FOUND && e.getMessage().equals("fault")) {
                    return arguments[0];
                  }
                  throw e;
                }
                if (method.equals("list")) {
                  return new SageMaker.Page(List.of(), null);
                }
                throw new ReadException("Describe", Cause.NOT_FOUND, e.getMessage());
              }
            });
  }

  /** Keeps a condition's old finding, unless the commit has a new alert for it. */
  private static Commit withOldNumbers(Commit commit, MonitorStore store) {
    var stored = new HashMap<String, Finding>();
    store
        .load(commit.head().scope())
        .openConditions()
        .forEach(open -> stored.put(open.finding().key(), open.finding()));
    commit.alerts().forEach(numbered -> stored.remove(numbered.alert().key()));
    List<Change> changes =
        commit.changes().stream()
            .map(
                change ->
                    change.after() == null
                        ? change
                        : new Change(
                            change.arn(),
                            change.version(),
                            CorruptedState.mapConditions(
                                change.after(),
                                open ->
                                    open.with(
                                        stored.getOrDefault(open.finding().key(), open.finding()))),
                            change.transition(),
                            change.alerts(),
                            change.events(),
                            change.page()))
            .toList();
    return new Commit(commit.basis(), commit.head(), changes, commit.destinations());
  }

  private static Commit rebased(Commit commit, MonitorStore store) {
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
            commit.head().retired());
    return new Commit(now.head().revision(), head, changes, commit.destinations());
  }
}
