package io.hpmon.rules;

import io.hpmon.model.Change;
import io.hpmon.model.Cluster;
import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one read of a scope into what must be stored and sent. Pure. */
public final class Evaluation {
  /** How long a vanished resource is remembered once nothing refers to it. */
  private static final Duration AFTERLIFE = Duration.ofDays(7);

  private final ScopeState state;
  private final Snapshot snapshot;
  private final Estate estate;
  private final Ledger ledger;

  private Evaluation(
      ScopeState state,
      Snapshot snapshot,
      List<Silence> silences,
      Thresholds thresholds,
      Instant now) {
    this.state = state;
    this.snapshot = snapshot;
    this.estate = new Estate(state.scope(), snapshot, thresholds, now);
    this.ledger = new Ledger(state.head(), silences, thresholds.remindEvery(), now);
  }

  /** One list of changes per resource that has any; each list must be stored in order. */
  public static List<List<Change>> of(
      ScopeState state,
      Snapshot snapshot,
      List<Silence> silences,
      Thresholds thresholds,
      Instant now) {
    var evaluation = new Evaluation(state, snapshot, silences, thresholds, now);
    return Stream.concat(
            Stream.of(new Reading.Seen(new Watch(state.scope()), true)),
            snapshot.readings().values().stream())
        .map(evaluation::changes)
        .filter(changes -> !changes.isEmpty())
        .toList();
  }

  private List<Change> changes(Reading reading) {
    Resource resource = reading.resource();
    Tracked before = state.resources().get(resource.arn());
    Instant goneAt = null;
    if (reading instanceof Reading.Gone) {
      goneAt = before != null && before.goneAt() != null ? before.goneAt() : estate.now();
    }
    if (before != null && forgettable(before, goneAt)) {
      return List.of(new Change(resource.arn(), before.version(), null, null, List.of()));
    }
    boolean firstSight = before == null && !state.head().baselined().contains(resource.kind());
    var review = new Review(estate, reading, before, firstSight, goneAt);
    if (resource instanceof Governed governed) {
      GovernedRules.apply(review, governed);
    } else if (resource instanceof Plan plan) {
      PlanRules.apply(review, plan);
    } else if (resource instanceof Cluster cluster) {
      ClusterRules.apply(review, cluster);
    } else {
      MonitorRules.blindness(review, snapshot.faults());
    }
    return ledger.settle(review, transition(before, resource, goneAt != null));
  }

  private boolean forgettable(Tracked before, @Nullable Instant goneAt) {
    return goneAt != null
        && estate.now().isAfter(goneAt.plus(AFTERLIFE))
        && before.memory().open().isEmpty()
        && !estate.refersTo(before.resource().arn());
  }

  private @Nullable Transition transition(
      @Nullable Tracked before, Resource resource, boolean gone) {
    String from =
        before == null ? null : before.gone() ? Transition.GONE : before.resource().status();
    String to = gone ? Transition.GONE : resource.status();
    if (before != null && before.resource().equals(resource) && Objects.equals(from, to)) {
      return null;
    }
    // Every value leaves with the resource, so the last transition records its final settings.
    List<Difference> changes =
        Difference.between(
            before == null || before.gone() ? Map.of() : before.resource().facts(),
            gone ? Map.of() : resource.facts());
    if (changes.isEmpty() && Objects.equals(from, to)) {
      return null;
    }
    return new Transition(
        state.scope(),
        resource.kind(),
        resource.arn(),
        resource.name(),
        estate.now(),
        from,
        to,
        changes);
  }
}
