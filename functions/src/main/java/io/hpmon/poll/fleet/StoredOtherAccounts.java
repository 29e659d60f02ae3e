package io.hpmon.poll.fleet;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.read.PollWindow;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.News;
import io.hpmon.review.OtherAccounts;
import io.hpmon.review.Review;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what other accounts have stored about a plan, when a rule first asks for it. The number of
 * reads does not depend on how many accounts are watched.
 */
@Internal
public final class StoredOtherAccounts implements OtherAccounts {
  /** The functions' timeout. By then, a poll that made a claim has stored its alert or failed. */
  private static final Duration COMMITTED_WITHIN = Duration.ofSeconds(100);

  // With any PollMinutes, each of these leaves time to take over within 10 minutes.
  private static final Duration UNPOLLED_FOR = Duration.ofMinutes(6);
  private static final Duration UNREAD_FOR = Duration.ofSeconds(210);
  private static final Duration GONE_FOR = Duration.ofSeconds(90);

  /** The polls that one schedule starts are no further apart than this. */
  private static final Duration ONE_ROUND = Duration.ofMinutes(2);

  /** No read begins with less time left than this, so that the poll's alerts are still stored. */
  private static final Duration TIME_TO_COMMIT = Duration.ofSeconds(10);

  private record Key(Scope scope, String arn) {}

  private final MonitorStore store;
  private final ScopeState own;
  private final Scope scope;
  private final PollWindow window;
  private final Deadline deadline;
  private final boolean mayClaim;
  private final Map<String, Optional<List<PlanShare>>> shares = new HashMap<>();
  private final Map<Key, Optional<ScopeState>> states = new HashMap<>();

  public StoredOtherAccounts(
      MonitorStore store, ScopeState own, PollWindow window, Deadline deadline, boolean mayClaim) {
    this.store = store;
    this.own = own;
    this.scope = own.scope();
    this.window = window;
    this.deadline = deadline;
    this.mayClaim = mayClaim;
  }

  @Override
  public boolean any() {
    return true;
  }

  @Override
  public List<PlanShare> shares(String arn) {
    return allShares(arn).orElse(List.of()).stream()
        .filter(share -> !share.scope().equals(scope))
        .toList();
  }

  @Override
  public Optional<List<ScopeState>> statesOfShortAccounts(String arn) {
    List<Optional<ScopeState>> read =
        shares(arn).stream()
            .filter(share -> share.shortLately() != null)
            .map(share -> state(share.scope(), arn))
            .toList();
    return allShares(arn).isPresent() && read.stream().allMatch(Optional::isPresent)
        ? Optional.of(read.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  @Override
  public boolean sharesAreComplete(String arn) {
    return PlanSharePublisher.published(own).containsKey(arn) && allShares(arn).isPresent();
  }

  @Override
  public boolean sees(PlanShare share) {
    return share.times() != null
        && state(share.scope(), share.arn()).filter(state -> isPolled(state.head())).isPresent();
  }

  @Override
  public boolean anotherWouldTell(Review review, AlertIdentity identity, Predicate<Scope> among) {
    return shares(review.resource().arn()).stream()
        .filter(share -> among.test(share.scope()))
        .anyMatch(
            share ->
                sees(share)
                    && state(share.scope(), share.arn())
                        .flatMap(state -> open(state, identity))
                        .filter(OpenCondition::silenced)
                        .isEmpty());
  }

  @Override
  public boolean mayClaim() {
    return mayClaim;
  }

  /** A failed read shows nothing about the other account, so it is no reason to take over. */
  @Override
  public boolean stillJudges(Scope other, Review review, AlertIdentity identity) {
    return state(other, review.resource().arn())
        .map(state -> judges(state, review, identity))
        .orElse(true);
  }

  @Override
  public Optional<NotificationClaim> claim(
      Review review, News news, String sharedAs, Audience audience) {
    return attempt(
        () -> {
          NotificationClaim stored = store.notificationClaim(sharedAs);
          NotifyingScope holder = stored.holder();
          if (holder != null
              && !holder.scope().equals(scope)
              && stillNotifies(holder, review, news)) {
            return stored;
          }
          return mayClaim
              ? stored.takenBy(new NotifyingScope(scope, deadline.time().now(), audience))
              : new NotificationClaim(sharedAs, null, stored.version());
        });
  }

  private boolean stillNotifies(NotifyingScope holder, Review review, News news) {
    AlertIdentity identity = news.identity();
    Instant now = deadline.time().now();
    if (now.isBefore(holder.at().plus(COMMITTED_WITHIN))) {
      return true;
    }
    if (news instanceof News.Notice notice) {
      Duration recurs = notice.fact().recursAfter();
      // Earlier releases stored the claim before the alert, so the alert may be missing.
      return (recurs == null || now.isBefore(holder.at().plus(recurs)))
          && store
              .history(holder.scope(), holder.at().minus(COMMITTED_WITHIN), now)
              .alerts()
              .stream()
              .anyMatch(alert -> alert.attention().told() && same(alert.finding(), identity));
    }
    // Read anew, since the holder may have stored its alert after an earlier read in this poll.
    ScopeState state = store.load(holder.scope(), review.resource().arn());
    return judges(state, review, identity)
        && open(state, identity)
            .filter(open -> open.heard() && !(open.silenced() && news instanceof News.Fires))
            .isPresent();
  }

  private boolean judges(ScopeState other, Review review, AlertIdentity identity) {
    Tracked plan = other.resources().get(review.resource().arn());
    Optional<OpenCondition> open = open(other, identity);
    if (plan == null
        || !isPolled(other.head())
        || open.filter(one -> one.telling().hold() == HoldReason.TOLD_ELSEWHERE).isPresent()) {
      return false;
    }
    // After an outage, the account that recovers first must not take over.
    Tracked here = review.before();
    if (!review.seen() || (here != null && here.unreadSince() != null)) {
      return !plan.gone() || open.isPresent();
    }
    return !hasLasted(plan.goneAt(), GONE_FOR) && !hasLasted(plan.unreadSince(), UNREAD_FOR);
  }

  /**
   * Whether the other scope is still being polled. It counts as stopped only if it has missed a
   * round that this scope was polled in, since otherwise the whole monitor was down.
   */
  private boolean isPolled(ScopeHead head) {
    return !head.retired()
        && !(head.lateBy(UNPOLLED_FOR, window.now())
            && head.lateBy(ONE_ROUND, window.lastPollOrNow()));
  }

  private boolean hasLasted(@Nullable Instant since, Duration length) {
    return since != null && !window.now().isBefore(since.plus(length));
  }

  private Optional<List<PlanShare>> allShares(String arn) {
    return shares.computeIfAbsent(arn, unused -> attempt(() -> store.shares(arn)));
  }

  private Optional<ScopeState> state(Scope other, String arn) {
    return states.computeIfAbsent(
        new Key(other, arn), unused -> attempt(() -> store.load(other, arn)));
  }

  private static Optional<OpenCondition> open(ScopeState state, AlertIdentity identity) {
    return state.openConditions().stream()
        .filter(open -> same(open.finding(), identity))
        .findFirst();
  }

  private static boolean same(Finding finding, AlertIdentity identity) {
    return finding.type() == identity.type() && finding.subject().equals(identity.subject());
  }

  private <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return deadline.left().compareTo(TIME_TO_COMMIT) < 0
          ? Optional.empty()
          : Optional.of(read.get());
    } catch (RuntimeException e) {
      ErrorLog.log("reading what other accounts share with " + scope.id(), e);
      return Optional.empty();
    }
  }
}
