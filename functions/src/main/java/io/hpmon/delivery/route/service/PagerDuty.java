package io.hpmon.delivery.route.service;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.triage.HoldReason;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * PagerDuty's Events API v2: one incident for each key, or for each group of conditions that have
 * one cause. A shared incident is acknowledged or resolved only when all its conditions are.
 */
record PagerDuty(String routingKey) implements RouteService {
  private static final int MAX_SUMMARY = 1024;

  static String dedupKey(Alert alert) {
    return Text.hash(incident(alert));
  }

  private static String incident(Alert alert) {
    return requireNonNullElse(alert.pagerGroup(), alert.key());
  }

  @Override
  public String incidentOf(Alert alert) {
    return incident(alert);
  }

  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    Entry entry = entries.get(0);
    Alert alert = entry.alert();
    OpenOnRoute before = entry.before();
    boolean alone = entry.others().isEmpty();
    boolean othersAcknowledged = entry.others().stream().allMatch(PagerDuty::acknowledged);
    Object acknowledge = event("acknowledge", alert).toMap();
    Object resolve = event("resolve", alert).toMap();
    if (alert.state() == Alert.State.RESOLVED) {
      return alone ? List.of(resolve) : othersAcknowledged ? List.of(acknowledge) : List.of();
    }
    var bodies = new ArrayList<Object>();
    if (alert.reason() == HoldReason.ACKNOWLEDGED) {
      if (before == null) {
        bodies.add(trigger(entry));
      }
      if (othersAcknowledged) {
        bodies.add(acknowledge);
      }
      return bodies;
    }
    // A trigger pages nobody while its incident is acknowledged, so resolve it and open a new one.
    if (othersAcknowledged && (before == null ? !alone : acknowledged(before))) {
      bodies.add(resolve);
    }
    bodies.add(trigger(entry));
    return bodies;
  }

  @Override
  public boolean supportsAcknowledgements() {
    return true;
  }

  @Override
  public int callsPerPoll() {
    return 120;
  }

  @Override
  public String toString() {
    return "PagerDuty";
  }

  private static boolean acknowledged(OpenOnRoute condition) {
    return condition.alert().reason() == HoldReason.ACKNOWLEDGED;
  }

  private Map<String, Object> trigger(Entry entry) {
    Alert alert = entry.alert();
    Finding finding = alert.finding();
    List<String> others =
        entry.others().stream().map(other -> Text.line(other.alert().finding().name())).toList();
    var details =
        new Fields()
            .put("summary", finding.summary())
            .put("nextSteps", finding.nextSteps())
            .put("details", finding.details())
            .put("alsoInThisIncident", Words.list(others))
            .put("arn", finding.subject())
            .put("id", alert.id());
    var payload =
        new Fields()
            .put("summary", Text.clip(finding.title(), MAX_SUMMARY))
            .put("source", alert.scopeLabel())
            .put("severity", alert.severity().label())
            .put("timestamp", alert.time())
            .put("component", Text.line(finding.name()))
            .put("class", finding.type().label())
            .put("custom_details", details.toMap());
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
        .put("dedup_key", dedupKey(alert));
  }
}
