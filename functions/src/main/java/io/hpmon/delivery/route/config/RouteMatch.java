package io.hpmon.delivery.route.config;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Scope;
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

  /** With one of these, a route belongs to some of the people, and gets only their news. */
  private static final Set<String> OWNER_ATTRIBUTES = Set.of("account", "cluster", "team");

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

  /** Whether the route is for certain teams, clusters or accounts. */
  public boolean namesOwners() {
    return OWNER_ATTRIBUTES.stream().anyMatch(allowed::containsKey);
  }

  /** Whether news from this scope, for this audience, is for the route's owners. */
  public boolean concerns(Scope scope, Audience audience) {
    return allows("account", audience.accountsWith(scope))
        && allows("region", List.of(scope.region()))
        && allows("cluster", audience.clusters())
        && allows("team", audience.teams());
  }

  private boolean allows(String attribute, List<String> given) {
    return !allowed.containsKey(attribute) || given.stream().anyMatch(values(attribute)::contains);
  }

  /** Empty if the filter does not mention the attribute. */
  public List<String> values(String attribute) {
    return allowed.getOrDefault(attribute, List.of());
  }

  /** Whether the filter lists this value. False if it does not mention the attribute. */
  public boolean lists(String attribute, String value) {
    return values(attribute).stream()
        .anyMatch(
            listed ->
                attribute.equals("type") ? AlertType.matches(listed, value) : listed.equals(value));
  }
}
