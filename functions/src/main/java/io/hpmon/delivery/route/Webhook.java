package io.hpmon.delivery.route;

import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Posts the payload of Alertmanager's own webhooks. Each alert key is its own group. */
record Webhook(String receiver) implements RouteService {
  /** What Alertmanager gives as the end of an alert that is firing. */
  private static final Instant NO_END = Instant.parse("0001-01-01T00:00:00Z");

  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    Entry entry = entries.get(0);
    Alert alert = entry.alert();
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    String status = resolved ? "resolved" : "firing";
    String key = Text.hash(alert.key());
    Map<String, String> labels = Alertmanager.labels(alert);
    // The fingerprint comes from the key, not the labels, so a new severity opens no new incident.
    Fields posted =
        Alertmanager.posted(alert, labels, entry.since(), resolved ? alert.time() : NO_END)
            .put("status", status)
            .put("fingerprint", key.substring(0, 16));
    return List.of(
        new Fields()
            .put("version", "4")
            .put("groupKey", "{}:{key=\"" + key + "\"}")
            .put("truncatedAlerts", 0)
            .put("status", status)
            .put("receiver", receiver)
            .put("groupLabels", Map.of("key", key))
            .put("commonLabels", labels)
            .put("commonAnnotations", Alertmanager.annotations(alert))
            .put("externalURL", alert.link())
            .put("alerts", List.of(posted.toMap()))
            .toMap());
  }
}
