package io.hpmon.poll;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.delivery.Routing;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.poll.fleet.ScopeBatch;
import io.hpmon.poll.fleet.ScopeRetirement;
import io.hpmon.poll.read.PacedCalls;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queues the other scopes for the workers, and retires those that are no longer watched. */
public final class Fleet {
  private static final Duration DISCOVERY_LIMIT = Duration.ofSeconds(15);
  private static final Duration DISCOVERY_GAP = Duration.ofMillis(250);

  /** By then, no function of an earlier configuration is still running. */
  private static final Duration SETTLED_AFTER = Duration.ofMinutes(5);

  /** A scope rests only after a day, so this is often enough to see it coming. */
  private static final Duration LOOK_EVERY = Duration.ofHours(1);

  /** Empty scopes cost little but waiting, so a worker takes several of one Region at once. */
  private static final int RESTING_AT_ONCE = 40;

  /** AWS Organizations. */
  public interface Directory {
    /** The active accounts on one page. */
    record Page(List<String> accounts, @Nullable String nextToken, Map<String, String> names) {
      public Page(List<String> accounts, @Nullable String nextToken) {
        this(accounts, nextToken, Map.of());
      }
    }

    Page accounts(@Nullable String token, Duration timeout) throws ReadException;
  }

  /** The queue that workers read. It throws if any scope could not be queued. */
  public interface ScopeQueue {
    void send(List<Scope> scopes, Deadline deadline);

    @Internal
    default void sendBatches(List<ScopeBatch> batches, Deadline deadline) {
      send(batches.stream().flatMap(batch -> batch.scopes().stream()).toList(), deadline);
    }
  }

  /** {@code failure} is set when DynamoDB or SQS failed. */
  public record Dispatch(int queued, List<ReadFault> faults, @Nullable RuntimeException failure) {}

  private final Roster roster;
  private final Store store;
  private final Directory directory;
  private final ScopeQueue queue;
  private final ScopeRetirement retirement;
  private final EmptyScopeSchedule emptyScopes;
  private final Map<String, String> accountNames;

  /** As last read, to tell when one may come to rest. */
  private List<ScopeHead> lastHeads = List.of();

  private Instant lookedAt = Instant.EPOCH;

  /** When this process first found the stored scopes to match the roster, and when it last did. */
  private @Nullable Duration firstTidy;

  private Duration lastTidy = Duration.ZERO;

  /**
   * @deprecated The alerts that end when a scope is retired skip triage, chat and the routes. Empty
   *     scopes are polled as often as any other.
   */
  @Deprecated
  public Fleet(Roster roster, Store store, Directory directory, ScopeQueue queue) {
    this(
        roster,
        directory,
        queue,
        new ScopeRetirement(
            StoreAdapter.of(store), new Routing(false, false), ZoneOffset.UTC, false),
        EmptyScopeSchedule.NONE,
        new HashMap<>());
  }

  /** Discovery fills {@code accountNames}, by id. */
  @Internal
  public Fleet(
      Roster roster,
      Directory directory,
      ScopeQueue queue,
      ScopeRetirement retirement,
      EmptyScopeSchedule emptyScopes,
      Map<String, String> accountNames) {
    this.emptyScopes = emptyScopes;
    this.accountNames = accountNames;
    this.roster = roster;
    this.store = retirement.store();
    this.directory = directory;
    this.queue = queue;
    this.retirement = retirement;
  }

