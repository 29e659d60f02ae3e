package io.hpmon.rules.digest;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up the alerts that triage kept for the digest, a line for each cluster or plan. */
@Internal
public final class HeldAlertSummary {
  /** What a type counts as. One that is not here is rare enough to be given by its title. */
  private static final Map<AlertType, String> NOUNS =
      Map.of(
          AlertType.NODE_UNHEALTHY,
          "node fault",
          AlertType.CLUSTER_ERROR,
          "error event",
          AlertType.CLUSTER_DEGRADED,
          "group shortage",
          AlertType.PLAN_IDLE,
          "idle spell",
          AlertType.PLAN_UNHEALTHY,
          "unhealthy spell",
          AlertType.CAPACITY_IDLE,
          "idle spell",
          AlertType.RESERVATION_STARTING,
          "further start warning",
          AlertType.RESERVATION_EXPIRING,
          "further expiry warning",
          AlertType.MONITOR_BLIND,
          "read outage");

  /** {@code about} is a cluster's or plan's name. */
  public record Line(Scope scope, String about, int alerts, String summary, List<String> reasons) {}

  private record Place(Scope scope, String about) {}

  private HeldAlertSummary() {}

  /** The most alerts first. */
  public static List<Line> lines(List<Alert> held, List<ScopeState> states) {
    var byPlace = new LinkedHashMap<Place, List<Alert>>();
    for (Alert alert : held) {
      Incident incident = alert.incident();
      byPlace
          .computeIfAbsent(
              new Place(
                  alert.scope(), incident == null ? alert.finding().name() : incident.about()),
              unused -> new ArrayList<>())
          .add(alert);
    }
    var open = new HashMap<String, String>();
    states.forEach(
        state ->
            state
                .openConditions()
                .forEach(condition -> open.put(condition.finding().key(), condition.headline())));
    var lines = new ArrayList<Line>();
    byPlace.forEach(
        (place, alerts) -> {
          var byType = new TreeMap<AlertType, List<Alert>>();
          alerts.forEach(
              alert ->
                  byType
                      .computeIfAbsent(alert.finding().type(), unused -> new ArrayList<>())
                      .add(alert));
          String summary =
              byType.values().stream()
                  .map(ofType -> summary(ofType, open, whole(place, states)))
                  .collect(Collectors.joining("; "));
          List<String> reasons =
              alerts.stream()
                  .flatMap(alert -> Stream.ofNullable(alert.reason()))
                  .distinct()
                  .sorted()
                  .map(HoldReason::words)
                  .toList();
          lines.add(new Line(place.scope(), place.about(), alerts.size(), summary, reasons));
        });
    lines.sort(Comparator.comparing(Line::alerts).reversed());
    return lines;
  }

  /** {@code open} has the headline of each open condition, by key. */
  private static String summary(
      List<Alert> alerts, Map<String, String> open, boolean clusterWhole) {
    AlertType type = alerts.get(0).finding().type();
    String noun = NOUNS.get(type);
    if (noun == null
        || alerts.stream()
            .allMatch(
                alert ->
                    alert.reason() == HoldReason.TOLD_ELSEWHERE
                        || alert.reason() == HoldReason.ACKNOWLEDGED)) {
      var latest = new LinkedHashMap<String, String>();
      alerts.forEach(
          alert ->
              latest.put(alert.key(), open.getOrDefault(alert.key(), alert.finding().title())));
      return Words.list(List.copyOf(latest.values()));
    }
    List<Alert> begun = begun(alerts);
    if (begun.isEmpty()) {
      return type == AlertType.NODE_UNHEALTHY
          ? Words.count(alerts.size(), "repeated node event")
          : Words.count(alerts.size(), "earlier " + noun) + " ended";
    }
    String counted = Words.count(begun.size(), noun);
    String all = begun.size() == 1 ? ", " : ", all ";
    if (type == AlertType.NODE_UNHEALTHY) {
      long left = begun.stream().filter(alert -> alert.severity() != Severity.INFO).count();
      return counted
          + mostOfOneNode(begun)
          + (left > 0
              ? ", " + left + " not being repaired"
              : all + (clusterWhole ? "repaired" : "left to HyperPod to repair"));
    }
    if (countsEach(begun.get(0))) {
      return counted;
    }
    long still = begun.stream().map(Alert::key).distinct().filter(open::containsKey).count();
    return counted + (still == 0 ? all + "over" : ", " + still + " still open");
  }

  /** A condition that gets worse is still one. Each notice and each stage counts. */
  private static List<Alert> begun(List<Alert> alerts) {
    var begun = new ArrayList<Alert>();
    var going = new HashSet<String>();
    for (Alert alert : alerts) {
      if (alert.state() == Alert.State.RESOLVED) {
        going.remove(alert.key());
      } else if (alert.reason() != HoldReason.SAME_FAULT
          && (going.add(alert.key()) || countsEach(alert))) {
        begun.add(alert);
      }
    }
    return begun;
  }

  private static boolean countsEach(Alert alert) {
    return alert.state() == Alert.State.NOTICE
        || alert.finding().type() == AlertType.RESERVATION_EXPIRING;
  }

  private static String mostOfOneNode(List<Alert> faults) {
    return faults.stream()
        .collect(
            Collectors.groupingBy(
                alert -> Detail.INSTANCE_ID.of(alert.finding()).orElse(""),
                TreeMap::new,
                Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .filter(most -> most.getValue() > 2)
        .map(most -> " (" + most.getValue() + " of " + most.getKey() + ")")
        .orElse("");
  }

  /** HyperPod never says that a repair is done, but a cluster with no node missing shows it. */
  private static boolean whole(Place place, List<ScopeState> states) {
    return states.stream()
        .filter(state -> state.scope().equals(place.scope()))
        .flatMap(state -> state.live(Cluster.class).stream())
        .anyMatch(
            cluster ->
                cluster.name().equals(place.about())
                    && cluster.has("InService")
                    && cluster.groups().stream().noneMatch(Group::belowTarget));
  }
}
