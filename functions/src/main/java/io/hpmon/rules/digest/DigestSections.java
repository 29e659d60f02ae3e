package io.hpmon.rules.digest;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cost.Charge;
import io.hpmon.cost.Ledger;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.rules.plan.Renewals;
import io.hpmon.rules.reserved.RecentUse;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of each section of the digest, across scopes. */
@Internal
public record DigestSections(List<ScopeState> states, Instant now, ZoneId zone) {
  private static final Duration HORIZON = Duration.ofDays(14);

  /** Conditions that no fault causes, and that last until someone chooses what to do. */
  private static final Map<AlertType, String> CHOICES =
      Map.of(
          AlertType.PLAN_IDLE,
          "Put it to use, share it, or accept the cost.",
          AlertType.CAPACITY_IDLE,
          "Put it to use, or accept the cost.",
          AlertType.CLUSTER_STRANDED,
          "Give it other capacity, or scale it to zero.");

  private record Open(Scope scope, OpenCondition condition) {}

  /**
   * Capacity in use that is about to go, the soonest first, and then what sits idle or stranded.
   */
  public List<String> decisions() {
    var rows = new ArrayList<String>();
    for (ReservedBlock one : ReservedBlock.in(states)) {
      if (needsDecision(one)) {
        boolean extensible = one.reserved().extendBy(one.block()).filter(now::isBefore).isPresent();
        rows.add(
            what(one)
                + " "
                + one.fate()
                + " in "
                + Words.span(Duration.between(now, one.reclaimTime()))
                + ", at "
                + Words.when(one.reclaimTime(), zone)
                + ". "
                + (extensible
                    ? "Extend it, move the work, or let it run out."
                    : "Move the work, or save it by then."));
      }
    }
    conditions()
        .filter(DigestSections::isChoice)
        .forEach(
            open ->
                rows.add(
                    open.condition().headline()
                        + where(open.scope())
                        + ", since "
                        + Words.when(open.condition().since(), zone)
                        + ". "
                        + CHOICES.get(open.condition().finding().type())));
    return rows;
  }

  /** All other open conditions, the most severe first. */
  public List<String> open() {
    List<String> decided =
        ReservedBlock.in(states).stream()
            .filter(this::needsDecision)
            .map(one -> one.reserved().subjectOf(one.block()))
            .toList();
    return conditions()
        .filter(
            open ->
                !isChoice(open)
                    && !(open.condition().basis().progress() != null
                        && decided.contains(open.condition().finding().subject())))
        .map(this::row)
        .toList();
  }

  /** Starts, and the ends that need no decision. */
  public List<String> ahead() {
    record Row(Instant time, String text) {}
    var rows = new ArrayList<Row>();
    for (ReservedBlock one : ReservedBlock.in(states)) {
      if (one.block().over(now)) {
        continue;
      }
      if (one.opens() && one.start().isAfter(now)) {
        rows.add(new Row(one.start(), what(one) + " start"));
      }
      if (one.closes() && !needsDecision(one)) {
        rows.add(new Row(one.reclaimTime(), what(one) + " " + one.fate()));
      }
    }
    return rows.stream()
        .filter(row -> !row.time().isAfter(now.plus(HORIZON)))
        .sorted(Comparator.comparing(Row::time))
        .map(row -> Words.when(row.time(), zone) + ": " + row.text())
        .toList();
  }

  public List<String> renewals() {
    return Renewals.of(states, now).stream()
        .map(
            row ->
                Words.when(row.end(), zone)
                    + ": "
                    + Words.chips(row.block())
                    + " of plan "
                    + row.plan().name()
                    + where(row.scope())
                    + (row.usedPercent() == null ? "" : ", " + row.usedPercent() + "% used")
                    + (row.monthPrice() == null
                        ? ""
                        : ", "
                            + Words.money(row.monthPrice(), row.plan().currency())
                            + " per 30 days at its rate")
                    + ", "
                    + row.cover())
        .toList();
  }

  /** The totals, and then the plans with the most idle cost first. */
  public List<String> costs(List<Ledger.Line> lines) {
    var rows = new ArrayList<String>();
    Ledger.totals(lines)
        .forEach((currency, total) -> rows.add("In all: " + cost(total, true, currency)));
    lines.stream()
        .sorted(Comparator.comparing((Ledger.Line line) -> line.charge().idleCost()).reversed())
        .forEach(
            line ->
                rows.add(
                    line.costs().terms().name()
                        + where(line.costs().scope())
                        + ": "
                        + cost(
                            line.charge(),
                            line.costs().priced(),
                            line.costs().terms().currency())));
    return rows;
  }

  private static String cost(Charge charge, boolean priced, @Nullable String currency) {
    if (charge.known() == 0) {
      return (priced ? Words.money(charge.cost(), currency) + "; " : "")
          + "the use of its "
          + Words.count(charge.reserved() / 3600, "instance-hour")
          + " is unknown";
    }
    return (priced
            ? Words.money(charge.cost(), currency)
                + ", of which "
                + Words.money(charge.idleCost(), currency)
                + " idle; "
            : "")
        + charge.idle() / 3600
        + " of "
        + Words.count(charge.reserved() / 3600, "instance-hour")
        + " idle"
        + (charge.unknown() < 3600 ? "" : ", " + charge.unknown() / 3600 + " unknown")
        + (charge.estimated() < 3600 ? "" : ", " + charge.estimated() / 3600 + " estimated");
  }

