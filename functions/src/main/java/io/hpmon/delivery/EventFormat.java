package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.support.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Alerts as CloudEvents 1.0, for programs. */
public final class EventFormat {
  private EventFormat() {}

  public static Map<String, Object> event(Alert alert) {
    Finding finding = alert.finding();
    var data =
        new Fields()
            .put("state", alert.state().label())
            .put("severity", finding.severity().label())
            .put("key", finding.key())
            .put("name", finding.name())
            .put("accountName", alert.accountName())
            .put("title", finding.title())
            .put("summary", finding.summary())
            .put("nextSteps", finding.nextSteps())
            .put("link", alert.link())
            .put("details", finding.details())
            .put("silenced", alert.silenced() ? true : null)
            .put("attention", alert.attention().label())
            .put("reason", alert.reason() == null ? null : alert.reason().label())
            .put("incident", alert.incident() == null ? null : alert.incident().id());
    return new Fields()
        .put("specversion", "1.0")
        .put("id", alert.id())
        .put("source", "hpmon/" + alert.scope().id())
        .put("type", finding.type().label())
        .put("subject", finding.subject())
        .put("time", alert.time())
        .put("data", data.toMap())
        .toMap();
  }

  @Internal
  public static Message message(Alert alert) {
    var attributes = new TreeMap<>(Alert.attributes(List.of(alert)));
    // Each account that sees a shared plan has an event of its own.
    attributes.put("account", List.of(alert.scope().account()));
    String body = Json.write(event(alert));
    return new Message(null, body, alert.severity(), attributes, alert.attention());
  }
}
