package io.hpmon.poll;

import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Queues the other scopes for the workers, and retires those that are no longer watched. */
public final class Fleet {
  private static final Duration DISCOVERY_LIMIT = Duration.ofSeconds(15);
  private static final Duration DISCOVERY_GAP = Duration.ofMillis(250);

  /** AWS Organizations. */
  public interface Directory {
    /** The active accounts on one page. */
    record Page(List<String> accounts, @Nullable String nextToken) {}

    Page accounts(@Nullable String token, Duration timeout) throws ReadException;
  }

  /** The queue that workers read. It throws if any scope could not be queued. */
  public interface ScopeQueue {
    void send(List<Scope> scopes, Deadline deadline);
  }

  /** {@code failure} is set when DynamoDB or SQS failed. */
  public record Dispatch(int queued, List<ReadFault> faults, @Nullable RuntimeException failure) {}

  private final Roster roster;
  private final Store store;
  private final Directory directory;
  private final ScopeQueue queue;
  private boolean tidied;

  public Fleet(Roster roster, Store store, Directory directory, ScopeQueue queue) {
    this.roster = roster;
    this.store = store;
    this.directory = directory;
    this.queue = queue;
  }

  /** Never throws, since the stack's own scope must be polled whatever happens here. */
  public Dispatch dispatch(Deadline deadline) {
    var accounts = new HashSet<String>();
    List<ReadFault> faults =
        roster.organization() ? discover(accounts, deadline.within(DISCOVERY_LIMIT)) : List.of();
    try {
      // Only discovery changes the roster while a process lives.
      List<Scope> known =
          tidied && !roster.organization() ? List.of() : store.watched(roster.home());
      if (!faults.isEmpty()) {
        known.forEach(scope -> accounts.add(scope.account()));
      }
      var scopes = new ArrayList<>(roster.others(accounts));
      // If the workers fall behind, it must not always be the same scopes that wait.
      Collections.shuffle(scopes, new Random(deadline.time().now().getEpochSecond()));
      if (!scopes.isEmpty()) {
        queue.send(scopes, deadline);
      }
      retire(known, new HashSet<>(scopes), deadline);
      return new Dispatch(scopes.size(), faults, null);
    } catch (RuntimeException e) {
      return new Dispatch(0, faults, e);
    }
  }

  private void retire(List<Scope> known, Set<Scope> watched, Deadline deadline) {
    for (Scope scope : known) {
      if (!watched.contains(scope) && !scope.equals(roster.home())) {
        if (deadline.passed()) {
          return;
        }
        store.retire(scope);
      }
    }
    tidied = true;
  }

  private List<ReadFault> discover(Set<String> accounts, Deadline deadline) {
    var caller = new Caller("ListAccounts", DISCOVERY_GAP, deadline);
    try {
      String token = null;
      do {
        String current = token;
        Directory.Page page = caller.call(timeout -> directory.accounts(current, timeout));
        accounts.addAll(page.accounts());
        token = page.nextToken();
      } while (token != null);
      return List.of();
    } catch (ReadException e) {
      return List.of(e.fault());
    }
  }
}
