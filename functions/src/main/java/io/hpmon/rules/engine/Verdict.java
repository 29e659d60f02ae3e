package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Attention;
import io.hpmon.model.Handling;
import io.hpmon.model.Note;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.Telling;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What triage decided about one piece of news.
 *
 * @param state of the alert to send; null for a condition that goes on without a word
 * @param telling how a condition stands with people afterwards
 * @param story what people need to know of the incident so far
 * @param notes what is to be remembered once the alert is stored
 */
@Internal
public record Verdict(
    Alert.@Nullable State state,
    Handling handling,
    @Nullable Telling telling,
    Story story,
    List<Note> notes) {
  /**
   * The incident before this alert.
   *
   * @param heldFor why it was held back until now
   * @param lastEnded if it is back within a week
   * @param alsoOpen the incident's other conditions
   * @param firstOf the fact's occasions that make it worth telling
   */
  public record Story(
      @Nullable Reason heldFor,
      @Nullable Instant lastEnded,
      List<OpenCondition> alsoOpen,
      List<String> firstOf) {
    public static final Story NONE = new Story(null, null, List.of(), List.of());
  }

  public boolean silenced() {
    return handling.attention() == Attention.NONE;
  }
}
