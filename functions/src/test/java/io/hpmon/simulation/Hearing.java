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

/** Who hears of a condition, and how soon: rules 1, 6 and 7, worked out from the stored alerts. */
final class Hearing {
  private static final Duration BLINDNESS_WAITS = Duration.ofMinutes(30);
  private static final Duration OTHERS_WAIT = Duration.ofHours(2);

  /**
   * A condition from its first firing on.
   *
   * @param since its first firing, or the latest for which it had got worse
   * @param told any of its alerts was
   */
  private record Life(Instant since, boolean told, Alert last) {
    boolean waits() {
      return !last.attention().told();
    }

    Instant waitEnds() {
      return since.plus(blind(last) ? BLINDNESS_WAITS : OTHERS_WAIT);
    }
  }

  private final Simulation world;
  private final Map<String, Life> open = new LinkedHashMap<>();

  /** By key, the lowest severity of each acknowledged condition since it was acknowledged. */
  private final Map<String, Severity> acknowledged = new HashMap<>();

  /** By key, the end of each acknowledgement that has one. */
  private final Map<String, Instant> acknowledgedUntil = new HashMap<>();

  /**
   * The keys of the shortages whose group has been half gone, so that an outage may hold them back.
   */
  private final Set<String> halved = new HashSet<>();

  // Held conditions that were announced once their wait was over.
  int outagesOutwaited;
  int othersOutwaited;

  Hearing(Simulation world) {
    this.world = world;
  }

  /** An operator's own act, which no silence covers and which changes no wait. */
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
        world.triage
            || quiet
            || (wasQuiet && alert.state() == Alert.State.RESOLVED)
            || alert.attention() != Attention.DIGEST,
        "held with triage off",
        alert);
    if (alert.state() == Alert.State.RESOLVED) {
      ended(alert, open.remove(alert.key()));
      return;
    }
    require(alert.silenced() || !world.meddler.mustSilence(alert), "a silence was ignored", alert);
    require(
        !alert.silenced() || world.meddler.silences(alert, alert.time()),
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
      stands(alert, open.get(alert.key()));
    }
  }

  /** Whether the alert is the second firing by which a critical condition's wait ends. */
  boolean endsAWait(Alert alert) {
    Life life = open.get(alert.key());
    return life != null
        && life.last().attention() == Attention.DIGEST
        && alert.attention() == Attention.PAGE;
  }

  /** A poll stored all that it saw, and began when there were {@code count} alerts. */
  void polled(ScopeState state, int count) {
    Instant at = state.head().polledAt();
    for (Life life : open.values()) {
      Alert last = life.last();
      if (!last.scope().equals(state.scope()) || !world.referee.among(count, last)) {
        continue;
      }
      require(
          !isAcknowledged(last.key())
              || at.isBefore(acknowledgedUntil.get(last.key()))
              || world.faulty,
          "an acknowledgement did not run out",
          last);
      if (life.waits() && !mayHaveAnotherStory(life)) {
        require(
            at.isBefore(life.waitEnds())
                || acknowledged.containsKey(last.key())
                || world.meddler.silences(last, at)
                || (last.severity() == Severity.WARNING && itsClusterFailed(last, state)),
            "a wait did not end",
            last);
      }
    }
  }

  /** When the last of the present waits ends, if any does after {@code now}. */
  Optional<Instant> lastWaitEnds(Instant now) {
    return open.values().stream()
        .filter(Life::waits)
        .map(Life::waitEnds)
        .filter(now::isBefore)
        .max(Comparator.naturalOrder());
  }

  void stateLost(String arn) {
    open.values().removeIf(life -> arn.equals(Referee.resourceOf(life.last())));
    acknowledged.keySet().retainAll(open.keySet());
  }

  /**
   * What these wait for can come and go without an alert, so {@link Losses} checks them after a
   * calm.
   */
  private boolean mayHaveAnotherStory(Life life) {
    AlertType type = life.last().finding().type();
    return type == AlertType.PLAN_IDLE
        || type == AlertType.PLAN_UNHEALTHY
        || (type == AlertType.CLUSTER_DEGRADED
            && (life.told() || halved.contains(life.last().key())));
  }

  /** An acknowledgement lasts until the condition gets worse or ends, or its time is up. */
  private boolean staysAcknowledged(Alert alert) {
    Severity lowest = acknowledged.remove(alert.key());
    if (lowest == null) {
      return false;
    }
    boolean ends = alert.state() == Alert.State.RESOLVED;
    boolean ranOut = !alert.time().isBefore(acknowledgedUntil.get(alert.key()));
    world.referee.coverage.note(Situation.ACKNOWLEDGEMENT_RAN_OUT, ranOut && !ends);
    Losses losses = world.referee.losses;
    boolean stays =
        !ends
            && !ranOut
            && alert.severity().compareTo(lowest) <= 0
            && !losses.worsens(alert)
            // A reminder is the news of a worsening that an earlier firing, which nobody got, had
            // reached already.
            && !(losses.untold(alert.finding())
                && open.get(alert.key()).told()
                && !saysAcknowledged(alert));
    if (stays) {
      acknowledged.put(alert.key(), alert.severity());
    }
    world.referee.coverage.note(
        ends
            ? Situation.ENDED_WHILE_ACKNOWLEDGED
            : stays ? Situation.QUIET_WHILE_ACKNOWLEDGED : Situation.WORSE_AFTER_AN_ACKNOWLEDGEMENT,
        true);
    return stays;
  }

  private void stands(Alert alert, Life life) {
    boolean told = alert.attention().told();
    if (life == null) {
      open.put(alert.key(), new Life(alert.time(), told, alert));
      return;
    }
    if (told
        && life.last().attention() == Attention.DIGEST
        && !alert.time().isBefore(life.waitEnds())) {
      outagesOutwaited += blind(alert) ? 1 : 0;
      othersOutwaited += blind(alert) ? 0 : 1;
    }
    open.put(
        alert.key(),
        new Life(
            world.referee.losses.worsens(alert) ? alert.time() : life.since(),
            told || life.told(),
            alert));
  }

  private void ended(Alert alert, Life life) {
    require(life != null, "follows no firing", alert);
    if (life.told()) {
      require(alert.attention().told(), "told of a condition but not of its end", alert);
      return;
    }
    require(!alert.attention().told(), "told of an end but not of its condition", alert);
    require(alert.silenced() || !world.meddler.mustSilence(alert), "a silence was ignored", alert);
    // What was silenced while it lasted ends in silence, even if the silence ended first.
    require(
        !alert.silenced()
            || world.meddler.silences(alert, life.last().time())
            || world.meddler.silences(alert, alert.time()),
        "silenced without a silence",
        alert);
  }

  /** As the poll knew it, which after a failed read may no longer be true. */
  private static boolean itsClusterFailed(Alert alert, ScopeState state) {
    String subject = alert.finding().subject();
    Tracked own = state.resources().get(subject);
    String arn =
        own != null && own.resource() instanceof Governed governed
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

  /** By the words of the fault that the world made, not by how the monitor classed it. */
  private static boolean denied(Alert alert) {
    return String.valueOf(alert.finding().details().get("failureReason")).contains(Sandbox.DENIED);
  }
}
