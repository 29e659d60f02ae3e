package io.hpmon.model.condition;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an open condition has put at stake.
 *
 * @param latest as of the last poll that could tell
 * @param worst the most at any firing, or at any reminder that people got
 * @param worseSince from when it has been worse than its baseline; null if it is not
 */
@Internal
public record StakeHistory(Stake latest, Stake worst, @Nullable Instant worseSince) {
  /** Once an alert has gone out with the numbers of {@code stake}. */
  public static StakeHistory sentAt(Stake stake, @Nullable StakeHistory before) {
    return new StakeHistory(stake, stake.worst(before == null ? null : before.worst), null);
  }
}
