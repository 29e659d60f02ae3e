package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.ScopeState;
import io.hpmon.model.triage.NotificationClaim;
import java.util.List;
import java.util.Optional;

/** The other watched accounts of a scope's Region, with which it may share plans. It only reads. */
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
        public List<ScopeState> states() {
          return List.of();
        }

        @Override
        public Optional<NotificationClaim> claim(String sharedAs, News news, Audience audience) {
          return Optional.empty();
        }
      };

  boolean any();

  /** As their last polls stored them. This takes many reads, so ask only when an alert is near. */
  List<ScopeState> states();

  /**
   * Another account's claim to notify people of this news, if it has one that is still valid.
   * Otherwise, the claim for this scope to store with its alert. Empty if none is to be stored.
   */
  Optional<NotificationClaim> claim(String sharedAs, News news, Audience audience);
}
