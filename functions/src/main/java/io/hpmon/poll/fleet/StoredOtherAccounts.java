package io.hpmon.poll.fleet;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.News;
import io.hpmon.review.OtherAccounts;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads the stored state of the other accounts in the Region, when a rule first asks for it. An
 * account whose load fails or starts too late is left out.
 */
@Internal
public final class StoredOtherAccounts implements OtherAccounts {
  private static final Duration LIMIT = Duration.ofSeconds(5);
  private static final int AT_ONCE = 16;

  /** The functions' timeout. By then, a poll that made a claim has stored its alert or failed. */
  private static final Duration COMMITTED_WITHIN = Duration.ofSeconds(100);

  private final MonitorStore store;
  private final Scope scope;
  private final Tasks tasks;
  private final Deadline deadline;
  private final boolean mayClaim;
  private @Nullable List<ScopeState> states;

  public StoredOtherAccounts(
      MonitorStore store, Scope scope, Tasks tasks, Deadline deadline, boolean mayClaim) {
    this.mayClaim = mayClaim;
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
      Function<Scope, Optional<ScopeState>> load =
          other -> limit.passed() ? Optional.empty() : attempt(() -> store.load(other));
      states = tasks.map(others, AT_ONCE, load).stream().flatMap(Optional::stream).toList();
    }
    return states;
  }

  /** If the claim cannot be read, this account notifies: twice is better than never. */
  @Override
  public Optional<NotificationClaim> claim(String sharedAs, News news, Audience audience) {
    return attempt(() -> readClaim(sharedAs, news, audience));
  }

  /** Another scope's valid claim, or else a new claim for this scope if it may make one. */
  private @Nullable NotificationClaim readClaim(String sharedAs, News news, Audience audience) {
    NotificationClaim stored = store.notificationClaim(sharedAs);
    NotifyingScope holder = stored.holder();
    if (holder != null && !holder.scope().equals(scope) && stillNotifies(holder, news)) {
      return stored;
    }
    var notifier = new NotifyingScope(scope, deadline.time().now(), audience);
    return mayClaim ? stored.takenBy(notifier) : null;
  }

  private boolean stillNotifies(NotifyingScope holder, News news) {
    AlertIdentity identity = news.identity();
    Instant now = deadline.time().now();
    if (now.isBefore(holder.at().plus(COMMITTED_WITHIN))) {
      return true;
    }
    // Earlier releases stored the claim before the alert, so the alert may be missing.
    if (news instanceof News.Notice) {
      Instant since = holder.at().minus(COMMITTED_WITHIN);
      return store.history(holder.scope(), since, now).alerts().stream()
          .anyMatch(alert -> alert.attention().told() && same(alert.finding(), identity));
    }
    ScopeState state = store.load(holder.scope());
    return !state.head().overdue(now)
        && state.openConditions().stream()
            .anyMatch(open -> open.heard() && !open.silenced() && same(open.finding(), identity));
  }

  private static boolean same(Finding finding, AlertIdentity identity) {
    return finding.type() == identity.type() && finding.subject().equals(identity.subject());
  }

  private <T> Optional<T> attempt(Supplier<@Nullable T> read) {
    try {
      return Optional.ofNullable(read.get());
    } catch (RuntimeException e) {
      ErrorLog.log("reading the neighbours of " + scope.id(), e);
      return Optional.empty();
    }
  }
}
