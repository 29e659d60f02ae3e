package io.hpmon.model.triage;

import io.hpmon.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Says which scope notifies people of one alert about capacity that several watched accounts see.
 * It is stored with the alert, on condition that its version is the next one. So when several
 * accounts poll at the same moment, only one of them notifies.
 *
 * @param sharedAs names the alert in the same way in every account
 * @param holder null if no scope has claimed it
 */
@Internal
public record NotificationClaim(String sharedAs, @Nullable NotifyingScope holder, long version) {
  public NotificationClaim takenBy(NotifyingScope other) {
    return new NotificationClaim(sharedAs, other, version + 1);
  }
}
