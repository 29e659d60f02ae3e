package io.hpmon.rules.digest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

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
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums up the alerts that triage kept for the digest, a line for each cluster or plan. */
@Internal
public final class HeldAlertSummary {
  /**
   * The noun for counting alerts of each type. Other types are rare, so their titles are listed.
   */
  private static final Map<AlertType, String> NOUNS =
      Map.ofEntries(
          Map.entry(AlertType.NODE_UNHEALTHY, "node fault"),
          Map.entry(AlertType.CLUSTER_ERROR, "error event"),
          Map.entry(AlertType.CLUSTER_DEGRADED, "group shortage"),
          Map.entry(AlertType.PLAN_IDLE, "idle period"),
          Map.entry(AlertType.PLAN_UNHEALTHY, "unhealthy period"),
          Map.entry(AlertType.CAPACITY_IDLE, "idle period"),
          Map.entry(AlertType.RESERVATION_STARTING, "later start warning"),
          Map.entry(AlertType.CAPACITY_STARTING, "later start warning"),
          Map.entry(AlertType.RESERVATION_EXPIRING, "later expiry warning"),
          Map.entry(AlertType.MONITOR_BLIND, "read failure"));

  /** {@code about} is a cluster's or plan's name. */
  public record Line(
      Scope scope,
      String about,
      int alerts,
      String summary,
      List<HoldReason> reasons,
      Severity severity,
      List<AlertType> types) {}

  private record Subject(Scope scope, String about) {
    static Subject of(Alert alert) {
      Incident incident = alert.incident();
      return new Subject(
          alert.scope(), incident == null ? alert.finding().name() : incident.about());
    }
  }

  private HeldAlertSummary() {}

  /** Returns the lines with the most alerts first. */
  public static List<Line> lines(List<Alert> held, List<ScopeState> states) {
    var openHeadlines = new HashMap<String, String>();
    for (ScopeState state : states) {
      state
          .openConditions()
          .forEach(open -> openHeadlines.put(open.finding().key(), open.headline()));
    }
    return held.stream()
        .collect(groupingBy(Subject::of, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(group -> line(group.getKey(), group.getValue(), openHeadlines, states))
        .sorted(Comparator.comparing(Line::alerts).reversed())
        .toList();
  }

  private static Line line(
      Subject subject,
      List<Alert> alerts,
      Map<String, String> openHeadlines,
      List<ScopeState> states) {
    var byType =
        alerts.stream()
            .collect(groupingBy(alert -> alert.finding().type(), TreeMap::new, toList()));
    String summary =
        byType.values().stream()
            .map(ofType -> summary(ofType, openHeadlines, hasAllNodes(subject, states)))
            .collect(joining("; "));
    List<HoldReason> reasons =
        alerts.stream()
            .flatMap(alert -> Stream.ofNullable(alert.reason()))
            .distinct()
            .sorted()
            .toList();
    return new Line(
        subject.scope(),
        subject.about(),
        alerts.size(),
        summary,
        reasons,
        Severity.highest(alerts.stream().map(Alert::severity)),
        alerts.stream().map(alert -> alert.finding().type()).distinct().toList());
  }

  /** Sums up alerts of one type. {@code open} has the headline of each open condition, by key. */
  private static String summary(List<Alert> alerts, Map<String, String> open, boolean hasAllNodes) {
    AlertType type = alerts.get(0).finding().type();
    String noun = NOUNS.get(type);
    var listedByTitle = EnumSet.of(HoldReason.TOLD_ELSEWHERE, HoldReason.ACKNOWLEDGED);
    if (noun == null || alerts.stream().map(Alert::reason).allMatch(listedByTitle::contains)) {
      var latest = new LinkedHashMap<String, String>();
      for (Alert alert : alerts) {
        latest.put(alert.key(), open.getOrDefault(alert.key(), alert.finding().title()));
      }
      return Words.list(List.copyOf(latest.values()));
    }
    List<Alert> occurrences = occurrences(alerts);
    if (occurrences.isEmpty()) {
      return type == AlertType.NODE_UNHEALTHY
          ? Words.count(alerts.size(), "repeated node event")
          : Words.count(alerts.size(), "earlier " + noun) + " ended";
    }
    String counted = Words.count(occurrences.size(), noun);
    String all = occurrences.size() == 1 ? ", " : ", all ";
    if (type == AlertType.NODE_UNHEALTHY) {
      long unrepaired =
          occurrences.stream().filter(alert -> alert.severity() != Severity.INFO).count();
      return counted
          + worstNodeInWords(occurrences)
          + (unrepaired > 0
              ? ", " + unrepaired + " not being repaired"
              : all + (hasAllNodes ? "repaired" : "left to HyperPod to repair"));
    }
    if (countsEach(occurrences.get(0))) {
      return counted;
    }
    long stillOpen =
        occurrences.stream().map(Alert::key).distinct().filter(open::containsKey).count();
    return counted + (stillOpen == 0 ? all + "ended" : ", " + stillOpen + " still open");
  }

  /** Every notice and expiry warning counts. A condition counts only when it opens. */
  private static List<Alert> occurrences(List<Alert> alerts) {
    var occurrences = new ArrayList<Alert>();
    var openKeys = new HashSet<String>();
    for (Alert alert : alerts) {
      if (alert.state() == Alert.State.RESOLVED) {
        openKeys.remove(alert.key());
      } else if (alert.reason() != HoldReason.SAME_FAULT
          && (openKeys.add(alert.key()) || countsEach(alert))) {
        occurrences.add(alert);
      }
    }
    return occurrences;
  }

  private static boolean countsEach(Alert alert) {
    return alert.state() == Alert.State.NOTICE
        || alert.finding().type() == AlertType.RESERVATION_EXPIRING;
  }

  private static String worstNodeInWords(List<Alert> faults) {
    var countByNode = new TreeMap<String, Integer>();
    for (Alert fault : faults) {
      countByNode.merge(Detail.INSTANCE_ID.of(fault.finding()).orElse(""), 1, Integer::sum);
    }
    return countByNode.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .filter(most -> most.getValue() > 2)
        .map(most -> " (" + most.getValue() + " on node " + most.getKey() + ")")
        .orElse("");
  }

  /** HyperPod sends no event when a repair is done, but a cluster with all its nodes shows that. */
  private static boolean hasAllNodes(Subject subject, List<ScopeState> states) {
    return states.stream()
        .filter(state -> state.scope().equals(subject.scope()))
        .flatMap(state -> state.live(Cluster.class).stream())
        .anyMatch(
            cluster ->
                cluster.name().equals(subject.about())
                    && cluster.has("InService")
                    && cluster.groups().stream().noneMatch(Group::belowTarget));
  }
}
