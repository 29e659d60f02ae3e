package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a countdown to {@code moment} has come. */
@Internal
public record Progress(Instant moment, long leadMinutes) {
  public static Progress of(Stage stage, Instant moment) {
    return new Progress(moment, stage.lead().toMinutes());
  }

  /** Reads what {@link #text} wrote. */
  public static Progress parse(String text) {
    int space = text.indexOf(' ');
    return new Progress(
        Instant.parse(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
  }

  /** A countdown never steps back, even if the clock or the configured stages do. */
  public boolean beyond(@Nullable Progress sent) {
    return sent == null || !moment.equals(sent.moment) || leadMinutes < sent.leadMinutes;
  }

  public String text() {
    return moment + " " + leadMinutes;
  }
}
