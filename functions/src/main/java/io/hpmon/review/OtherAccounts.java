package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.NotificationClaim;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The other watched accounts with which a scope may share plans. It only reads, and never throws.
 */
@Internal
public interface OtherAccounts {
  /** For a stack that watches one account. */
  OtherAccounts NONE =
      new OtherAccounts() {
        @Override
        public boolean any() {
          return false;
        }

        @Override
        public List<PlanShare> shares(String arn) {
          return List.of();
        }

        @Override
        public Optional<List<ScopeState>> statesOfShortAccounts(String arn) {
          return Optional.of(List.of());
        }

        @Override
        public boolean sharesAreComplete(String arn) {
          return false;
        }

        @Override
        public boolean sees(PlanShare share) {
          return false;
        }

        @Override
        public boolean anotherWouldTell(
            Review review, AlertIdentity identity, Predicate<Scope> among) {
          return false;
        }

        @Override
        public boolean mayClaim() {
          return false;
        }

        @Override
        public boolean stillJudges(Scope other, Review review, AlertIdentity identity) {
          return false;
        }

        @Override
        public Optional<NotificationClaim> claim(
            Review review, News news, String sharedAs, Audience audience) {
          return Optional.of(new NotificationClaim(sharedAs, null, 0));
        }
      };

  boolean any();

  /** What each of the others last knew of the plan. This takes one query. */
  List<PlanShare> shares(String arn);

  /**
   * The plan's state in each other account whose groups have lately wanted more of it than they
   * got. This takes a read for each. Empty if any read fails.
   */
  Optional<List<ScopeState>> statesOfShortAccounts(String arn);

  /**
   * Whether {@link #shares} can be taken to be all. It cannot if the query failed, or before this
   * scope has stored its own share: after an upgrade, the others may then not have stored theirs.
   */
  boolean sharesAreComplete(String arn);

  /** Whether the account is being polled, and its last poll could read the plan. */
  boolean sees(PlanShare share);

  /**
   * Whether an account that {@link #sees} the plan would tell people of this alert, if it holds.
   * Only the accounts that pass {@code among} count.
   */
  boolean anotherWouldTell(Review review, AlertIdentity identity, Predicate<Scope> among);

  /** False once this poll's claims have collided so often that it stores its alerts without any. */
  boolean mayClaim();

  /** Whether a condition can still be left to the account that told people of it. */
  boolean stillJudges(Scope other, Review review, AlertIdentity identity);

  /**
   * Another account's claim to notify people of this news, if it has one that is still valid.
   * Otherwise, the claim for this scope to store with its alert, or one without a holder if none is
   * to be stored. Empty if the claim cannot be read.
   */
  Optional<NotificationClaim> claim(Review review, News news, String sharedAs, Audience audience);
}
