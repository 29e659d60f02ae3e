package io.hpmon.delivery.route.service;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prometheus Alertmanager's API, in which an alert's labels are its identity. */
record Alertmanager() implements RouteService {
  /** Alertmanager ends an alert that is not resent in this time. It outlasts a monitor outage. */
  private static final Duration CONDITION_LIFETIME = Duration.ofHours(3);

  static final Duration NOTICE_LIFETIME = Duration.ofHours(1);

  /**
   * An end is dated this far back. Alertmanager ignores an earlier end that is still in the future
   * by its own clock.
   */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  private static final int BATCH = 50;

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPrograms(waiting, BATCH, Alert::key);
  }

  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    var alerts = new ArrayList<Object>();
    for (Entry entry : entries) {
      Alert alert = entry.alert();
      Alert before = entry.before() == null ? alert : entry.before().alert();
      boolean resolved = alert.state() == Alert.State.RESOLVED;
      for (OpenOnRoute.Firing firing : entry.firings()) {
        Map<String, String> labels = labels(alert, firing);
        // The labels change if the alert is about something that was renamed.
        if (resolved || !labels(before, firing).equals(labels)) {
          Instant end = Collections.min(List.of(alert.time(), now.minus(CLOCK_SKEW)));
          Instant start = Collections.min(List.of(firing.since(), end));
          alerts.add(posted(alert, labels(before, firing), start, end).toMap());
        }
        if (!resolved) {
          Duration lifetime =
              alert.state() == Alert.State.NOTICE ? NOTICE_LIFETIME : CONDITION_LIFETIME;
          alerts.add(posted(alert, labels, firing.since(), now.plus(lifetime)).toMap());
        }
      }
    }
    return List.of(alerts);
  }

  @Override
  public boolean needsResending() {
    return true;
  }

  /** {@code key} separates alerts whose other labels are equal, such as two groups of a cluster. */
  static Map<String, String> labels(Alert alert, OpenOnRoute.Firing firing) {
    Finding finding = alert.finding();
    // The digest is only a summary, and must not be routed to a pager.
    Severity severity =
        finding.type() == AlertType.MONITOR_DIGEST ? Severity.INFO : firing.severity();
    var labels = new TreeMap<String, String>();
    labels.put("alertname", finding.type().label());
    labels.put("severity", severity.label());
    labels.put("account", alert.scope().account());
    labels.put("region", alert.scope().region());
    labels.put("name", Text.line(finding.name()));
    labels.put("key", Text.hash(alert.key()));
    return labels;
  }

  static Map<String, Object> annotations(Alert alert) {
    Finding finding = alert.finding();
    return new Fields()
        .put("summary", finding.title())
        .put("description", finding.summary())
        .put("nextSteps", String.join("\n", finding.nextSteps()))
        .put("cluster", String.join(",", finding.audience().clusters()))
        .put("team", String.join(",", finding.audience().teams()))
        .put("accountName", alert.accountName())
        .put("id", alert.id())
        .toMap();
  }

  static Fields posted(Alert alert, Map<String, String> labels, Instant start, Instant end) {
    return new Fields()
        .put("labels", labels)
        .put("annotations", annotations(alert))
        .put("startsAt", start)
        .put("endsAt", end)
        .put("generatorURL", alert.link());
  }
}
