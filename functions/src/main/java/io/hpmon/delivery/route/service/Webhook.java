package io.hpmon.delivery.route.service;

import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Posts the payload of Alertmanager's own webhooks, with one alert in each group. Receivers wake
 * someone only for a new group, so a condition that becomes critical gets a second one.
 */
record Webhook(String receiver) implements RouteService {
  /** What Alertmanager gives as the end of an alert that is firing. */
  private static final Instant NO_END = Instant.parse("0001-01-01T00:00:00Z");

  /** Grafana OnCall makes an alert's title of these. */
  private static final Set<String> GROUP_LABELS = Set.of("alertname", "name", "severity", "key");

  static List<String> fingerprints(OpenOnRoute open) {
    return IntStream.range(0, open.allFirings().size())
        .mapToObj(index -> fingerprint(open.alert(), open.allFirings(), index))
        .toList();
  }

  /**
   * A resolution goes to each of the condition's groups, and any other alert to the most severe.
   */
  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    Alert alert = entries.get(0).alert();
    List<OpenOnRoute.Firing> firings = entries.get(0).firings();
    return IntStream.range(
            alert.state() == Alert.State.RESOLVED ? 0 : firings.size() - 1, firings.size())
        .<Object>mapToObj(index -> body(alert, firings, index))
        .toList();
  }

  @Override
  public Optional<Duration> resolvesAfter(Alert notice) {
    return RouteService.super
        .resolvesAfter(notice)
        .or(() -> Optional.of(Alertmanager.NOTICE_LIFETIME));
  }

  private Map<String, Object> body(Alert alert, List<OpenOnRoute.Firing> firings, int index) {
    OpenOnRoute.Firing firing = firings.get(index);
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    String status = resolved ? "resolved" : "firing";
    Map<String, String> labels = Alertmanager.labels(alert, firing);
    var groupLabels = new TreeMap<>(labels);
    groupLabels.keySet().retainAll(GROUP_LABELS);
    String severity = index == 0 ? "" : ", severity=\"" + firing.severity().label() + "\"";
    Fields posted =
        Alertmanager.posted(alert, labels, firing.since(), resolved ? alert.time() : NO_END)
            .put("status", status)
            .put("fingerprint", fingerprint(alert, firings, index));
    return new Fields()
        .put("version", "4")
        .put("groupKey", "{}:{key=\"" + Text.hash(alert.key()) + "\"" + severity + "}")
        .put("truncatedAlerts", 0)
        .put("status", status)
        .put("receiver", receiver)
        .put("groupLabels", groupLabels)
        .put("commonLabels", labels)
        .put("commonAnnotations", Alertmanager.annotations(alert))
        .put("externalURL", alert.link())
        .put("alerts", List.of(posted.toMap()))
        .toMap();
  }

  /**
   * The first is made of the key alone, as in the second release, whose alerts must still resolve.
   */
  private static String fingerprint(Alert alert, List<OpenOnRoute.Firing> firings, int index) {
    String severity = index == 0 ? "" : " " + firings.get(index).severity().label();
    return Text.hash(alert.key() + severity).substring(0, 16);
  }
}
