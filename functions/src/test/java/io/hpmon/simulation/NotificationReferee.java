package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Tracked;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks who is notified of a condition, and how soon. It works out rules 1, 6 and 7 of
 * docs/triage.md from the stored alerts.
 */
final class NotificationReferee {
  private static final Duration BLIND_WAIT = Duration.ofMinutes(30);
  private static final Duration DEFAULT_WAIT = Duration.ofHours(2);

  /**
   * The history of an open condition.
   *
   * @param since when it first fired, or last fired because it had got worse
   * @param told whether people were told of any of its alerts
   */
  private record ConditionHistory(Instant since, boolean told, Alert last) {
    boolean waits() {
      return !last.attention().told();
    }

    Instant waitEnds() {
      return since.plus(blind(last) ? BLIND_WAIT : DEFAULT_WAIT);
    }
  }

  private final Simulation simulation;
  private final Map<String, ConditionHistory> open = new LinkedHashMap<>();

  /** By key, the lowest severity of each acknowledged condition since it was acknowledged. */
  private final Map<String, Severity> acknowledged = new HashMap<>();

  /** By key, the end of each acknowledgement that has one. */
  private final Map<String, Instant> acknowledgedUntil = new HashMap<>();

  /**
   * The keys of the shortages whose group has at some time lacked half of its instances. An outage
   * alert may hold these back.
   */
  private final Set<String> halved = new HashSet<>();

  // How many held conditions were announced after their wait: monitor.blind, and all other types.
  int blindAnnouncedAfterWait;
  int othersAnnouncedAfterWait;

  NotificationReferee(Simulation simulation) {
    this.simulation = simulation;
  }

  /** Records an operator's acknowledgement. No silence covers it, and it changes no wait. */
  void acknowledged(Alert alert) {
    require(open.containsKey(alert.key()), "follows no firing", alert);
    require(!alert.attention().told(), "told though it is acknowledged", alert);
    acknowledged.put(alert.key(), alert.severity());
    acknowledgedUntil.put(
        alert.key(),
        alert.finding().details().get("acknowledgedUntil") instanceof String until
            ? Instant.parse(until)
            : Instant.MAX);
  }

  boolean isAcknowledged(String key) {
    return acknowledged.containsKey(key);
  }

  void stored(Cluster cluster) {
    if (cluster
        .group("workers")
        .filter(group -> group.missing() * 2 >= group.targetCount())
        .isPresent()) {
      halved.add(
          AlertSubject.of(cluster)
              .withPart("workers")
              .key(AlertType.CLUSTER_DEGRADED, Scope.ofArn(cluster.arn()).orElseThrow()));
    }
  }

  void stored(Alert alert) {
    boolean wasQuiet = acknowledged.containsKey(alert.key());
    boolean quiet = staysAcknowledged(alert);
    require(!quiet || !alert.attention().told(), "told though it is acknowledged", alert);
    require(
        quiet || alert.reason() != HoldReason.ACKNOWLEDGED,
        "held for an acknowledgement that does not stand",
        alert);
    require(
        simulation.triage
            || quiet
            || (wasQuiet && alert.state() == Alert.State.RESOLVED)
            || alert.attention() != Attention.DIGEST,
        "held with triage off",
        alert);
    if (alert.state() == Alert.State.RESOLVED) {
      checkResolution(alert, open.remove(alert.key()));
      return;
    }
    require(
        alert.silenced() || !simulation.otherWriters.mustSilence(alert),
        "a silence was ignored",
        alert);
    require(
        !alert.silenced() || simulation.otherWriters.maySilence(alert, alert.time()),
        "silenced without a silence",
        alert);
    require(
        alert.severity() != Severity.CRITICAL
            || alert.silenced()
            || quiet
            || alert.attention() == Attention.PAGE
            || (alert.attention() == Attention.DIGEST && blind(alert) && !denied(alert)),
        "a critical alert waited",
        alert);
    if (alert.state() != Alert.State.NOTICE) {
      recordStillOpen(alert, open.get(alert.key()));
    }
  }

  /** Whether the alert is the second firing by which a critical condition's wait ends. */
  boolean endsAWait(Alert alert) {
    ConditionHistory history = open.get(alert.key());
    return history != null
        && history.last().attention() == Attention.DIGEST
        && alert.attention() == Attention.PAGE;
  }

  /**
   * Checks that no wait or acknowledgement is overdue after a poll that stored everything it saw.
   * {@code count} is the number of alerts that were stored before that poll began.
   */
  void checkAfterPoll(ScopeState state, int count) {
    Instant at = state.head().polledAt();
    for (ConditionHistory history : open.values()) {
      Alert last = history.last();
      if (!last.scope().equals(state.scope()) || !simulation.referee.isAmongFirst(count, last)) {
        continue;
      }
      require(
          !isAcknowledged(last.key())
              || at.isBefore(acknowledgedUntil.get(last.key()))
              || simulation.faulty,
          "an acknowledgement did not run out",
          last);
      if (history.waits() && !mayBeHeldWithoutAnAlert(history)) {
        require(
            at.isBefore(history.waitEnds())
                || acknowledged.containsKey(last.key())
                || simulation.otherWriters.maySilence(last, at)
                || (last.severity() == Severity.WARNING && itsClusterFailed(last, state)),
            "a wait did not end",
            last);
      }
    }
  }

