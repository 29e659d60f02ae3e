package io.hpmon.cli.source;

import io.hpmon.cli.source.Doctor.Check;
import io.hpmon.cli.source.Doctor.Verdict;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.route.NoticeEnds;
import io.hpmon.model.Cluster;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.model.health.RouteStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks each route's backlog and last error, and the names in its filter, for {@link Doctor}. */
record RouteChecks(
    List<RouteStatus> statuses, List<Envelope> waiting, List<ScopeState> states, Instant now) {
  List<Check> checks() {
    if (statuses.isEmpty()) {
      return List.of(
          new Check(
              "Routes",
              Verdict.NOTE,
              "No routes yet: the secret has no routes, or no poll has read the secret"));
    }
    return statuses.stream()
        .sorted(Comparator.comparing(RouteStatus::route))
        .flatMap(status -> Stream.concat(Stream.of(check(status)), unknownNames(status).stream()))
        .toList();
  }

  /** Only a note, because the team or cluster may be created soon. */
  private Optional<Check> unknownNames(RouteStatus status) {
    Map<String, Set<String>> known =
        Map.of(
            "team",
                states.stream()
                    .flatMap(state -> state.teams().stream())
                    .collect(Collectors.toSet()),
            "cluster",
                states.stream()
                    .flatMap(state -> state.live(Cluster.class).stream())
                    .map(Cluster::name)
                    .collect(Collectors.toSet()));
    var unknown = new ArrayList<String>();
    new TreeMap<>(known)
        .forEach(
            (attribute, names) ->
                status.entryOrUnknown().match().getOrDefault(attribute, List.of()).stream()
                    .filter(name -> !names.contains(name))
                    .forEach(name -> unknown.add(attribute + " " + name)));
    return unknown.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Check(
                "Route " + status.route(),
                Verdict.NOTE,
                "Its match names "
                    + Words.list(unknown)
                    + ", which the stack does not know. Check the spelling: hpmon status lists the"
                    + " teams and clusters."));
  }

  private Check check(RouteStatus status) {
    Lane lane = status.route().equals(RouteStatus.ALL) ? Lane.ROUTES : Lane.route(status.id());
    List<Instant> times =
        waiting.stream()
            .filter(envelope -> envelope.lane().equals(lane) && !NoticeEnds.notDue(envelope, now))
            .map(envelope -> envelope.alert().time())
            .toList();
    String backlog =
        times.isEmpty()
            ? "No alerts are waiting"
            : Words.count(times.size(), "alert")
                + (times.size() >= DeployedStack.MAX_ENVELOPES_PER_LANE ? " or more" : "")
                + " waiting, the oldest from "
                + ago(Collections.min(times));
    Instant since = status.failingSince();
    Instant failedAt = status.failedAt();
    String error =
        since != null
            ? ". Failing since " + ago(since) + ": " + status.error()
            : failedAt != null ? ". Last error " + ago(failedAt) + ": " + status.error() : "";
    return new Check(
        "Route " + status.route(), since == null ? Verdict.OK : Verdict.PROBLEM, backlog + error);
  }

  private String ago(Instant time) {
    return Words.span(Duration.between(time, now)) + " ago";
  }
}
