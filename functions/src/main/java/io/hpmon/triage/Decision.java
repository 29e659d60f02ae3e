package io.hpmon.triage;

import io.hpmon.model.Alert;
import io.hpmon.model.Attention;
import io.hpmon.model.Reason;
import io.hpmon.model.Telling;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of one piece of news, before it is placed in its incident.
 *
 * @param state null if nothing is sent
 * @param occasions those that are told with it
 */
record Decision(
    Alert.@Nullable State state,
    Attention attention,
    @Nullable Reason reason,
    @Nullable Telling telling,
    @Nullable Reason heldFor,
    @Nullable Instant lastEnded,
    List<String> occasions) {
  static Decision of(
      Alert.@Nullable State state,
      Attention attention,
      @Nullable Reason reason,
      @Nullable Telling telling) {
    return new Decision(state, attention, reason, telling, null, null, List.of());
  }
}
