package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.triage.Attention;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks outages, worsening and the numbers that open conditions show. It works them out from the
 * simulated accounts and from the counts that polls stored.
 */
final class LossReferee {
  /**
   * The history of an open condition: how bad it was at each firing, and at each alert that people
   * were told of.
   */
  private static final class ConditionHistory {
    final List<LossLevel> fired = new ArrayList<>();
    final List<LossLevel> told = new ArrayList<>();
    Alert last;
    boolean paged;
  }

  private final Simulation simulation;
  private final Map<String, ConditionHistory> open = new HashMap<>();

  /**
   * For each cluster, the highest count of workers that a poll stored, lowered if the group has
   * been scaled down since.
   */
  private final Map<String, Integer> highestCounts = new HashMap<>();

  LossReferee(Simulation simulation) {
    this.simulation = simulation;
  }

  void stored(Cluster cluster) {
    cluster
        .group("workers")
        .ifPresent(
            group ->
                highestCounts.put(
                    cluster.arn(),
                    Math.min(
                        group.targetCount(),
                        Math.max(
                            group.instances(), highestCounts.getOrDefault(cluster.arn(), 0)))));
  }

  /** Whether the alert fires again because its condition has got worse. */
  boolean worsens(Alert alert) {
    return alert.state() == Alert.State.FIRING && open.containsKey(alert.key());
  }

  /** Whether the finding is worse than people were told, or they were told nothing. */
  boolean worseThanTold(Finding finding) {
    ConditionHistory history = open.get(finding.key());
    return history != null && LossLevel.of(finding).worseThanAll(history.told);
  }

  /** Call it after the other checks, because they need the state from before this alert. */
  void stored(Alert alert, int readFrom) {
    if (alert.state() == Alert.State.RESOLVED) {
      open.remove(alert.key());
      return;
    }
    LossLevel level = LossLevel.of(alert.finding());
    if (level == null) {
      return;
    }
    ConditionHistory history = open.computeIfAbsent(alert.key(), unused -> new ConditionHistory());
    Coverage coverage = simulation.referee.coverage;
    if (alert.state() == Alert.State.FIRING) {
      require(level.worseThanAll(history.fired), "fired again though it is no worse", alert);
      coverage.count(RequiredScenario.GOT_WORSE, !history.fired.isEmpty());
      coverage.count(
          RequiredScenario.WORSENING_HELD,
          !history.told.isEmpty() && alert.attention() == Attention.DIGEST);
      if (alert.finding().type() == AlertType.CLUSTER_OUTAGE) {
        checkOutageHappened(alert, history.fired.isEmpty(), readFrom);
      }
    }
    if (alert.state() == Alert.State.FIRING || alert.attention().told()) {
      history.fired.add(level);
    }
    if (alert.attention().told()) {
      history.told.add(level);
    }
    history.paged |= alert.attention() == Attention.PAGE;
    history.last = alert;
  }

  void stateLost(String arn) {
    open.values().removeIf(history -> arn.equals(Referee.resourceOf(history.last)));
    highestCounts.remove(arn);
  }

  /**
   * Call it when nothing has changed for an hour, and the scope was just polled without a fault.
   */
  void checkAfterStablePeriod(ScopeState state) {
    checkLossOfHalfIsPaged(simulation.accounts.cluster(state.scope()));
    for (Finding finding : checkableFindings(state)) {
      Alert last = open.get(finding.key()).last;
      require(showsCurrentNumbers(finding), "an open condition shows old numbers", last);
      require(
          // An idle plan is excused, because it must stay worse for two hours before it fires
          // again.
          finding.type() == AlertType.PLAN_IDLE
              || !LossLevel.of(finding).worseThanAll(open.get(finding.key()).fired),
          "it got worse and did not fire again",
          last);
    }
  }

  /**
   * The keys of the conditions that are worse than people were told, and that nothing but a timed
   * wait can be holding back.
   */
  Set<String> waiting(ScopeState state) {
    return checkableFindings(state).stream()
        .filter(
            finding ->
                worseThanTold(finding)
                    && !simulation.referee.notifications.isAcknowledged(finding.key())
                    && !mayBeHeldByTriage(finding, state.scope()))
        .map(Finding::key)
        .collect(Collectors.toSet());
  }

  /**
   * Checks that the open alerts that are resent to Alertmanager have their current titles. Call it
   * only while no other invocation runs.
   */
  void checkResentAlerts(String json) {
    for (Document alert : Json.parse("{\"alerts\":" + json + "}").children("alerts")) {
      for (OpenCondition condition : simulation.openConditions()) {
        Finding finding = condition.finding();
        if (open.containsKey(finding.key())
            && Text.hash(finding.key()).equals(alert.child("labels").text("key"))) {
          require(
              finding.title().equals(alert.child("annotations").text("summary")),
              "Alertmanager was sent old numbers",
              open.get(finding.key()).last);
        }
      }
    }
  }