  /** Never throws, since the stack's own scope must be polled whatever happens here. */
  public Dispatch dispatch(Deadline deadline) {
    var accounts = new HashSet<String>();
    List<ReadFault> faults =
        roster.organization() ? discover(accounts, deadline.within(DISCOVERY_LIMIT)) : List.of();
    var failures = new ArrayList<RuntimeException>();
    Optional<List<ScopeHead>> stored =
        tidyDue(deadline.time()) || mayRest(deadline.time().now())
            ? attempt("listing the stored scopes", failures, store::scopes)
            : Optional.empty();
    List<ScopeHead> heads = stored.orElse(List.of());
    boolean tidy = stored.isPresent();
    if (tidy) {
      lastHeads = heads;
      lookedAt = deadline.time().now();
    }
    List<Scope> known =
        heads.stream().filter(head -> !head.retired()).map(ScopeHead::scope).toList();
    if (!faults.isEmpty()) {
      known.forEach(scope -> accounts.add(scope.account()));
    }
    var scopes = new LinkedHashSet<>(roster.others(accounts));
    if (roster.partial()) {
      scopes.addAll(known);
      scopes.remove(roster.home());
    }
    for (ScopeHead head : heads) {
      if (head.retired() && scopes.contains(head.scope())) {
        tidy &=
            !deadline.passed()
                && attempt(
                        "restoring " + head.scope().id(),
                        failures,
                        () -> retirement.restore(head, deadline))
                    .orElse(false);
      }
    }
    int queued =
        scopes.isEmpty()
            ? 0
            : attempt("queueing scopes", failures, () -> send(scopes, heads, deadline)).orElse(0);
    for (ScopeHead head : heads) {
      Scope scope = head.scope();
      if ((!head.retired() || head.retiring())
          && !scopes.contains(scope)
          && !scope.equals(roster.home())) {
        tidy &=
            !deadline.passed()
                && attempt(
                        "retiring " + scope.id(),
                        failures,
                        () -> retirement.retire(scope, deadline))
                    .orElse(false);
      }
    }
    if (tidy) {
      lastTidy = deadline.time().elapsed();
      firstTidy = requireNonNullElse(firstTidy, lastTidy);
    }
    return new Dispatch(queued, faults, failures.isEmpty() ? null : failures.get(0));
  }

  /**
   * Only discovery changes the roster while a process lives. Otherwise it looks twice, since a
   * worker of the last configuration may store the first poll of a scope after the first look.
   */
  private boolean tidyDue(Time time) {
    if (firstTidy == null || roster.organization() || roster.partial()) {
      return true;
    }
    Duration settled = firstTidy.plus(SETTLED_AFTER);
    return lastTidy.compareTo(settled) < 0 && time.elapsed().compareTo(settled) >= 0;
  }

  /** A fleet with nothing empty costs a poll no read of its heads. */
  private boolean mayRest(Instant now) {
    return !emptyScopes.interval().isZero()
        && (!now.isBefore(lookedAt.plus(LOOK_EVERY))
            || lastHeads.stream().anyMatch(head -> emptyScopes.mayBeSlowed(head, now)));
  }

  private int send(Set<Scope> scopes, List<ScopeHead> heads, Deadline deadline) {
    Instant now = deadline.time().now();
    var awake = new LinkedHashSet<>(scopes);
    List<String> regions = scopes.stream().map(Scope::region).distinct().sorted().toList();
    var dueByRegion = new TreeMap<String, List<Scope>>();
    for (ScopeHead head : heads) {
      if (emptyScopes.isSlowed(head)
          && awake.remove(head.scope())
          && emptyScopes.due(head, regions, now)) {
        dueByRegion
            .computeIfAbsent(head.scope().region(), unused -> new ArrayList<>())
            .add(head.scope());
      }
    }
    var batches =
        new ArrayList<>(
            awake.stream().map(scope -> new ScopeBatch(List.of(scope), accountNames)).toList());
    // If the workers fall behind, it must not always be the same scopes that wait.
    Collections.shuffle(batches, new Random(now.getEpochSecond()));
    dueByRegion
        .values()
        .forEach(
            due ->
                Batches.of(due, RESTING_AT_ONCE)
                    .forEach(batch -> batches.add(new ScopeBatch(batch, accountNames))));
    queue.sendBatches(batches, deadline);
    return batches.stream().mapToInt(batch -> batch.scopes().size()).sum();
  }

  /** Empty if the step threw, which then keeps no other step from being taken. */
  private static <T> Optional<T> attempt(
      String doing, List<RuntimeException> failures, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (RuntimeException e) {
      ErrorLog.log(doing, e);
      failures.add(e);
      return Optional.empty();
    }
  }

  private List<ReadFault> discover(Set<String> accounts, Deadline deadline) {
    var calls = new PacedCalls("ListAccounts", DISCOVERY_GAP, deadline);
    String token = null;
    do {
      String current = token;
      PacedCalls.Answer<Directory.Page> answer =
          calls.call(timeout -> directory.accounts(current, timeout));
      Directory.Page page = answer.reply();
      if (page == null) {
        return List.of(requireNonNull(answer.failure()).fault());
      }
      accounts.addAll(page.accounts());
      accountNames.putAll(page.names());
      token = page.nextToken();
    } while (token != null);
    return List.of();
  }
}
