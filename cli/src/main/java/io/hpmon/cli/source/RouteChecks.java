package io.hpmon.cli.source;

import io.hpmon.cli.source.Doctor.Check;
import io.hpmon.cli.source.Doctor.Verdict;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Words;
import io.hpmon.model.health.RouteStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Checks each route's backlog and last error, for {@link Doctor}. */
record RouteChecks(List<RouteStatus> statuses, List<Envelope> waiting, Instant now) {
  List<Check> checks() {
    if (statuses.isEmpty()) {
      return List.of(
          new Check(
              "Routes", Verdict.NOTE, "None yet: the secret has none, or no poll has read it"));
    }
    return statuses.stream()
        .sorted(Comparator.comparing(RouteStatus::route))
        .map(this::check)
        .toList();
  }

  private Check check(RouteStatus status) {
    Lane lane = status.route().equals(RouteStatus.ALL) ? Lane.ROUTES : Lane.route(status.route());
    List<Instant> times =
        waiting.stream()
            .filter(envelope -> envelope.lane().equals(lane))
            .map(envelope -> envelope.alert().time())
            .toList();
    String backlog =
        times.isEmpty()
            ? "Nothing waits"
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
