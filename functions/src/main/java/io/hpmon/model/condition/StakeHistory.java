package io.hpmon.model.condition;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an open condition has put at stake.
 *
 * @param latest the stake at the last poll that could measure it
 * @param worst the highest stake of any firing, or of any reminder that people got
 * @param worseSince since when the stake has been worse than the baseline; null if it is not
 */
@Internal
public record StakeHistory(Stake latest, Stake worst, @Nullable Instant worseSince) {
  /** The history after an alert was sent with the numbers of {@code stake}. */
  public static StakeHistory sentAt(Stake stake, @Nullable StakeHistory before) {
    return new StakeHistory(stake, stake.worst(before == null ? null : before.worst), null);
  }
}
