package io.hpmon.rules;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.digest.DigestRows;
import io.hpmon.review.Draft;
import io.hpmon.rules.digest.CostSections;
import io.hpmon.rules.digest.DigestSections;
import io.hpmon.rules.digest.UseSections;
import io.hpmon.support.Batches;
import io.hpmon.support.Json;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One message: what needs a decision, what is open, what was held back, and what lies ahead. */
public final class Digest {
  /** The rows are stored beside the digest's text, and an item holds 400 KB. */
  private static final int MAX_ROWS_BYTES = 200_000;

  private Digest() {}

  /**
   * The digest has the severity of the worst open condition. {@code scheduled} is part of its key,
   * so a retry makes the same alert.
   *
   * @deprecated It leaves out the alerts that triage held back, and last month's cost.
   */
  @Deprecated
  public static Alert of(
      Scope home, List<ScopeState> states, Instant scheduled, Instant now, ZoneId zone) {
    return of(home, states, List.of(), PeriodCosts.NONE, scheduled, now, zone);
  }

  /**
   * The digest takes the severity and attributes of the alerts that it sums up, so that it passes
   * the same subscription filters. {@code lastMonth} is empty except in a month's first digest.
   */
  @Internal
  public static Alert of(
      Scope home,
      List<ScopeState> states,
      List<Alert> held,
      PeriodCosts lastMonth,
      Instant scheduled,
      Instant now,
      ZoneId zone) {
    var summedUp = new ArrayList<>(held);
    for (ScopeState state : states) {
      for (OpenCondition open : state.openConditions()) {
        summedUp.add(new Alert("", state.scope(), now, Alert.State.FIRING, false, open.finding()));
      }
    }
    Severity severity = Severity.highest(summedUp.stream().map(Alert::severity));
    var sections = new DigestSections(states, now, zone);
    var rows = new ArrayList<DigestRow>();
    ScopeHead.overdueAmong(states, now)
        .ifPresent(warning -> rows.add(DigestRow.ofAllScopes(DigestRow.Section.OVERDUE, warning)));
    rows.addAll(sections.held(held, Audience.NONE));
    rows.addAll(otherRows(sections, lastMonth));
    var content = new DigestRows(rows, oldest(held), false);
    AlertSubject subject = AlertSubject.of(home).withPart(scheduled.toString());
    var draft =
        new Draft(subject.identity(AlertType.MONITOR_DIGEST, severity, home), home, now, zone);
    draft.title(content.title());
    content.summary(zone).lines().forEach(draft::say);
    return Alert.notice(home, now, withAudienceOf(draft.build(), summedUp), "", false)
        .inMonitorIncident();
  }

  /**
   * The same content, with no row that mixes what concerns different teams, clusters or accounts.
   */
  @Internal
  public static DigestRows rowsByAudience(
      List<ScopeState> states, List<Alert> held, PeriodCosts lastMonth, Instant now, ZoneId zone) {
    var sections = new DigestSections(states, now, zone);
    var rows = new ArrayList<>(sections.overdue());
    held.stream()
        .collect(
            Collectors.groupingBy(
                alert -> owners(alert.finding().audience()),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach((audience, alerts) -> rows.addAll(sections.held(alerts, audience)));
    rows.addAll(otherRows(sections, lastMonth));
    rows.sort(Comparator.comparing(DigestRow::section));
    List<List<DigestRow>> parts =
        Batches.of(
            rows,
            row -> new Batches.Size(0, Text.bytes(Json.write(row))),
            new Batches.Size(0, MAX_ROWS_BYTES));
    return new DigestRows(
        parts.isEmpty() ? List.of() : parts.get(0), oldest(held), parts.size() > 1);
  }

  private static Audience owners(Audience audience) {
    return new Audience(
        List.of(), audience.clusters(), audience.teams(), null, audience.otherAccounts());
  }

  private static List<DigestRow> otherRows(DigestSections sections, PeriodCosts lastMonth) {
    var capacity = new UseSections(sections);
    var costs = new CostSections(sections, lastMonth);
    return Stream.of(
            sections.decisions(),
            sections.open(),
            sections.ahead(),
            sections.patches(),
            capacity.idle(),
            capacity.gpus(),
            sections.renewals(),
            costs.byPlan(),
            costs.byCluster())
        .flatMap(List::stream)
        .toList();
  }

  private static @Nullable Instant oldest(List<Alert> held) {
    return held.stream().map(Alert::time).min(Comparator.naturalOrder()).orElse(null);
  }

  private static Finding withAudienceOf(Finding digest, List<Alert> summedUp) {
    var attributes = new TreeMap<>(Alert.attributes(summedUp));
    var audience =
        new Audience(
            take(attributes, "acceleratorType"),
            take(attributes, "cluster"),
            take(attributes, "team"),
            attributes.isEmpty() ? null : attributes);
    return digest.with(audience);
  }

  private static List<String> take(Map<String, List<String>> attributes, String name) {
    return requireNonNullElse(attributes.remove(name), List.of());
  }
}
