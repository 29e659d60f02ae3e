package io.hpmon.model.alert;

import io.hpmon.Internal;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;

/**
 * The words of a title that count down to {@code moment}, such as "in 3h", and so go out of date.
 */
@Internal
public record TimeLeft(String words, Instant moment) {
  public static TimeLeft until(Instant moment, Instant now) {
    return new TimeLeft("in " + Words.span(Duration.between(now, moment)), moment);
  }

  /**
   * The title with the time that is left {@code now}, or with the moment itself if that has passed.
   */
  public String restate(String title, Instant now) {
    String at = Words.utc(moment);
    return now.isBefore(moment)
        ? title.replace(words, until(moment, now).words)
        : title.replace(" (" + at + ")", "").replace(words, "at " + at);
  }
}
