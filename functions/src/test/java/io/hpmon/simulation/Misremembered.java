package io.hpmon.simulation;

import io.hpmon.model.Acknowledgement;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Telling;
import io.hpmon.model.Tracked;
import io.hpmon.testing.FakeTime;
import java.util.LinkedHashMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** For planted defects: a scope's state, with its open conditions not quite as they were stored. */
final class Misremembered {
  private Misremembered() {}

  static ScopeState heard(ScopeState state, boolean heard) {
    return each(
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
                open.telling()));
  }

  static ScopeState waitingLonger(ScopeState state, Reason reason) {
    var wait = new Telling.Wait(reason, FakeTime.at("999d"));
    return each(
        state,
        open -> {
          Telling was = open.telling();
          return was.hold() != reason
              ? open
              : open.with(
                  open.silenced(),
                  new Telling(
                      was.incident(),
                      was.paged(),
                      reason,
                      wait,
                      was.returned(),
                      was.told(),
                      was.audience(),
                      was.acknowledgement()));
        });
  }

  static ScopeState acknowledged(ScopeState state, UnaryOperator<Acknowledgement> change) {
    return each(
        state,
        open -> {
          Telling was = open.telling();
          return was.acknowledgement() == null
              ? open
              : open.with(open.silenced(), was.acknowledged(change.apply(was.acknowledgement())));
        });
  }

  private static ScopeState each(ScopeState state, UnaryOperator<OpenCondition> change) {
    var resources = new LinkedHashMap<>(state.resources());
    resources.replaceAll(
        (arn, tracked) -> {
          Memory was = tracked.memory();
          var open = new TreeMap<>(was.open());
          open.replaceAll((key, condition) -> change.apply(condition));
          return new Tracked(
              tracked.resource(),
              tracked.goneAt(),
              new Memory(
                  open,
                  was.marks(),
                  was.timers(),
                  was.settled(),
                  was.ended(),
                  was.notes(),
                  was.meter()),
              tracked.version());
        });
    return new ScopeState(state.head(), resources);
  }
}
