package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Attention;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A route's filter.
 *
 * @param allowed the values that pass, by message attribute; {@code attention} is always present
 */
@Internal
public record RouteMatch(Map<String, List<String>> allowed) {
  /** Only these filter a test alert, which must reach the routes of every team and cluster. */
  private static final Set<String> TEST_ATTRIBUTES = Set.of("attention", "severity");

  public boolean passes(Alert alert) {
    var attributes = new HashMap<>(Alert.attributes(List.of(alert)));
    attributes.put("attention", List.of(alert.attention().label()));
    // As for mail, an alert that follows a page also counts as critical, to pass the same filter.
    String severity = alert.severity().label();
    boolean page = alert.attention() == Attention.PAGE;
    attributes.put(
        "severity", page ? List.of(severity, Severity.CRITICAL.label()) : List.of(severity));
    boolean test = alert.finding().type() == AlertType.MONITOR_TEST;
    return allowed.keySet().stream()
        .filter(name -> !test || TEST_ATTRIBUTES.contains(name))
        .allMatch(
            name ->
                attributes.getOrDefault(name, List.of()).stream()
                    .anyMatch(value -> lists(name, value)));
  }

  /** Whether the filter lists this value. False if it does not mention the attribute. */
  boolean lists(String attribute, String value) {
    return allowed.getOrDefault(attribute, List.of()).stream()
        .anyMatch(
            listed ->
                attribute.equals("type") ? AlertType.matches(listed, value) : listed.equals(value));
  }
}
