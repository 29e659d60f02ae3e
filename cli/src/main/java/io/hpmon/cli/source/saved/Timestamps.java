package io.hpmon.cli.source.saved;

import io.hpmon.Internal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Parses the formats in which the AWS CLI and other tools print a time. */
@Internal
public final class Timestamps {
  /** An epoch time this large is in milliseconds. In seconds it would be after the year 5138. */
  private static final double MILLISECONDS_FROM = 1e11;

  private static final Pattern EPOCH = Pattern.compile("\\d{9,14}(\\.\\d+)?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern ZONELESS = Pattern.compile(DATE + "T[\\d:.]+");

  private Timestamps() {}

  /** ISO 8601 with an offset, a date (midnight UTC), or epoch seconds or milliseconds. */
  public static Instant parse(String text) {
    String time =
        text.strip()
            .toUpperCase(Locale.ROOT)
            .replaceFirst("^(" + DATE + ") ", "$1T")
            .replaceFirst(" ?UTC$", "Z");
    if (EPOCH.matcher(time).matches()) {
      return ofEpoch(Double.parseDouble(time));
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

  static Instant ofEpoch(double number) {
    return Instant.ofEpochMilli(Math.round(number >= MILLISECONDS_FROM ? number : number * 1000));
  }
}
