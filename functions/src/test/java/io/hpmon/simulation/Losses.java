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
 * Outages, worsening and the numbers of open conditions, worked out from the truth and from the
 * counts that polls stored.
 */
final class Losses {
  /**
   * A condition from its first firing on: how bad it was at each firing, and at each alert that
   * people got.
   */
  private static final class Life {
    final List<Harm> fired = new ArrayList<>();
    final List<Harm> told = new ArrayList<>();
    Alert last;
    boolean paged;
  }

  private final Simulation world;
  private final Map<String, Life> open = new HashMap<>();

  /** By cluster, the most workers that a poll stored, less any scaling down since. */
  private final Map<String, Integer> had = new HashMap<>();

  Losses(Simulation world) {
    this.world = world;
  }

  void stored(Cluster cluster) {
    cluster
        .group("workers")
        .ifPresent(
            group ->
                had.put(
                    cluster.arn(),
                    Math.min(
                        group.targetCount(),
                        Math.max(group.instances(), had.getOrDefault(cluster.arn(), 0)))));
  }

  /** Whether the alert fires again because its condition has got worse. */
  boolean worsens(Alert alert) {
    return alert.state() == Alert.State.FIRING && open.containsKey(alert.key());
  }

  /** Whether the finding is worse than people were told, or they were told nothing. */
  boolean untold(Finding finding) {
    Life life = open.get(finding.key());
    return life != null && Harm.of(finding).worseThanAll(life.told);
  }

  /** Call it after the other checks, which ask how things stood before the alert. */
  void stored(Alert alert, int readFrom) {
    if (alert.state() == Alert.State.RESOLVED) {
      open.remove(alert.key());
      return;
    }
    Harm harm = Harm.of(alert.finding());
    if (harm == null) {
      return;
    }
    Life life = open.computeIfAbsent(alert.key(), unused -> new Life());
    Coverage coverage = world.referee.coverage;
    if (alert.state() == Alert.State.FIRING) {
      require(harm.worseThanAll(life.fired), "fired again though it is no worse", alert);
      coverage.note(Situation.GOT_WORSE, !life.fired.isEmpty());
      coverage.note(
          Situation.WORSENING_HELD, !life.told.isEmpty() && alert.attention() == Attention.DIGEST);
      if (alert.finding().type() == AlertType.CLUSTER_OUTAGE) {
        real(alert, life.fired.isEmpty(), readFrom);
      }
    }
    if (alert.state() == Alert.State.FIRING || alert.attention().told()) {
      life.fired.add(harm);
    }
    if (alert.attention().told()) {
      life.told.add(harm);
    }
    life.paged |= alert.attention() == Attention.PAGE;
    life.last = alert;
  }

  void stateLost(String arn) {
    open.values().removeIf(life -> arn.equals(Referee.resourceOf(life.last)));
    had.remove(arn);
  }

  /** Nothing has changed for an hour, and the scope was just polled without a fault. */
  void afterACalm(ScopeState state) {
    halfGoneIsPaged(world.truth.cluster(state.scope()));
    for (Finding finding : judged(state)) {
      Alert last = open.get(finding.key()).last;
      require(current(finding), "an open condition shows old numbers", last);
      require(
          // An idle period must be worse for two hours.
          finding.type() == AlertType.PLAN_IDLE
              || !Harm.of(finding).worseThanAll(open.get(finding.key()).fired),
          "it got worse and did not fire again",
          last);
    }
  }

  /**
   * The keys of the conditions that people do not know the worst of, and that only a wait can be
   * holding back.
   */
  Set<String> waiting(ScopeState state) {
    return judged(state).stream()
        .filter(
            finding ->
                untold(finding)
                    && !world.referee.hearing.isAcknowledged(finding.key())
                    && !hasAnotherStory(finding, state.scope()))
        .map(Finding::key)
        .collect(Collectors.toSet());
  }

  /** What Alertmanager is sent again, while nothing else runs. */
  void sentAgain(String json) {
    for (Document alert : Json.parse("{\"alerts\":" + json + "}").children("alerts")) {
      for (OpenCondition condition : world.openConditions()) {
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

  private void real(Alert alert, boolean begins, int readFrom) {
    var details = new Document(alert.finding().details());
    int count = details.integer("currentCount");
    int previous = details.integer("previousCount");
    require(
        world.truth.had(alert.finding().subject(), count, readFrom)
            && previous <= had.getOrDefault(alert.finding().subject(), 0)
            && (!begins || halfGone(previous, count)),
        "an outage that did not happen",
        alert);
  }

  private void halfGoneIsPaged(FakeCluster cluster) {
    FakeCluster.FakeGroup workers = cluster.groups.get(0);
    if (!world.polledWhole(cluster.arn)
        || !world.truth.was(cluster.arn, "well", world.truth.tick)
        || !world.truth.neverReclaimed(workers)
        || !halfGone(had.getOrDefault(cluster.arn, 0), workers.current)) {
      return;
    }
    world.referee.coverage.note(Situation.HALF_GONE_THROUGH_A_CALM, true);
    assertThat(
            outage(cluster.arn)
                .filter(
                    life ->
                        life.paged
                            || life.last.silenced()
                            || world.referee.hearing.isAcknowledged(life.last.key())))
        .as("a group stays half gone and is not paged: " + cluster.arn)
        .isPresent();
  }

  private List<Finding> judged(ScopeState state) {
    return state.openConditions().stream()
        .map(OpenCondition::finding)
        .filter(finding -> open.containsKey(finding.key()) && world.polledWhole(finding.subject()))
        .toList();
  }

  /** Both what programs read and what people read. */
  private boolean current(Finding finding) {
    var details = new Document(finding.details());
    String title = finding.title();
    Fake resource = world.truth.find(finding.subject());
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
                .filter(one -> one.name.equals(details.text("instanceGroup")))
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

  /** Rules 2 to 4, for as long as they may hold it back. */
  private boolean hasAnotherStory(Finding finding, Scope scope) {
    FakeCluster cluster = world.truth.cluster(scope);
    if (world.truth.find(finding.subject()) instanceof FakePlan plan) {
      FakeCluster.FakeGroup workers = cluster.groups.get(0);
      int missing = plan.arn.equals(workers.planArn) ? workers.target - workers.current : 0;
      return finding.type() == AlertType.PLAN_IDLE
          || !world.polledWhole(cluster.arn)
          || missing * 2 >= plan.unhealthy
          || plan.spare > 0;
    }
    return finding.type() == AlertType.CLUSTER_DEGRADED
        && (cluster.status.equals("Failed")
            || ("workers".equals(finding.details().get("instanceGroup"))
                && outage(cluster.arn).isPresent()));
  }

  private Optional<Life> outage(String clusterArn) {
    return open.values().stream()
        .filter(
            life ->
                life.last.finding().type() == AlertType.CLUSTER_OUTAGE
                    && life.last.finding().subject().equals(clusterArn))
        .findFirst();
  }

  private static boolean halfGone(int previous, int count) {
    return count * 2 <= previous && previous - count >= 2;
  }
}
