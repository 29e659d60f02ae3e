package io.hpmon.simulation;

import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.testing.FakeTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Makes copies of a scope's state with one detail wrong, for the planted defects. */
final class CorruptedState {
  private CorruptedState() {}

  static ScopeState withHeard(ScopeState state, boolean heard) {
    return mapConditions(
        state,
        open ->
            new OpenCondition(
                open.finding(),
                open.fingerprint(),
                open.since(),
                open.sentAt(),
                open.silenced(),
                heard,
                open.basis(),
                open.telling(),
                open.stakes()));
  }

  static ScopeState withEndlessWait(ScopeState state, HoldReason reason) {
    var wait = new NotificationState.Wait(reason, FakeTime.at("999d"));
    return mapConditions(
        state,
        open -> {
          NotificationState was = open.telling();
          return was.hold() != reason ? open : open.with(open.silenced(), was.withWait(wait));
        });
  }

  static ScopeState mapAcknowledgements(ScopeState state, UnaryOperator<Acknowledgement> change) {
    return mapConditions(
        state,
        open -> {
          NotificationState was = open.telling();
          return was.acknowledgement() == null
              ? open
              : open.with(
                  open.silenced(), was.withAcknowledgement(change.apply(was.acknowledgement())));
        });
  }

  /**
   * Changes each {@code cluster.degraded} as if it had fired, and been told, with this share of its
   * instances lost.
   */
  static ScopeState firedAt(ScopeState state, int percent) {
    var stake = new Stake(Stake.Scale.STEPS, percent, 100, null);
    return mapConditions(
        state,
        open ->
            open.finding().type() != AlertType.CLUSTER_DEGRADED
                ? open
                : new OpenCondition(
                    open.finding(),
                    open.fingerprint(),
                    open.since(),
                    open.sentAt(),
                    open.silenced(),
                    open.heard(),
                    open.basis(),
                    open.telling().withLastTold(new NotificationState.LastTold("", stake, false)),
                    new StakeHistory(open.stakes().latest(), stake, open.stakes().worseSince())));
  }

  static ScopeState withZeroPreviousCounts(ScopeState state) {
    return mapResources(
        state,
        tracked -> {
          var marks = new TreeMap<>(tracked.memory().marks());
          marks.replaceAll(
              (name, value) ->
                  name.startsWith("previous-count|") ? value.replaceFirst("\\d+", "0") : value);
          return with(tracked, tracked.memory().open(), marks);
        });
  }

  static ScopeState mapConditions(ScopeState state, UnaryOperator<OpenCondition> change) {
    return mapResources(state, tracked -> mapConditions(tracked, change));
  }

  static Tracked mapConditions(Tracked tracked, UnaryOperator<OpenCondition> change) {
    var open = new TreeMap<>(tracked.memory().open());
    open.replaceAll((key, condition) -> change.apply(condition));
    return with(tracked, open, tracked.memory().marks());
  }

  private static ScopeState mapResources(ScopeState state, UnaryOperator<Tracked> change) {
    var resources = new LinkedHashMap<>(state.resources());
    resources.replaceAll((arn, tracked) -> change.apply(tracked));
    return new ScopeState(state.head(), resources);
  }

  private static Tracked with(
      Tracked tracked, Map<String, OpenCondition> open, Map<String, String> marks) {
    Memory was = tracked.memory();
    return new Tracked(
        tracked.resource(),
        tracked.goneAt(),
        new Memory(open, marks, was.timers(), was.settled(), was.ended(), was.notes(), was.meter()),
        tracked.version());
  }
}
