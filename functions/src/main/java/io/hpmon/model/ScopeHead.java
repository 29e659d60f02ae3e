package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A scope's own item.
 *
 * @param revision rises with every change to the scope's state; 0 before the first
 * @param baselined the kinds that have been read completely once, and are past first sight
 * @param retired taken out of the configuration
 * @param retiring retired, with conditions still to be resolved
 * @param revisedAt when this revision was written, if that is known
 */
public record ScopeHead(
    Scope scope,
    long revision,
    @Nullable Instant polledAt,
    Set<Kind> baselined,
    boolean retired,
    boolean retiring,
    @Nullable Instant revisedAt) {
  public ScopeHead(
      Scope scope,
      long revision,
      @Nullable Instant polledAt,
      Set<Kind> baselined,
      boolean retired) {
    this(scope, revision, polledAt, baselined, retired, false, null);
  }

  public static ScopeHead unpolled(Scope scope) {
    return new ScopeHead(scope, 0, null, Set.of(), false);
  }

  /** Three polls at the slowest schedule. */
  public boolean overdue(Instant now) {
    return polledAt == null || polledAt.isBefore(now.minus(Duration.ofMinutes(15)));
  }

  /** The next revision, which every run that loaded this one loses to. */
  @Internal
  public ScopeHead revised(Instant now) {
    return new ScopeHead(scope, revision + 1, polledAt, baselined, retired, retiring, now);
  }

  @Internal
  public ScopeHead polled(Instant now) {
    return new ScopeHead(scope, revision, now, baselined, false, false, revisedAt);
  }

  /** With these kinds too past first sight. */
  @Internal
  public ScopeHead baselining(Set<Kind> kinds) {
    var all = new TreeSet<>(baselined);
    all.addAll(kinds);
    return new ScopeHead(scope, revision, polledAt, all, retired, retiring, revisedAt);
  }

  /** The next revision, with every kind at first sight again. */
  @Internal
  public ScopeHead unbaselined() {
    return new ScopeHead(scope, revision + 1, polledAt, Set.of(), retired, retiring, revisedAt);
  }

  @Internal
  public ScopeHead beingRetired() {
    return new ScopeHead(scope, revision, polledAt, baselined, true, true, revisedAt);
  }

  @Internal
  public ScopeHead withRetired(boolean other) {
    return new ScopeHead(scope, revision, polledAt, baselined, other, false, revisedAt);
  }
}
