package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One value of a table: {@code text} is for people, and {@code value} for the JSON. */
public record Cell(String text, @Nullable Object value, Tone tone) {
  /** Decides the colour of the text. */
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

  /** An amount of money keeps its two decimals. Any other number is shown with one. */
  @Internal
  public static Cell decimal(@Nullable BigDecimal number) {
    return number == null
        ? of(null, Tone.PLAIN)
        : new Cell(
            String.format(Locale.ROOT, number.scale() == 2 ? "%,.2f" : "%,.1f", number),
            number,
            Tone.PLAIN);
  }

  static Cell percent(@Nullable Number percent) {
    return new Cell(percent == null ? "-" : percent + "%", percent, Tone.PLAIN);
  }

  static Cell status(@Nullable String status) {
    return of(status, status != null && status.endsWith("Failed") ? Tone.CRITICAL : Tone.PLAIN);
  }

  Cell withTone(Tone tone) {
    return new Cell(text, value, tone);
  }
}
