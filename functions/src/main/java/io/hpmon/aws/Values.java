package io.hpmon.aws;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Evens out the ways in which AWS leaves a value out. */
final class Values {
  /** Four times what AWS documents for a failure reason. */
  private static final int MAX_TEXT = 4096;

  private Values() {}

  static @Nullable String text(@Nullable String text) {
    return text == null || text.isEmpty() ? null : Text.clip(text, MAX_TEXT);
  }

  /** The name or id, or else the end of the ARN. */
  static String name(@Nullable String name, String arn) {
    return requireNonNullElse(text(name), Text.endOfArn(arn));
  }

  static @Nullable Instant time(@Nullable Instant time) {
    return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS);
  }

  static @Nullable Instant time(Document reply, String field) {
    return reply.fields().get(field) instanceof Number seconds
        ? Instant.ofEpochSecond(seconds.longValue())
        : null;
  }
}
