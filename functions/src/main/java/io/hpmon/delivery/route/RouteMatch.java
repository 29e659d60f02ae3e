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
 * @param allowed by message attribute; it always has {@code attention}
 */
@Internal
public record RouteMatch(Map<String, List<String>> allowed) {
  /** A test alert is to prove every route, whichever team or cluster that is for. */
  private static final Set<String> OF_A_TEST = Set.of("attention", "severity");

  public boolean passes(Alert alert) {
    var attributes = new HashMap<>(Alert.attributes(List.of(alert)));
    attributes.put("attention", List.of(alert.attention().label()));
    // As for mail, what follows a page passes the filter that the page passed.
    attributes.put(
        "severity",
        alert.attention() == Attention.PAGE
            ? List.of(alert.severity().label(), Severity.CRITICAL.label())
            : List.of(alert.severity().label()));
    boolean test = alert.finding().type() == AlertType.MONITOR_TEST;
    return allowed.keySet().stream()
        .filter(name -> !test || OF_A_TEST.contains(name))
        .allMatch(
            name ->
                attributes.getOrDefault(name, List.of()).stream()
                    .anyMatch(value -> lists(name, value)));
  }

  /** False too for an attribute that it says nothing of. */
  boolean lists(String attribute, String value) {
    return allowed.getOrDefault(attribute, List.of()).stream()
        .anyMatch(
            one -> attribute.equals("type") ? AlertType.matches(one, value) : one.equals(value));
  }
}
