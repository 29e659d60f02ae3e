package io.hpmon.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scope's own item.
 *
 * @param revision rises with every change to the scope's state; 0 before the first
 * @param baselined the kinds that have been read completely once, and are past first sight
 * @param retired taken out of the configuration
 */
public record ScopeHead(
    Scope scope, long revision, @Nullable Instant polledAt, Set<Kind> baselined, boolean retired) {

  public static ScopeHead unpolled(Scope scope) {
    return new ScopeHead(scope, 0, null, Set.of(), false);
  }

  /** Three polls at the slowest schedule. */
  public boolean overdue(Instant now) {
    return polledAt == null || polledAt.isBefore(now.minus(Duration.ofMinutes(15)));
  }
}