  /** When the last of the present waits ends, if any does after {@code now}. */
  Optional<Instant> lastWaitEnds(Instant now) {
    return open.values().stream()
        .filter(ConditionHistory::waits)
        .map(ConditionHistory::waitEnds)
        .filter(now::isBefore)
        .max(Comparator.naturalOrder());
  }

  void stateLost(String arn) {
    open.values().removeIf(history -> arn.equals(Referee.resourceOf(history.last())));
    acknowledged.keySet().retainAll(open.keySet());
  }

  /**
   * The reason to hold these types can come and go without any alert, so {@link LossReferee} checks
   * them after a stable period instead.
   */
  private boolean mayBeHeldWithoutAnAlert(ConditionHistory history) {
    AlertType type = history.last().finding().type();
    return type == AlertType.PLAN_IDLE
        || type == AlertType.PLAN_UNHEALTHY
        || (type == AlertType.CLUSTER_DEGRADED
            && (history.told() || halved.contains(history.last().key())));
  }

  /** An acknowledgement lasts until the condition gets worse or ends, or its time is up. */
  private boolean staysAcknowledged(Alert alert) {
    Severity lowest = acknowledged.remove(alert.key());
    if (lowest == null) {
      return false;
    }
    boolean ends = alert.state() == Alert.State.RESOLVED;
    boolean ranOut = !alert.time().isBefore(acknowledgedUntil.get(alert.key()));
    simulation.referee.coverage.count(RequiredScenario.ACKNOWLEDGEMENT_EXPIRED, ranOut && !ends);
    LossReferee losses = simulation.referee.losses;
    boolean stays =
        !ends
            && !ranOut
            && alert.severity().compareTo(lowest) <= 0
            && !losses.worsens(alert)
            // A reminder also ends it, if it reports a worsening that people were not told of
            // because the earlier firing was held back.
            && !(losses.worseThanTold(alert.finding())
                && open.get(alert.key()).told()
                && !saysAcknowledged(alert));
    if (stays) {
      acknowledged.put(alert.key(), alert.severity());
    }
    simulation.referee.coverage.count(
        ends
            ? RequiredScenario.ENDED_WHILE_ACKNOWLEDGED
            : stays
                ? RequiredScenario.QUIET_WHILE_ACKNOWLEDGED
                : RequiredScenario.WORSE_AFTER_AN_ACKNOWLEDGEMENT,
        true);
    return stays;
  }

  private void recordStillOpen(Alert alert, ConditionHistory history) {
    boolean told = alert.attention().told();
    if (history == null) {
      open.put(alert.key(), new ConditionHistory(alert.time(), told, alert));
      return;
    }
    if (told
        && history.last().attention() == Attention.DIGEST
        && !alert.time().isBefore(history.waitEnds())) {
      blindAnnouncedAfterWait += blind(alert) ? 1 : 0;
      othersAnnouncedAfterWait += blind(alert) ? 0 : 1;
    }
    open.put(
        alert.key(),
        new ConditionHistory(
            simulation.referee.losses.worsens(alert) ? alert.time() : history.since(),
            told || history.told(),
            alert));
  }

  private void checkResolution(Alert alert, ConditionHistory history) {
    require(history != null, "follows no firing", alert);
    if (history.told()) {
      require(alert.attention().told(), "told of a condition but not of its end", alert);
      return;
    }
    require(!alert.attention().told(), "told of an end but not of its condition", alert);
    require(
        alert.silenced() || !simulation.otherWriters.mustSilence(alert),
        "a silence was ignored",
        alert);
    // A condition that was silenced while it was open also ends silenced, even if the silence ended
    // first.
    require(
        !alert.silenced()
            || simulation.otherWriters.maySilence(alert, history.last().time())
            || simulation.otherWriters.maySilence(alert, alert.time()),
        "silenced without a silence",
        alert);
  }

  /** Uses the state that the poll had, which may be outdated after a failed read. */
  private static boolean itsClusterFailed(Alert alert, ScopeState state) {
    String subject = alert.finding().subject();
    Tracked tracked = state.resources().get(subject);
    String arn =
        tracked != null && tracked.resource() instanceof Governed governed
            ? governed.clusterArn()
            : subject;
    return state.live(Cluster.class).stream()
        .anyMatch(cluster -> cluster.arn().equals(arn) && cluster.has("Failed"));
  }

  private static boolean saysAcknowledged(Alert alert) {
    return alert.finding().summary().contains("It was acknowledged by");
  }

  private static boolean blind(Alert alert) {
    return alert.finding().type() == AlertType.MONITOR_BLIND;
  }

  /**
   * Decides by the message of the injected fault, so that the check does not depend on how the
   * monitor classified it.
   */
  private static boolean denied(Alert alert) {
    return String.valueOf(alert.finding().details().get("failureReason"))
        .contains(SimulatedLambda.DENIED);
  }
}
