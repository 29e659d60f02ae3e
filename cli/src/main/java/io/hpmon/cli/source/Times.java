package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.cli.source.saved.Timestamps;
import io.hpmon.model.Stage;
import java.time.Instant;

/** Parses the times that users give on the command line. */
public final class Times {
  private Times() {}

  /** ISO 8601 with an offset, a date (midnight UTC), or epoch seconds or milliseconds. */
  public static Instant parse(String text) {
    return Timestamps.parse(text);
  }

  /** A time, or a duration back from {@code now}. */
  public static Instant since(String text, Instant now) {
    return parseOption("--since", text, now);
  }

  /** Like {@link #since}, for the option {@code name}, which an error message mentions. */
  @Internal
  public static Instant parseOption(String name, String text, Instant now) {
    try {
      return text.strip().matches("\\d[\\dwdhmWDHM]*[A-Za-z]")
          ? now.minus(Stage.parse(text).lead())
          : parse(text);
    } catch (IllegalArgumentException e) {
      throw new Problem(
          name + " '" + text + "' is neither a duration like 7d nor a time like 2027-03-01T09:00Z");
    }
  }
}
