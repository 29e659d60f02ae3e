package io.hpmon.simulation.fleet;

import io.hpmon.model.Change;
import io.hpmon.model.Memory;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.poll.Commit;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.Store;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.rules.capacity.CapacityReservation;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Bugs that are planted between the real code and its services, to show that the referee finds
 * them.
 */
enum FleetDefect {
  NONE(""),
  KEEP_EVERY_FAULT_IN_THE_STATE("the size of the scope's state"),
  FORGET_THE_FAULTS_OF_NODES("the nodes that kept failing"),
  STOP_AT_AN_ITEM_THAT_IS_TOO_LARGE("the time of the last poll"),
  KEEP_THE_EXPIRY_OF_FULL_PAGES("pages before their time"),
  TAKE_AN_ESTIMATE_FOR_AN_OBSERVATION("idle seconds in the ledger"),
  SEND_A_STAGE_FROM_AN_OLD_READ("for an end that had moved"),
  HIDE_A_FAILING_LISTING("monitor.incomplete is open"),
  NEVER_POLL_A_RESTING_SCOPE("compute-quota.failed is open"),
  NEVER_LET_A_SCOPE_REST("polls of a resting scope"),
  WAIT_FOR_AN_ACCOUNT_THAT_STOPPED("no account that can judge it.*(LEFT|NOT_POLLED)"),
  WAIT_FOR_A_BLIND_ACCOUNT("no account that can judge it.*DENIED"),
  TAKE_OVER_WITHOUT_CAUSE("two accounts told"),
  IGNORE_WHAT_OTHERS_READ("ignored a later end");

  /** A regular expression for the referee's message when it catches this defect. */
  final String symptom;

  FleetDefect(String symptom) {
    this.symptom = symptom;
  }

  ScopeClient plant(ScopeClient account) {
    return this == NONE
        ? account
        : Intercepted.of(
            ScopeClient.class,
            account,
            (method, arguments, real) -> {
              if (this == SEND_A_STAGE_FROM_AN_OLD_READ
                  && arguments[0] instanceof CapacityReservation stored) {
                return stored;
              }
              try {
                return real.proceed();
              } catch (ReadException e) {
                throw this == HIDE_A_FAILING_LISTING && e.why() == ReadException.Cause.FAILED
                    ? new ReadException(
                        e.fault().operation(), ReadException.Cause.UNSUPPORTED, "hidden")
                    : e;
              }
            });
  }

  MonitorStore plant(MonitorStore store, FleetSimulation simulation) {
    var refused = new AtomicBoolean();
    return this == NONE
        ? store
        : Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (!method.equals("commit")) {
                return otherCall(method, arguments, real, simulation.time.now());
              } else if (refused.getAndSet(false)) {
                return Store.Outcome.STORED;
              }
              var commit = (Commit) arguments[0];
              try {
                return store.commit(
                    new Commit(
                        commit.basis(),
                        commit.head(),
                        commit.changes().stream().map(change -> corrupted(change, store)).toList(),
                        commit.destinations()));
              } catch (RejectedWrite e) {
                refused.set(this == STOP_AT_AN_ITEM_THAT_IS_TOO_LARGE);
                throw e;
              }
            });
  }

  private Object otherCall(String method, Object[] arguments, Intercepted.Call real, Instant now)
      throws Exception {
    boolean ofAnotherAccount = method.equals("load") && arguments.length == 2;
    return switch (this + " " + (ofAnotherAccount ? "load of another" : method)) {
      case "FORGET_THE_FAULTS_OF_NODES nodeFaults", "IGNORE_WHAT_OTHERS_READ shares" -> List.of();
      case "KEEP_THE_EXPIRY_OF_FULL_PAGES renewPages" -> true;
      case "NEVER_POLL_A_RESTING_SCOPE scopes" ->
          heads(real).map(head -> head.rest().isZero() ? head : head.polled(now)).toList();
      case "NEVER_LET_A_SCOPE_REST scopes" ->
          heads(real).map(head -> head.withEmptySince(null, Duration.ZERO)).toList();
      case "WAIT_FOR_AN_ACCOUNT_THAT_STOPPED load of another" ->
          withHead(real, head -> head.polled(now));
      case "TAKE_OVER_WITHOUT_CAUSE load of another" ->
          withHead(real, head -> head.withRetired(true));
      default -> real.proceed();
    };
  }

  private Change corrupted(Change change, MonitorStore store) {
    Tracked after = change.after();
    if (after == null) {
      return change;
    }
    Memory was = after.memory();
    var timers = new TreeMap<>(was.timers());
    var notes = new ArrayList<>(was.notesOrEmpty());
    UsageMeter meter = was.meter();
    if (this == KEEP_EVERY_FAULT_IN_THE_STATE && !change.nodes().isEmpty()) {
      store.nodeFaults(Harness.HOME).forEach(node -> notes.addAll(node.notes()));
    } else if (this == WAIT_FOR_A_BLIND_ACCOUNT) {
      timers.remove(Tracked.UNREAD_TIMER);
    } else if (this == TAKE_AN_ESTIMATE_FOR_AN_OBSERVATION && meter != null) {
      meter = meter.withCount(meter.inUse());
    }
    var memory =
        new Memory(was.open(), was.marks(), timers, was.settled(), was.ended(), notes, meter);
    return new Change(
        change.arn(),
        change.version(),
        new Tracked(after.resource(), after.goneAt(), memory, after.version()),
        change.transition(),
        change.alerts(),
        change.events(),
        change.page(),
        change.claims(),
        change.nodes(),
        change.shares());
  }

  private static Stream<ScopeHead> heads(Intercepted.Call real) throws Exception {
    return ((List<?>) real.proceed()).stream().map(ScopeHead.class::cast);
  }

  private static ScopeState withHead(Intercepted.Call real, UnaryOperator<ScopeHead> change)
      throws Exception {
    var state = (ScopeState) real.proceed();
    return new ScopeState(change.apply(state.head()), state.resources());
  }
}
