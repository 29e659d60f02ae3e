package io.hpmon.triage;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Note;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.review.News;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What triage decided about one piece of news.
 *
 * @param state of the alert to send; null for a condition that goes on without an alert
 * @param notification what people know of a condition afterwards
 * @param heldFor why it was held back until now
 * @param lastEnded when it last ended, if it is back within a week
 * @param firstOf the fact's occasions of which this is the first
 * @param alsoOpen the other open conditions of its incident
 * @param notes what to remember once the alert is stored
 * @param claim to store with the alert, if this scope notifies for all that see a shared plan
 */
@Internal
public record Decision(
    News news,
    Alert.@Nullable State state,
    Handling handling,
    @Nullable NotificationState notification,
    @Nullable HoldReason heldFor,
    @Nullable Instant lastEnded,
    List<String> firstOf,
    List<OpenCondition> alsoOpen,
    List<Note> notes,
    @Nullable NotificationClaim claim) {
  static Decision of(
      News news,
      Alert.@Nullable State state,
      Attention attention,
      @Nullable HoldReason reason,
      @Nullable NotificationState notification) {
    return new Decision(
        news,
        state,
        new Handling(attention, reason, null, false, null),
        notification,
        null,
        null,
        List.of(),
        List.of(),
        List.of(),
        null);
  }

  /** With the reasons why people hear of it now, which its message gives. */
  Decision explained(
      @Nullable HoldReason heldFor, @Nullable Instant lastEnded, List<String> firstOf) {
    return new Decision(
        news, state, handling, notification, heldFor, lastEnded, firstOf, alsoOpen, notes, claim);
  }

  public boolean silenced() {
    return handling.attention() == Attention.NONE;
  }

  public boolean told() {
    return handling.attention().told();
  }
}