  public List<String> held(List<Alert> alerts) {
    return HeldAlertSummary.lines(alerts, states).stream()
        .map(line -> line.about() + where(line.scope()) + ": " + line.summary())
        .toList();
  }

  public List<String> idle() {
    var rows = new ArrayList<String>();

    for (var entry : ReservedBlock.owners(states).entrySet()) {
      Reserved reserved = entry.getKey();
      Usage usage = reserved.usage(now).filter(some -> some.idle() > 0).orElse(null);
      if (usage != null) {
        BigDecimal cost = usage.idleCostPerHour();
        int missing = Math.min(usage.idle(), missingOn(reserved));
        rows.add(
            Words.capitalized(reserved.named())
                + where(entry.getValue())
                + ": "
                + usage.idle()
                + " of "
                + Words.count(usage.running(), "instance")
                + " idle"
                + (cost == null
                    ? ""
                    : ", " + Words.money(cost, reserved.terms().currency()) + " an hour")
                + (missing == 0
                    ? ""
                    : " (its groups want " + missing + " of them, and have not got them)"));
      }
    }
    if (rows.size() > 1) {
      Usage.idleSpend(states, now).forEach(total -> rows.add(0, "In all: " + total + " an hour"));
    }
    return rows;
  }

  private boolean needsDecision(ReservedBlock one) {
    return one.closes()
        && requireNonNull(one.stretch()).running(now)
        && now.isBefore(one.reclaimTime())
        && !one.reclaimTime().isAfter(now.plus(HORIZON))
        && (!Objects.equals(one.reserved().instancesInUse(), 0)
            || RecentUse.peak(memory(one.scope(), one.reserved()).marks(), one.reclaimTime(), now)
                > 0)
        && !decided(one);
  }

  /** Whoever silenced or acknowledged its countdown has decided. */
  private boolean decided(ReservedBlock one) {
    return memory(one.scope(), one.reserved()).open().values().stream()
        .anyMatch(
            open ->
                open.basis().progress() != null
                    && open.finding().subject().equals(one.reserved().subjectOf(one.block()))
                    && inHand(open));
  }

  private static boolean inHand(OpenCondition open) {
    return open.silenced() || open.telling().acknowledgement() != null;
  }

  private Memory memory(Scope scope, Reserved reserved) {
    return states.stream()
        .filter(state -> state.scope().equals(scope))
        .map(state -> requireNonNull(state.resources().get(reserved.arn())).memory())
        .findFirst()
        .orElseThrow();
  }

  /** The instances that its groups want and do not have, in any scope. */
  private int missingOn(Reserved reserved) {
    return states.stream()
        .flatMap(state -> state.live(Cluster.class).stream())
        .flatMap(cluster -> cluster.groups().stream())
        .filter(group -> reserved.arn().equals(group.planArn()))
        .mapToInt(Group::missing)
        .sum();
  }

  private static boolean isChoice(Open open) {
    return CHOICES.containsKey(open.condition().finding().type())
        && !inHand(open.condition())
        && open.condition().telling().hold() != HoldReason.LAST_DAY
        && open.condition().telling().hold() != HoldReason.GROUPS_SHORT;
  }

  /** What another account tells of is there under that account. */
  private Stream<Open> conditions() {
    List<Open> all =
        states.stream()
            .flatMap(
                state ->
                    state.openConditions().stream()
                        .map(condition -> new Open(state.scope(), condition)))
            .toList();
    return all.stream()
        .filter(
            open ->
                !toldElsewhere(open)
                    || all.stream()
                        .noneMatch(
                            other ->
                                !toldElsewhere(other)
                                    && other.condition().finding().type()
                                        == open.condition().finding().type()
                                    && other
                                        .condition()
                                        .finding()
                                        .subject()
                                        .equals(open.condition().finding().subject())))
        .sorted(
            Comparator.comparing((Open open) -> open.condition().finding().severity()).reversed());
  }

  private static boolean toldElsewhere(Open open) {
    return open.condition().telling().hold() == HoldReason.TOLD_ELSEWHERE;
  }

  private String row(Open open) {
    OpenCondition condition = open.condition();
    HoldReason hold = condition.telling().hold();
    return condition.finding().severity()
        + " "
        + condition.headline()
        + where(open.scope())
        + ", since "
        + Words.when(condition.since(), zone)
        + (condition.silenced()
            ? " (silenced)"
            : condition.telling().acknowledgement() != null
                ? " (" + condition.telling().acknowledgement().inWords() + ")"
                : hold == null ? "" : " (held back: " + hold.words() + ")");
  }

  private String what(ReservedBlock one) {
    return one.inWords() + where(one.scope());
  }

  private String where(Scope scope) {
    return states.size() == 1
        ? ""
        : " ("
            + scope.named(
                states.stream()
                    .filter(state -> state.scope().equals(scope))
                    .findFirst()
                    .map(state -> state.head().accountName())
                    .orElse(null))
            + ")";
  }
}
