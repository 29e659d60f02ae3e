package io.hpmon.delivery.route;

import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Opened;
import io.hpmon.model.Reason;
import io.hpmon.model.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** PagerDuty's Events API v2: one incident for each key. */
record PagerDuty(String routingKey) implements Service {
  private static final int MAX_SUMMARY = 1024;

  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    Alert alert = entries.get(0).alert();
    Opened before = entries.get(0).before();
    if (alert.state() == Alert.State.RESOLVED) {
      return List.of(event("resolve", alert).toMap());
    }
    Map<String, Object> acknowledge = event("acknowledge", alert).toMap();
    if (alert.reason() == Reason.ACKNOWLEDGED) {
      return before == null ? List.of(trigger(alert), acknowledge) : List.of(acknowledge);
    }
    // A trigger wakes nobody while its incident is acknowledged, and this one has got worse.
    return before != null && before.alert().reason() == Reason.ACKNOWLEDGED
        ? List.of(event("resolve", alert).toMap(), trigger(alert))
        : List.of(trigger(alert));
  }

  @Override
  public boolean hearsOfAcknowledgements() {
    return true;
  }

  @Override
  public int callsPerTurn() {
    return 120;
  }

  @Override
  public String toString() {
    return "PagerDuty";
  }

  private Map<String, Object> trigger(Alert alert) {
    Finding finding = alert.finding();
    var payload =
        new Fields()
            .put("summary", Text.clip(finding.title(), MAX_SUMMARY))
            .put("source", alert.where())
            .put("severity", alert.severity().label())
            .put("timestamp", alert.time())
            .put("component", Text.line(finding.name()))
            .put("class", finding.type().label())
            .put(
                "custom_details",
                new Fields()
                    .put("summary", finding.summary())
                    .put("nextSteps", finding.nextSteps())
                    .put("details", finding.details())
                    .put("arn", finding.subject())
                    .put("id", alert.id())
                    .toMap());
    return event("trigger", alert)
        .put("payload", payload.toMap())
        .put("client", "HyperPod Monitor")
        .put("links", List.of(Map.of("href", alert.link(), "text", "SageMaker console")))
        .toMap();
  }

  private Fields event(String action, Alert alert) {
    return new Fields()
        .put("routing_key", routingKey)
        .put("event_action", action)
        .put("dedup_key", Text.hash(alert.key()));
  }
}
