package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.model.Stage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Times as people and the AWS CLI write them. */
public final class Times {
  /** As seconds, this would be the year 5138. */
  private static final double MILLISECONDS_FROM = 1e11;

  private static final Pattern EPOCH = Pattern.compile("\\d{9,14}(\\.\\d+)?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern ZONELESS = Pattern.compile(DATE + "T[\\d:.]+");

  private Times() {}

  /** ISO 8601 with an offset, a date (midnight UTC), or epoch seconds or milliseconds. */
  public static Instant parse(String text) {
    String time =
        text.strip()
            .toUpperCase(Locale.ROOT)
            .replaceFirst("^(" + DATE + ") ", "$1T")
            .replaceFirst(" ?UTC$", "Z");
    if (EPOCH.matcher(time).matches()) {
      return epoch(Double.parseDouble(time));
    }
    if (ZONELESS.matcher(time).matches()) {
      throw new IllegalArgumentException(
          "it has no time zone: add Z for UTC, or an offset like -07:00");
    }
    try {
      return DATE.matcher(time).matches()
          ? LocalDate.parse(time).atStartOfDay(ZoneOffset.UTC).toInstant()
          : OffsetDateTime.parse(time.replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)$", "$1:$2"))
              .toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("it is not a time: write it like 2027-03-01T09:00:00Z", e);
    }
  }

  /** A time, or a duration back from {@code now}. */
  public static Instant since(String text, Instant now) {
    return option("--since", text, now);
  }

  /** The same, as the value of the option {@code name}. */
  @Internal
  public static Instant option(String name, String text, Instant now) {
    try {
      return text.strip().matches("\\d+[A-Za-z]")
          ? now.minus(Stage.parse(text).lead())
          : parse(text);
    } catch (IllegalArgumentException e) {
      throw new Problem(
          name + " '" + text + "' is neither a duration like 7d nor a time like 2027-03-01T09:00Z");
    }
  }

  static Instant epoch(double number) {
    return Instant.ofEpochMilli(Math.round(number >= MILLISECONDS_FROM ? number : number * 1000));
  }
}
