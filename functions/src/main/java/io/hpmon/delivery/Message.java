package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.triage.Attention;
import io.hpmon.support.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is published, within SNS's limits.
 *
 * @param attributes the {@code String.Array} attributes; none is empty
 */
public record Message(
    @Nullable String subject,
    String body,
    Severity severity,
    Map<String, List<String>> attributes,
    Attention attention) {
  /** SNS's 256 KiB, less a margin. It holds for a message and for a whole batch. */
  public static final int MAX_BYTES = 255 * 1024;

  public Message(
      @Nullable String subject,
      String body,
      Severity severity,
      Map<String, List<String>> attributes) {
    this(subject, body, severity, attributes, Attention.of(severity));
  }

  /**
   * A resolution never pages. But each alert that follows a page is marked critical, so that it
   * passes the same subscription filters as the page did.
   */
  @Internal
  public static Message forPeople(@Nullable String subject, String body, List<Alert> alerts) {
    var pages = alerts.stream().filter(alert -> alert.attention() == Attention.PAGE).toList();
    boolean wakes = pages.stream().anyMatch(alert -> alert.state() != Alert.State.RESOLVED);
    Severity severity =
        pages.isEmpty()
            ? Severity.highest(alerts.stream().map(Alert::severity))
            : Severity.CRITICAL;
    return new Message(
        subject, body, severity, Alert.attributes(alerts), wakes ? Attention.PAGE : Attention.TELL);
  }

  /** A little over what SNS counts: the body, and each attribute's name, type and value. */
  public int bytes() {
    return Text.bytes(body) + Text.bytes(Json.write(attributes)) + 256;
  }
}
