package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.StillOpen;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.digest.DigestRows;
import io.hpmon.model.triage.Handling;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Takes out of an alert what is not meant for a route. A route that matches on teams, clusters or
 * accounts gets only their part of the digest, and of the lines about other open conditions.
 */
final class OwnNews {
  private OwnNews() {}

  /** The route's version of a digest, if it has one. Any other alert is returned as it is. */
  static Optional<Alert> digestFor(Route route, Alert alert, ZoneId zone) {
    if (alert.finding().type() != AlertType.MONITOR_DIGEST || alert.state() != Alert.State.NOTICE) {
      return Optional.of(alert);
    }
    Handling handling = alert.handling();
    DigestRows all = handling == null ? null : handling.digestRows();
    if (handling == null || all == null) {
      // Without its rows a digest cannot be divided, so only a route for everyone may get it.
      return route.match().namesOwners() ? Optional.empty() : Optional.of(alert);
    } else if (!route.match().namesOwners()) {
      return Optional.of(alert.with(handling.withDigestRows(null)));
    }
    DigestRows own = all.only(route.match()::concerns);
    Finding whole = alert.finding();
    Finding finding =
        whole
            .reworded(own.title(), own.summary(zone), whole.nextSteps(), whole.details())
            .at(Severity.highest(own.rows().stream().map(DigestRow::severity)))
            .with(audience(own, whole.audience()));
    return Optional.of(Bounds.fit(alert.with(finding).with(handling.withDigestRows(own))));
  }

  /** A digest passes a filter by the attributes of its rows, so a team without any gets none. */
  private static Audience audience(DigestRows own, Audience whole) {
    Audience ofRows =
        own.rows().stream().map(DigestRow::audience).reduce(Audience.NONE, Audience::plus);
    List<Scope> scopes =
        own.rows().stream().map(row -> requireNonNull(row.scope())).distinct().toList();
    var summedUp =
        new TreeMap<>(requireNonNullElse(whole.summedUp(), Map.<String, List<String>>of()));
    summedUp.put(
        "type",
        own.rows().stream()
            .flatMap(row -> row.types().stream())
            .map(AlertType::label)
            .distinct()
            .toList());
    summedUp.put("account", scopes.stream().map(Scope::account).toList());
    summedUp.put("region", scopes.stream().map(Scope::region).toList());
    return new Audience(
        whole.acceleratorTypes(),
        ofRows.clusters(),
        ofRows.teams(),
        summedUp,
        ofRows.otherAccounts());
  }

  /** Writes the lines about the incident's other open conditions anew, of those that match. */
  static Alert stillOpenFor(Route route, Alert alert, StoredConditions stored, ZoneId zone) {
    Handling handling = alert.handling();
    Integer from = handling == null ? null : handling.stillOpenFrom();
    if (from == null || !route.match().namesOwners()) {
      return alert;
    }
    List<OpenCondition> others =
        stored.alsoOpen(alert).stream()
            .filter(open -> route.match().concerns(alert.scope(), open.finding().audience()))
            .toList();
    Finding finding = alert.finding();
    var summary =
        new StringJoiner("\n")
            .add(finding.summary().substring(0, Math.min(from, finding.summary().length())));
    StillOpen.lines(others, open -> open, zone).forEach(summary::add);
    return alert.with(
        finding.reworded(
            finding.title(), summary.toString(), finding.nextSteps(), finding.details()));
  }
}