  private void checkOutageHappened(Alert alert, boolean begins, int readFrom) {
    var details = new Document(alert.finding().details());
    int count = details.integer("currentCount");
    int previous = details.integer("previousCount");
    require(
        simulation.accounts.hadWorkers(alert.finding().subject(), count, readFrom)
            && previous <= highestCounts.getOrDefault(alert.finding().subject(), 0)
            && (!begins || lostHalf(previous, count)),
        "an outage that did not happen",
        alert);
  }

  private void checkLossOfHalfIsPaged(FakeCluster cluster) {
    FakeCluster.FakeGroup workers = cluster.groups.get(0);
    if (!simulation.canBeFullyPolled(cluster.arn)
        || !simulation.accounts.wasInState(cluster.arn, "well", simulation.accounts.tick)
        || !simulation.accounts.neverReclaimed(workers)
        || !lostHalf(highestCounts.getOrDefault(cluster.arn, 0), workers.current)) {
      return;
    }
    simulation.referee.coverage.count(RequiredScenario.HALF_LOST_THROUGH_A_STABLE_PERIOD, true);
    assertThat(
            outage(cluster.arn)
                .filter(
                    history ->
                        history.paged
                            || history.last.silenced()
                            || simulation.referee.notifications.isAcknowledged(history.last.key())))
        .as("a group stays half gone and is not paged: " + cluster.arn)
        .isPresent();
  }

  private List<Finding> checkableFindings(ScopeState state) {
    return state.openConditions().stream()
        .map(OpenCondition::finding)
        .filter(
            finding ->
                open.containsKey(finding.key()) && simulation.canBeFullyPolled(finding.subject()))
        .toList();
  }

  /** Whether both the finding's details and its title show the account's current numbers. */
  private boolean showsCurrentNumbers(Finding finding) {
    var details = new Document(finding.details());
    String title = finding.title();
    Fake resource = simulation.accounts.find(finding.subject());
    if (resource instanceof FakePlan plan) {
      return finding.type() == AlertType.PLAN_IDLE
          ? details.integer("idleInstances") == 16 - plan.inUse
              && title.contains(" " + (16 - plan.inUse) + " of 16")
          : details.integer("unhealthyInstances") == plan.unhealthy
              && title.contains(" " + plan.unhealthy + " unhealthy");
    }
    FakeCluster.FakeGroup group =
        ((FakeCluster) resource)
            .groups.stream()
                .filter(candidate -> candidate.name.equals(details.text("instanceGroup")))
                .findFirst()
                .orElseThrow();
    String words =
        finding.type() == AlertType.CLUSTER_DEGRADED
            ? group.current < group.target
                ? " " + group.current + " of " + group.target
                : "is Failed"
            : group.current == 0 && details.integer("previousCount") > 1
                ? "lost all"
                : "lost " + (details.integer("previousCount") - group.current) + " of";
    return group.current.equals(details.integer("currentCount"))
        && group.target.equals(details.integer("targetCount"))
        && title.contains(words);
  }

  /** Whether rules 2 to 4 of docs/triage.md may still be holding the finding back. */
  private boolean mayBeHeldByTriage(Finding finding, Scope scope) {
    FakeCluster cluster = simulation.accounts.cluster(scope);
    if (simulation.accounts.find(finding.subject()) instanceof FakePlan plan) {
      FakeCluster.FakeGroup workers = cluster.groups.get(0);
      int missing = plan.arn.equals(workers.planArn) ? workers.target - workers.current : 0;
      return finding.type() == AlertType.PLAN_IDLE
          || !simulation.canBeFullyPolled(cluster.arn)
          || missing * 2 >= plan.unhealthy
          || plan.spare > 0;
    }
    return finding.type() == AlertType.CLUSTER_DEGRADED
        && (cluster.status.equals("Failed")
            || ("workers".equals(finding.details().get("instanceGroup"))
                && outage(cluster.arn).isPresent()));
  }

  private Optional<ConditionHistory> outage(String clusterArn) {
    return open.values().stream()
        .filter(
            history ->
                history.last.finding().type() == AlertType.CLUSTER_OUTAGE
                    && history.last.finding().subject().equals(clusterArn))
        .findFirst();
  }

  private static boolean lostHalf(int previous, int count) {
    return count * 2 <= previous && previous - count >= 2;
  }
}
