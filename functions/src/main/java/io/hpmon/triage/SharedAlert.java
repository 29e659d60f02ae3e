package io.hpmon.triage;

import io.hpmon.model.Audience;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.review.Audiences;
import io.hpmon.review.Fact;
import io.hpmon.review.News;
import io.hpmon.review.Review;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether another account has already told people of news about a shared plan. This takes
 * table reads, so it is asked only for news that this scope is about to tell. A scope that has
 * silenced the alert therefore never claims it, and another account still tells.
 */
final class SharedAlert {
  enum Told {
    NOBODY,
    /** The other account missed a cluster or team that this account knows of. */
    SOME,
    EVERYONE
  }

  private final Review review;
  private final News news;
  private @Nullable NotificationClaim ownClaim;

  SharedAlert(Review review, News news) {
    this.review = review;
    this.news = news;
  }

  Told told() {
    Fact fact = news.fact();
    String sharedAs = fact == null ? null : fact.sharedAs();
    if (fact == null || sharedAs == null || !review.view().otherAccounts().any()) {
      return Told.NOBODY;
    }
    Audience audience = fact.audience().plus(Audiences.everywhere(review, news.identity()));
    NotificationClaim claim =
        review.view().otherAccounts().claim(sharedAs, news, audience).orElse(null);
    NotifyingScope holder = claim == null ? null : claim.holder();
    if (holder == null || holder.scope().equals(review.view().scope())) {
      ownClaim = claim;
      return Told.NOBODY;
    }
    return holder.audience().covers(audience) ? Told.EVERYONE : Told.SOME;
  }

  /** The claim to store, once {@link #told} has found that this scope should notify. */
  @Nullable NotificationClaim ownClaim() {
    return ownClaim;
  }
}
