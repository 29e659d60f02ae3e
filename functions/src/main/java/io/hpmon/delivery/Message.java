package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Audience;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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
    Map<String, List<String>> attributes) {
  /** SNS's 256 KiB, less a margin. It holds for a message and for a whole batch. */
  public static final int MAX_BYTES = 255 * 1024;

  @Internal
  public static Message of(@Nullable String subject, String body, List<Alert> alerts) {
    var attributes = new TreeMap<String, Set<String>>();
    for (Alert alert : alerts) {
      Audience audience = alert.finding().audience();
      Map.of(
              "account", List.of(alert.scope().account()),
              "region", List.of(alert.scope().region()),
              "type", List.of(alert.finding().type().label()),
              "state", List.of(alert.state().label()),
              "acceleratorType", audience.acceleratorTypes(),
              "cluster", audience.clusters(),
              "team", audience.teams())
          .forEach(
              (name, values) ->
                  values.forEach(
                      value ->
                          attributes.computeIfAbsent(name, unused -> new TreeSet<>()).add(value)));
    }
    var lists = new TreeMap<String, List<String>>();
    attributes.forEach((name, values) -> lists.put(name, List.copyOf(values)));
    return new Message(
        subject, body, Severity.highest(alerts.stream().map(Alert::severity)), lists);
  }

  /** A little over what SNS counts: the body, and each attribute's name, type and value. */
  public int bytes() {
    return Text.bytes(body) + Text.bytes(Json.write(attributes)) + 256;
  }
}
