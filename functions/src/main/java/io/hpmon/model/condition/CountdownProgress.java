package io.hpmon.model.condition;

import io.hpmon.Internal;
import io.hpmon.model.Stage;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a countdown to {@code moment} has come. */
@Internal
public record CountdownProgress(Instant moment, long leadMinutes) {
  public static CountdownProgress of(Stage stage, Instant moment) {
    return new CountdownProgress(moment, stage.lead().toMinutes());
  }

  /** Reads what {@link #text} wrote. */
  public static CountdownProgress parse(String text) {
    int space = text.indexOf(' ');
    return new CountdownProgress(
        Instant.parse(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
  }

  /** Whether this comes after {@code sent}. No stage repeats, even if clock or settings change. */
  public boolean isAfter(@Nullable CountdownProgress sent) {
    return sent == null || !moment.equals(sent.moment) || leadMinutes < sent.leadMinutes;
  }

  public String text() {
    return moment + " " + leadMinutes;
  }
}
