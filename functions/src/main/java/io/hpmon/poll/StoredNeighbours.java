package io.hpmon.poll;

import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.rules.engine.Neighbours;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads a scope's neighbours when they are first asked for. What fails or takes too long is left
 * out.
 */
final class StoredNeighbours implements Neighbours {
  private static final Duration LIMIT = Duration.ofSeconds(5);
  private static final int AT_ONCE = 16;

  private final Store store;
  private final Scope scope;
  private final Tasks tasks;
  private final Deadline deadline;
  private @Nullable List<ScopeState> states;

  StoredNeighbours(Store store, Scope scope, Tasks tasks, Deadline deadline) {
    this.store = store;
    this.scope = scope;
    this.tasks = tasks;
    this.deadline = deadline;
  }

  @Override
  public boolean any() {
    return true;
  }

  @Override
  public List<ScopeState> states() {
    if (states == null) {
      Deadline limit = deadline.within(LIMIT);
      List<Scope> others =
          attempt(() -> store.watched(scope)).orElse(List.of()).stream()
              .filter(other -> other.region().equals(scope.region()) && !other.equals(scope))
              .toList();
      states =
          tasks
              .map(
                  others,
                  AT_ONCE,
                  other ->
                      limit.passed()
                          ? Optional.<ScopeState>empty()
                          : attempt(() -> store.load(other)))
              .stream()
              .flatMap(Optional::stream)
              .toList();
    }
    return states;
  }

  private <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (RuntimeException e) {
      Caught.log("reading the neighbours of " + scope.id(), e);
      return Optional.empty();
    }
  }
}
