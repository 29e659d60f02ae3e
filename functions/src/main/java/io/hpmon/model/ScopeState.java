package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The stored current state of a scope. {@code resources} is by ARN. */
public record ScopeState(ScopeHead head, Map<String, Tracked> resources) {
  public Scope scope() {
    return head.scope();
  }

  /** The resources of one class that still exist, sorted by name. */
  public <R extends Resource> List<R> live(Class<R> type) {
    return resources.values().stream()
        .filter(tracked -> !tracked.gone() && type.isInstance(tracked.resource()))
        .map(tracked -> type.cast(tracked.resource()))
        .sorted(Comparator.comparing(Resource::name).thenComparing(Resource::arn))
        .toList();
  }

  /** The most severe first, then the oldest. */
  public List<OpenCondition> openConditions() {
    return resources.values().stream()
        .flatMap(tracked -> tracked.memory().open().values().stream())
        .sorted(
            Comparator.comparing((OpenCondition open) -> open.finding().severity())
                .reversed()
                .thenComparing(OpenCondition::since)
                .thenComparing(open -> open.finding().key()))
        .toList();
  }

  /** When the rules last ran. If the head was lost, the latest time that the resources record. */
  @Internal
  public Optional<Instant> lastEvaluatedAt() {
    Stream<Instant> recorded =
        resources.values().stream().flatMap(tracked -> tracked.memory().times());
    return Optional.ofNullable(head.polledAt()).or(() -> recorded.max(Comparator.naturalOrder()));
  }

  @Internal
  public boolean isOpen(String key) {
    return resources.values().stream()
        .anyMatch(tracked -> tracked.memory().open().containsKey(key));
  }

  /** The teams that have a quota. */
  @Internal
  public List<String> teams() {
    return live(Governed.class).stream()
        .flatMap(governed -> Stream.ofNullable(governed.quota()))
        .flatMap(quota -> Stream.ofNullable(quota.team()))
        .distinct()
        .toList();
  }
}
