package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNull;

import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.support.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives the open conditions to a route that is new, or that has a new target or filter. */
final class CatchUp {
  /**
   * It follows a revision in the sequence, and sorts after the numbers of that revision's alerts.
   */
  private static final String MARK = "open-";

  private static final int SCOPES_AT_ONCE = 8;

  private final RouteStore routeStore;
  private final RouteRelay.Setup setup;
  private final Deadline deadline;
  private @Nullable List<Optional<ScopeState>> states;

  CatchUp(RouteStore routeStore, RouteRelay.Setup setup, Deadline deadline) {
    this.routeStore = routeStore;
    this.setup = setup;
    this.deadline = deadline;
  }

  /**
   * Whether it is one of these alerts. It is dropped if the route has its condition open by then.
   */
  static boolean made(Envelope envelope) {
    return envelope.sequence().contains("#" + MARK);
  }

  /**
   * Puts an alert for each open condition that the route takes in its lane. False if time ran out.
   */
  boolean queue(RoutePair pair) {
    if (states == null) {
      states = setup.tasks().map(routeStore.scopes(), SCOPES_AT_ONCE, this::load);
    }
    if (states.stream().anyMatch(Optional::isEmpty)) {
      return false;
    }
    var selection =
        new RouteSelection(
            requireNonNull(requireNonNull(pair.entry()).route()), pair.status().id());
    var envelopes = new ArrayList<Envelope>();
    for (ScopeState state : states.stream().flatMap(Optional::stream).toList()) {
      for (OpenCondition open : state.openConditions()) {

        String sequence =
            Envelope.sequenceOf(state.head()) + MARK + Text.hash(open.finding().key());
        Alert alert = alert(Text.hash(sequence), state.head(), open);
        if (selection.takes(alert)) {
          envelopes.add(new Envelope(pair.lane(), sequence, alert));
        }
      }
    }
    routeStore.put(envelopes);
    return true;
  }

  /** The state must be that of its revision, which orders these alerts among the scope's others. */
  private Optional<ScopeState> load(Scope scope) {
    while (!deadline.passed()) {
      ScopeState state = routeStore.state(scope);
      if (state.openConditions().isEmpty() || routeStore.isCurrent(state.head())) {
        return Optional.of(state);
      }
    }
    return Optional.empty();
  }

  private Alert alert(String id, ScopeHead head, OpenCondition open) {
    Finding finding = open.finding();
    NotificationState told = open.telling();
    Acknowledgement acknowledgement = told.acknowledgement();
    var lines = new StringJoiner("\n");
    lines.add(
        "This has been open since "
            + Words.when(open.since(), setup.zone())
            + ". It is sent now because this route is new or was changed.");
    if (open.basis().progress() != null) {
      lines.add("The details are from " + Words.when(open.sentAt(), setup.zone()) + ".");
    }
    lines.add(finding.summary());
    if (acknowledgement != null) {
      lines.add(Text.line("It was " + acknowledgement.inWords()));
    }
    Attention attention = attention(open);
    HoldReason reason =
        acknowledgement != null
            ? HoldReason.ACKNOWLEDGED
            : attention == Attention.DIGEST ? told.hold() : null;
    return new Alert(
        id,
        head.scope(),
        deadline.time().now(),
        Alert.State.FIRING,
        open.silenced(),
        finding.reworded(open.headline(), lines.toString(), finding.nextSteps(), finding.details()),
        null,
        new Handling(
            attention,
            reason,
            new Incident(told.incident(), finding.name()),
            false,
            told.pagerGroup()),
        head.accountName());
  }

  /** As loud as the condition has been for people so far, unless it is silenced now. */
  private static Attention attention(OpenCondition open) {
    if (open.silenced()) {
      return Attention.NONE;
    } else if (open.telling().paged()) {
      return Attention.PAGE;
    }
    return open.heard() && open.telling().hold() != HoldReason.TOLD_ELSEWHERE
        ? Attention.TELL
        : Attention.DIGEST;
  }
}
