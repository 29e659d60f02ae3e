package io.hpmon.aws.sagemaker;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Normalizes the values in AWS replies: empty text becomes null, and long text is cut. */
@Internal
public final class ReplyValues {
  /** Four times the length that AWS documents for a failure reason. */
  private static final int MAX_TEXT = 4096;

  private ReplyValues() {}

  public static @Nullable String text(@Nullable String text) {
    return text == null || text.isEmpty() ? null : Text.clip(text, MAX_TEXT);
  }

  static @Nullable String text(Document reply, String field) {
    return text(reply.text(field));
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
