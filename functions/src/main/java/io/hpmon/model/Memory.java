package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.triage.Note;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember about one resource between polls.
 *
 * @param open the open conditions, by key
 * @param marks the notices already sent, each with the value that it was sent for
 * @param timers since when something has been true
 * @param settled a policy's or quota's settings when it was last stable
 * @param ended the conditions that ended recently, by key; null if there are none, as is usual
 * @param notes null if there are none
 * @param meter only for reserved capacity that had time left when it was seen
 */
public record Memory(
    Map<String, OpenCondition> open,
    Map<String, String> marks,
    Map<String, Timer> timers,
    @Nullable Map<String, Object> settled,
    @Nullable Map<String, Ended> ended,
    @Nullable List<Note> notes,
    @Nullable UsageMeter meter) {
  public static final Memory EMPTY = new Memory(Map.of(), Map.of(), Map.of(), null);

  /** {@code since} is the time of the first poll that saw {@code value}. */
  public record Timer(String value, Instant since) {}

  /** {@code told} is how bad the condition was when people were last notified, if they were. */
  @Internal
  public record Ended(Instant at, @Nullable ConditionFacts told) {
    public boolean isRecent(Instant now) {
      return now.isBefore(at.plus(Duration.ofDays(7)));
    }
  }

  public Memory {
    ended = ended == null || ended.isEmpty() ? null : ended;
    notes = notes == null || notes.isEmpty() ? null : notes;
  }

  public Memory(
      Map<String, OpenCondition> open,
      Map<String, String> marks,
      Map<String, Timer> timers,
      @Nullable Map<String, Object> settled) {
    this(open, marks, timers, settled, null, null, null);
  }

  @Internal
  public List<Note> notesOrEmpty() {
    return requireNonNullElse(notes, List.of());
  }

  @Internal
  public Map<String, Ended> endedOrEmpty() {
    return requireNonNullElse(ended, Map.of());
  }

  /** When each condition was last sent or ended, and each timer began. */
  Stream<Instant> times() {
    return Stream.of(
            open.values().stream().map(OpenCondition::sentAt),
            endedOrEmpty().values().stream().map(Ended::at),
            timers.values().stream().map(Timer::since))
        .flatMap(times -> times);
  }
}
