package io.hpmon.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding on its way to people and programs.
 *
 * @param outcome of a resolution
 * @param handling null for one that never passed triage, and so is told at once
 * @param accountName as the organization has it
 */
public record Alert(
    String id,
    Scope scope,
    Instant time,
    State state,
    boolean silenced,
    Finding finding,
    @Nullable ConditionOutcome outcome,
    @Nullable Handling handling,
    @Nullable String accountName) {

  public Alert(
      String id, Scope scope, Instant time, State state, boolean silenced, Finding finding) {
    this(id, scope, time, state, silenced, finding, null, null, null);
  }

  /** Where a message stands in the life of its key. */
  public enum State {
    FIRING,
    RESOLVED,
    NOTICE,
    REMINDER;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A notice that no poll raised. {@code occasion} tells it from others with its key. */
  public static Alert notice(
      Scope scope, Instant time, Finding finding, String occasion, boolean silenced) {
    return new Alert(
        Text.hash(finding.key() + " " + occasion), scope, time, State.NOTICE, silenced, finding);
  }

  @Internal
  public Alert with(Finding other) {
    return new Alert(id, scope, time, state, silenced, other, outcome, handling, accountName);
  }

  /**
   * The cluster's page in the console, which has its nodes, policy and quotas; or else SageMaker's.
   */
  @Internal
  public String link() {
    List<String> clusters = finding.audience().clusters();
    boolean onCluster =
        clusters.size() == 1
            && finding
                .subject()
                .matches("arn:.*:(cluster|cluster-scheduler-config|compute-quota)/.*");
    boolean gone = finding.type() == AlertType.CLUSTER_DELETED || outcome == ConditionOutcome.GONE;
    return scope.consoleLink()
        + (onCluster && !gone
            ? "#/cluster-management/" + URLEncoder.encode(clusters.get(0), UTF_8)
            : "");
  }

  /** Its scope, with the account's name if that is known. */
  @Internal
  public String scopeLabel() {
    return scope.named(accountName);
  }

  @Internal
  public Attention attention() {
    return handling != null
        ? handling.attention()
        : silenced ? Attention.NONE : Attention.of(severity());
  }

  @Internal
  public @Nullable HoldReason reason() {
    return handling == null ? null : handling.reason();
  }

  @Internal
  public @Nullable Incident incident() {
    return handling == null ? null : handling.incident();
  }

  @Internal
  public @Nullable String pagerGroup() {
    return handling == null ? null : handling.pagerGroup();
  }

  @Internal
  public boolean burst() {
    return handling != null && handling.burst();
  }

  /**
   * For a notice of the monitor's own that no poll raised. Those of one half hour share an
   * incident.
   */
  @Internal
  public Alert inMonitorIncident() {
    var incident =
        new Incident(
            Text.hash(scope.id() + " " + time.getEpochSecond() / Incident.QUIET.toSeconds()),
            Incident.MONITOR);
    Attention attention = finding.type() == AlertType.MONITOR_DIGEST ? Attention.TELL : attention();
    return new Alert(
        id,
        scope,
        time,
        state,
        silenced,
        finding,
        outcome,
        new Handling(attention, null, incident, false, null),
        null);
  }

  /** The values of the {@code String.Array} message attributes, by name. */
  private Map<String, List<String>> attributes() {
    Audience audience = finding.audience();
    var attributes =
        new HashMap<>(
            Map.of(
                "account", List.of(scope.account()),
                "region", List.of(scope.region()),
                "type", List.of(finding.type().label()),
                "state", List.of(state.label()),
                "acceleratorType", audience.acceleratorTypes(),
                "cluster", audience.clusters(),
                "team", audience.teams()));
    if (audience.summedUp() != null) {
      audience
          .summedUp()
          .forEach(
              (name, values) ->
                  attributes.merge(
                      name,
                      values,
                      (own, more) -> Stream.concat(own.stream(), more.stream()).toList()));
    }
    return attributes;
  }

  /** Every value that any of the alerts has, by attribute. None is empty. */
  @Internal
  public static Map<String, List<String>> attributes(List<Alert> alerts) {
    var values = new TreeMap<String, Set<String>>();
    alerts.forEach(
        alert ->
            alert
                .attributes()
                .forEach(
                    (name, own) ->
                        values.computeIfAbsent(name, unused -> new TreeSet<>()).addAll(own)));
    var lists = new TreeMap<String, List<String>>();
    values.forEach((name, all) -> lists.put(name, List.copyOf(all)));
    lists.values().removeIf(List::isEmpty);
    return lists;
  }

  /** A resolution of the first release has no outcome, and counts as one. */
  @Internal
  public boolean recovered() {
    return state == State.RESOLVED && (outcome == null || outcome == ConditionOutcome.RECOVERED);
  }

  public String key() {
    return finding.key();
  }

  public Severity severity() {
    return finding.severity();
  }
}
