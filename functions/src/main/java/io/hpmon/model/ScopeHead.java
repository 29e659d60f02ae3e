package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The stored item that describes a scope as a whole.
 *
 * @param revision rises with every change to the scope's state; 0 before the first
 * @param baselined the kinds that were read completely at least once, so later finds are new
 * @param retired the scope was removed from the configuration
 * @param retiring the scope is retired, and still has conditions to resolve
 * @param revisedAt when this revision was written, if that is known
 * @param accountName the account's name in AWS Organizations
 * @param emptySince since when the listings have shown no live resource
 * @param rest the time between polls while the scope is empty; zero if it is polled as usual
 */
public record ScopeHead(
    Scope scope,
    long revision,
    @Nullable Instant polledAt,
    Set<Kind> baselined,
    boolean retired,
    boolean retiring,
    @Nullable Instant revisedAt,
    @Nullable String accountName,
    @Nullable Instant emptySince,
    Duration rest) {
  public ScopeHead(
      Scope scope,
      long revision,
      @Nullable Instant polledAt,
      Set<Kind> baselined,
      boolean retired) {
    this(scope, revision, polledAt, baselined, retired, false, null, null, null, Duration.ZERO);
  }

  public static ScopeHead unpolled(Scope scope) {
    return new ScopeHead(scope, 0, null, Set.of(), false);
  }

  /** Whether three polls at the slowest schedule were missed, after allowing for {@link #rest}. */
  public boolean overdue(Instant now) {
    return lateBy(Duration.ofMinutes(15), now);
  }

  @Internal
  public boolean lateBy(Duration allowance, Instant now) {
    return polledAt == null || polledAt.plus(rest).plus(allowance).isBefore(now);
  }

  /** A warning that names the overdue scopes, if there are any. */
  @Internal
  public static Optional<String> overdueAmong(List<ScopeState> states, Instant now) {
    List<String> overdue =
        states.stream()
            .filter(state -> state.head().overdue(now))
            .map(state -> state.scope().id())
            .toList();
    return overdue.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Not polled recently, so this information may be out of date: "
                + Words.list(overdue)
                + ".");
  }

  /** Once the next revision is stored, other polls that loaded this one cannot commit. */
  @Internal
  public ScopeHead revised(Instant now) {
    return with(revision + 1, polledAt, baselined, retired, retiring, now);
  }

  @Internal
  public ScopeHead polled(Instant now) {
    return with(revision, now, baselined, false, false, revisedAt);
  }

  @Internal
  public ScopeHead withBaselined(Set<Kind> kinds) {
    var all = new TreeSet<>(baselined);
    all.addAll(kinds);
    return with(revision, polledAt, all, retired, retiring, revisedAt);
  }

  /** The next revision, in which every kind is treated as if it had never been read. */
  @Internal
  public ScopeHead unbaselined() {
    return with(revision + 1, polledAt, Set.of(), retired, retiring, revisedAt);
  }

  @Internal
  public ScopeHead beingRetired() {
    return with(revision, polledAt, baselined, true, true, revisedAt);
  }

  @Internal
  public ScopeHead withRetired(boolean other) {
    return with(revision, polledAt, baselined, other, false, revisedAt);
  }

  @Internal
  public ScopeHead withAccountName(@Nullable String name) {
    return new ScopeHead(
        scope, revision, polledAt, baselined, retired, retiring, revisedAt, name, emptySince, rest);
  }

  @Internal
  public ScopeHead withEmptySince(@Nullable Instant since, Duration between) {
    return new ScopeHead(
        scope,
        revision,
        polledAt,
        baselined,
        retired,
        retiring,
        revisedAt,
        accountName,
        since,
        between);
  }

  private ScopeHead with(
      long revision,
      @Nullable Instant polledAt,
      Set<Kind> baselined,
      boolean retired,
      boolean retiring,
      @Nullable Instant revisedAt) {
    return new ScopeHead(
        scope,
        revision,
        polledAt,
        baselined,
        retired,
        retiring,
        revisedAt,
        accountName,
        emptySince,
        rest);
  }
}
