package io.hpmon.cli.view;

import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of a table: as people read it, and as JSON has it. */
public record Cell(String text, @Nullable Object value, Tone tone) {
  /** How much it should catch the eye. */
  public enum Tone {
    PLAIN,
    GOOD,
    WARNING,
    CRITICAL;

    public static Tone of(Severity severity) {
      return switch (severity) {
        case INFO -> PLAIN;
        case WARNING -> WARNING;
        case CRITICAL -> CRITICAL;
      };
    }
  }

  public static Cell of(@Nullable Object value, Tone tone) {
    if (value instanceof List<?> list) {
      return new Cell(
          list.isEmpty() ? "-" : Words.list(list.stream().map(String::valueOf).toList()),
          value,
          tone);
    }
    return new Cell(value == null ? "-" : value.toString(), value, tone);
  }

  public static Cell time(@Nullable Instant time, ZoneId zone) {
    return time == null
        ? of(null, Tone.PLAIN)
        : new Cell(Words.when(time, zone), time.truncatedTo(ChronoUnit.SECONDS), Tone.PLAIN);
  }

  static Cell status(@Nullable String status) {
    return of(status, status != null && status.endsWith("Failed") ? Tone.CRITICAL : Tone.PLAIN);
  }

  Cell toned(Tone tone) {
    return new Cell(text, value, tone);
  }
}
