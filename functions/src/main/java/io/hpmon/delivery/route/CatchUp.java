package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import io.hpmon.model.alert.StoredAudiences;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.support.Deadline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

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

  /** By a scope's id. Several routes may need the same ones. */
  private final Map<String, ScopeState> states = new ConcurrentHashMap<>();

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
   * Puts an alert in the route's lane for each open condition that it takes, of as many scopes as
   * there is time to read. Returns the route's status, which says how far that got.
   */
  RouteStatus queue(RoutePair pair) {
    String after = pair.catchUpAfter().orElseThrow();
    List<Scope> scopes =
        routeStore.scopes().stream()
            .filter(scope -> scope.id().compareTo(after) > 0)
            .sorted(Comparator.comparing(Scope::id))
            .toList();
    List<ScopeState> read =
        setup.tasks().map(scopes, SCOPES_AT_ONCE, this::load).stream()
            .takeWhile(Optional::isPresent)
            .flatMap(Optional::stream)
            .toList();
    Map<String, Audience> onPlans = StoredAudiences.ofPlans(read);
    Set<Scope> readScopes = read.stream().map(ScopeState::scope).collect(Collectors.toSet());
    var selection = new RouteSelection(pair.usable().orElseThrow(), pair.status().id());
    var envelopes = new ArrayList<Envelope>();
    for (ScopeState state : read) {
      for (Tracked tracked : state.resources().values()) {
        // Clusters and teams may have joined a plan since its condition last fired.
        Audience joined = onPlans.getOrDefault(tracked.resource().arn(), Audience.NONE);
        for (OpenCondition open : tracked.memory().open().values()) {
          String sequence =
              Envelope.sequenceOf(state.head()) + MARK + Text.hash(open.finding().key());
          Alert alert =
              alert(
                  Text.hash(sequence),
                  state.head(),
                  open.with(open.finding().with(open.finding().audience().plus(joined))));
          if (selection.takes(alert) && !comesFromAnotherAccount(alert, open, readScopes)) {
            envelopes.add(new Envelope(pair.lane(), sequence, alert));
          }
        }
      }
    }
    routeStore.put(envelopes);
    String reached = read.isEmpty() ? after : read.get(read.size() - 1).scope().id();
    RouteStatus status = pair.status();
    return status.with(
        status.entryOrUnknown().catchingUpAfter(read.size() == scopes.size() ? null : reached));
  }

  /**
   * This account told only those whom another had missed, and that one's alert now has them too.
   */
  private static boolean comesFromAnotherAccount(Alert alert, OpenCondition open, Set<Scope> read) {
    Scope other = open.telling().toldBy();
    return alert.attention() == Attention.TELL
        && other != null
        && !other.equals(alert.scope())
        && read.contains(other);
  }

  /** The state must be that of its revision, which orders these alerts among the scope's others. */
  private Optional<ScopeState> load(Scope scope) {
    while (!states.containsKey(scope.id()) && !deadline.passed()) {
      ScopeState state = routeStore.state(scope);
      if (state.openConditions().isEmpty() || routeStore.isCurrent(state.head())) {
        states.put(scope.id(), state);
      }
    }
    return Optional.ofNullable(states.get(scope.id()));
  }

  private Alert alert(String id, ScopeHead head, OpenCondition open) {
    Finding finding = open.finding();
    NotificationState told = open.telling();
    Acknowledgement acknowledgement = told.acknowledgement();
    var lines = new StringJoiner("\n");
    lines.add(
        "This alert has been open since "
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
