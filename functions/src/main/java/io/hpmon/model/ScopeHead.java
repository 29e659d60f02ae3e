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
 * A scope's own item.
 *
 * @param revision rises with every change to the scope's state; 0 before the first
 * @param baselined the kinds that have been read completely once, and are past first sight
 * @param retired taken out of the configuration
 * @param retiring retired, with conditions still to be resolved
 * @param revisedAt when this revision was written, if that is known
 * @param accountName as the organization has it
 * @param emptySince from when its listings have shown nothing live
 * @param rest the time between its polls while it is empty; zero if it is polled like any other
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

  /** Three polls at the slowest schedule, after any rest. */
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
            "Not polled lately, so what follows may be out of date: " + Words.list(overdue) + ".");
  }

  /** The next revision, which every run that loaded this one loses to. */
  @Internal
  public ScopeHead revised(Instant now) {
    return with(revision + 1, polledAt, baselined, retired, retiring, now);
  }

  @Internal
  public ScopeHead polled(Instant now) {
    return with(revision, now, baselined, false, false, revisedAt);
  }

  /** With these kinds too past first sight. */
  @Internal
  public ScopeHead withBaselined(Set<Kind> kinds) {
    var all = new TreeSet<>(baselined);
    all.addAll(kinds);
    return with(revision, polledAt, all, retired, retiring, revisedAt);
  }

  /** The next revision, with every kind at first sight again. */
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
