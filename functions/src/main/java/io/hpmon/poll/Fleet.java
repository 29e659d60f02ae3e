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

  /** After this long, no function with an earlier configuration is still running. */
  private static final Duration SETTLED_AFTER = Duration.ofMinutes(5);

  /** A scope is slowed down only after an empty day, so an hourly read notices it in time. */
  private static final Duration READ_HEADS_EVERY = Duration.ofHours(1);

  /** Polling an empty scope is mostly waiting, so a worker takes several of one Region at once. */
  private static final int EMPTY_SCOPES_AT_ONCE = 40;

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
  private final Directory directory;
  private final ScopeQueue queue;
  private final ScopeRetirement retirement;
  private final EmptyScopeSchedule emptyScopes;
  private final Map<String, String> accountNames;

  /** The heads as last read, which show when an empty scope may be slowed down. */
  private List<ScopeHead> lastHeads = List.of();

  private Instant headsReadAt = Instant.EPOCH;

  /** When this process first and last found that the stored scopes match the roster. */
  private @Nullable Duration firstInSync;

  private Duration lastInSync = Duration.ZERO;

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
        syncDue(deadline.time()) || anyMayBeSlowed(deadline.time().now())
            ? attempt(
                "listing the stored accounts and Regions", failures, retirement.store()::scopes)
            : Optional.empty();
    List<ScopeHead> heads = stored.orElse(List.of());
    boolean inSync = stored.isPresent();
    if (inSync) {
      lastHeads = heads;
      headsReadAt = deadline.time().now();
    }
    List<Scope> storedScopes =
        heads.stream().filter(head -> !head.retired()).map(ScopeHead::scope).toList();
    if (!faults.isEmpty()) {
      storedScopes.forEach(scope -> accounts.add(scope.account()));
    }
    var scopes = new LinkedHashSet<>(roster.others(accounts));
    if (roster.partial()) {
      scopes.addAll(storedScopes);
      scopes.remove(roster.home());
    }
    for (ScopeHead head : heads) {
      if (head.retired() && scopes.contains(head.scope())) {
        String doing = "starting again to watch " + head.scope().id();
        inSync &= succeeds(doing, failures, deadline, () -> retirement.restore(head, deadline));
      }
    }
    int queued =
        scopes.isEmpty()
            ? 0
            : attempt(
                    "queueing accounts and Regions for the workers",
                    failures,
                    () -> send(scopes, heads, deadline))
                .orElse(0);
    for (ScopeHead head : heads) {
      Scope scope = head.scope();
      if ((!head.retired() || head.retiring())
          && !scopes.contains(scope)
          && !scope.equals(roster.home())) {
        String doing = "ending the monitoring of " + scope.id();
        inSync &= succeeds(doing, failures, deadline, () -> retirement.retire(scope, deadline));
      }
    }
    if (inSync) {
      lastInSync = deadline.time().elapsed();
      firstInSync = requireNonNullElse(firstInSync, lastInSync);
    }
    return new Dispatch(queued, faults, failures.isEmpty() ? null : failures.get(0));
  }

  /**
   * Whether to compare the stored scopes with the roster. A fixed roster is compared only twice.
   * The second time finds a scope that a worker with the old configuration stored after the first.
   */
  private boolean syncDue(Time time) {
    if (firstInSync == null || roster.organization() || roster.partial()) {
      return true;
    }
    Duration settled = firstInSync.plus(SETTLED_AFTER);
    return lastInSync.compareTo(settled) < 0 && time.elapsed().compareTo(settled) >= 0;
  }

  /** False while no scope is empty, which saves most polls a read of the heads. */
  private boolean anyMayBeSlowed(Instant now) {
    return !emptyScopes.interval().isZero()
        && (!now.isBefore(headsReadAt.plus(READ_HEADS_EVERY))
            || lastHeads.stream().anyMatch(head -> emptyScopes.mayBeSlowed(head, now)));
  }

  private int send(Set<Scope> scopes, List<ScopeHead> heads, Deadline deadline) {
    Instant now = deadline.time().now();
    var everyPoll = new LinkedHashSet<>(scopes);
    List<String> regions = scopes.stream().map(Scope::region).distinct().sorted().toList();
    var dueByRegion = new TreeMap<String, List<Scope>>();
    for (ScopeHead head : heads) {
      Scope scope = head.scope();
      if (emptyScopes.isSlowed(head)
          && everyPoll.remove(scope)
          && emptyScopes.due(head, regions, now)) {
        dueByRegion.computeIfAbsent(scope.region(), unused -> new ArrayList<>()).add(scope);
      }
    }
    var groups = new ArrayList<>(everyPoll.stream().map(List::of).toList());
    // If the workers fall behind, it must not always be the same scopes that wait.
    Collections.shuffle(groups, new Random(now.getEpochSecond()));
    dueByRegion.values().forEach(due -> groups.addAll(Batches.of(due, EMPTY_SCOPES_AT_ONCE)));
    queue.sendBatches(
        groups.stream().map(group -> new ScopeBatch(group, accountNames)).toList(), deadline);
    return groups.stream().mapToInt(List::size).sum();
  }

  private static boolean succeeds(
      String doing, List<RuntimeException> failures, Deadline deadline, Supplier<Boolean> step) {
    return !deadline.passed() && attempt(doing, failures, step).orElse(false);
  }

  /** Empty if the step threw. The failure is collected, so that the other steps still run. */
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
      var answer = calls.call(timeout -> directory.accounts(current, timeout));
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
