package io.hpmon.rules.digest;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.model.alert.StoredAudiences;
import io.hpmon.model.cluster.UpcomingPatch;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.digest.DigestRow.Section;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.rules.plan.Renewals;
import io.hpmon.rules.reserved.RecentUse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the digest about what is open and what lies ahead, across scopes. {@link UseSections}
 * and {@link CostSections} have the rest.
 *
 * @param onPlans by a plan's ARN, whom its rows concern
 */
@Internal
public record DigestSections(
    List<ScopeState> states, Instant now, ZoneId zone, Map<String, Audience> onPlans) {
  private static final Duration HORIZON = Duration.ofDays(14);

  /** The advice for conditions that are not faults, and that last until someone decides. */
  private static final Map<AlertType, String> ADVICE_BY_TYPE =
      Map.of(
          AlertType.PLAN_IDLE,
          "Use the plan, share it, or accept the cost.",
          AlertType.CAPACITY_IDLE,
          "Use the reservation, or accept the cost.",
          AlertType.CLUSTER_GPUS_IDLE,
          "Run jobs on the cluster, scale it down, or accept the cost.",
          AlertType.CLUSTER_STRANDED,
          "Give the group other capacity, or scale it to zero.");

  private record Open(Scope scope, OpenCondition condition) {
    Finding finding() {
      return condition.finding();
    }

    @Nullable HoldReason hold() {
      return condition.telling().hold();
    }
  }

  public DigestSections(List<ScopeState> states, Instant now, ZoneId zone) {
    this(states, now, zone, StoredAudiences.ofPlans(states));
  }

  /** A warning for each scope that has not been polled lately. */
  public List<DigestRow> overdue() {
    return states.stream()
        .flatMap(
            state ->
                ScopeHead.overdueAmong(List.of(state), now)
                    .map(
                        warning ->
                            DigestRow.of(
                                Section.OVERDUE,
                                warning,
                                state.scope(),
                                StoredAudiences.ofScope(state)))
                    .stream())
        .toList();
  }

  /** Lists used capacity that ends soon, earliest first, and then idle or stranded capacity. */
  public List<DigestRow> decisions() {
    Stream<DigestRow> ends =
        blocksToDecide()
            .map(
                block ->
                    row(Section.DECISIONS, decisionRow(block), block).about(countdowns(block)));
    Stream<DigestRow> choices =
        conditions()
            .filter(DigestSections::awaitsDecision)
            .map(
                open ->
                    row(
                        Section.DECISIONS,
                        headline(open) + ". " + ADVICE_BY_TYPE.get(open.finding().type()),
                        open));
    return Stream.concat(ends, choices).toList();
  }

  private List<Finding> countdowns(ReservedBlock block) {
    return memory(block).open().values().stream()
        .filter(open -> isCountdownOf(List.of(subjectOf(block)), open))
        .map(OpenCondition::finding)
        .toList();
  }

  private String decisionRow(ReservedBlock block) {
    boolean extensible = block.reserved().extendBy(block.block()).filter(now::isBefore).isPresent();
    Purchase purchase = block.reserved().bought();
    boolean pending =
        purchase != null
            && purchase
                .pending()
                .filter(extension -> extension.end().isAfter(block.endOr(Instant.MAX)))
                .isPresent();
    String advice =
        pending
            ? "An extension is waiting for payment: check that the payment succeeds."
            : extensible
                ? "Extend it, move the work, or let it expire."
                : "Move or save the work before that time.";
    Instant end = block.reclaimTime();
    String time = Words.span(Duration.between(now, end)) + ", at " + Words.when(end, zone);
    return capacityInWords(block) + " " + block.endInWords() + " in " + time + ". " + advice;
  }

  /** Lists the open conditions that {@link #decisions} does not cover, the most severe first. */
  public List<DigestRow> open() {
    List<String> subjects = blocksToDecide().map(DigestSections::subjectOf).toList();
    return conditions()
        .filter(open -> !awaitsDecision(open) && !isCountdownOf(subjects, open.condition()))
        .map(open -> row(Section.OPEN, openRow(open), open))
        .toList();
  }

  /** Lists the starts of the next 14 days, and the ends that need no decision. */
  public List<DigestRow> ahead() {
    record Row(Instant time, String text, ReservedBlock block) {}
    var rows = new ArrayList<Row>();
    for (ReservedBlock block : ReservedBlock.in(states)) {
      if (block.block().over(now)) {
        continue;
      }
      if (block.opens() && block.start().isAfter(now)) {
        rows.add(new Row(block.start(), capacityInWords(block) + " start", block));
      }
      if (block.closes() && !needsDecision(block)) {
        rows.add(
            new Row(block.reclaimTime(), capacityInWords(block) + " " + block.endInWords(), block));
      }
    }
    return rows.stream()
        .filter(row -> !row.time().isAfter(now.plus(HORIZON)))
        .sorted(Comparator.comparing(Row::time))
        .map(
            row ->
                row(Section.AHEAD, Words.when(row.time(), zone) + ": " + row.text(), row.block()))
        .toList();
  }

  /** Lists every patch that AWS has scheduled, however far ahead it is. */
  public List<DigestRow> patches() {
    return UpcomingPatch.in(states, now).stream().map(this::patchRow).toList();
  }

  private DigestRow patchRow(UpcomingPatch upcoming) {
    String text =
        Words.when(upcoming.patch().time(), zone)
            + ": "
            + upcoming.inWords()
            + scopeSuffix(upcoming.scope())
            + (upcoming.patch().evictsJobs() ? ", and evicts its jobs" : "");
    Audience audience =
        StoredAudiences.ofCluster(stateOf(upcoming.scope()).orElseThrow(), upcoming.cluster());
    return DigestRow.of(Section.PATCHES, text, upcoming.scope(), audience);
  }

  public List<DigestRow> renewals() {
    var rows = new ArrayList<DigestRow>();
    for (var renewal : Renewals.of(states, now)) {
      String capacity =
          Words.chips(renewal.block())
              + " of plan "
              + renewal.plan().name()
              + scopeSuffix(renewal.scope());
      var parts = new StringJoiner(", ").add(capacity);
      if (renewal.usedPercent() != null) {
        parts.add(renewal.usedPercent() + "% used");
      }
      renewal.gpus().inWords().ifPresent(parts::add);
      if (renewal.monthPrice() != null) {
        parts.add(
            Words.money(renewal.monthPrice(), renewal.plan().currency())
                + " per 30 days at the current price");
      }
      String text = Words.when(renewal.end(), zone) + ": " + parts + ", " + renewal.cover();
      rows.add(row(Section.RENEWALS, text, renewal.scope(), renewal.plan().arn()));
    }
    return rows;
  }

  /** A row for each cluster or plan. Every one of the alerts must concern {@code audience}. */
  public List<DigestRow> held(List<Alert> alerts, Audience audience) {
    return HeldAlertSummary.lines(alerts, states).stream()
        .map(
            line ->
                new DigestRow(
                    Section.HELD,
                    line.about() + scopeSuffix(line.scope()) + ": " + line.summary(),
                    line.scope(),
                    audience,
                    line.severity(),
                    line.alerts(),
                    line.types()))
        .toList();
  }

  private DigestRow row(Section section, String text, ReservedBlock block) {
    return row(section, text, block.scope(), block.reserved().arn());
  }

  DigestRow row(Section section, String text, Scope scope, String planArn) {
    return DigestRow.of(section, text, scope, onPlans.getOrDefault(planArn, Audience.NONE));
  }

  private static DigestRow row(Section section, String text, Open open) {
    return DigestRow.of(section, text, open.scope(), open.finding().audience())
        .about(List.of(open.finding()));
  }

  private Stream<ReservedBlock> blocksToDecide() {
    return ReservedBlock.in(states).stream().filter(this::needsDecision);
  }

  private boolean needsDecision(ReservedBlock block) {
    return block.closes()
        && requireNonNull(block.stretch()).running(now)
        && now.isBefore(block.reclaimTime())
        && !block.reclaimTime().isAfter(now.plus(HORIZON))
        && (!Objects.equals(block.reserved().instancesInUse(), 0)
            || RecentUse.peak(memory(block).marks(), block.reclaimTime(), now) > 0)
        && !alreadyDecided(block);
  }

  /** Silencing or acknowledging the block's countdown counts as a decision. */
  private boolean alreadyDecided(ReservedBlock block) {
    return memory(block).open().values().stream()
        .anyMatch(
            open -> isCountdownOf(List.of(subjectOf(block)), open) && silencedOrAcknowledged(open));
  }

  private static String subjectOf(ReservedBlock block) {
    return block.reserved().subjectOf(block.block());
  }

  private static boolean isCountdownOf(List<String> subjects, OpenCondition open) {
    return open.basis().progress() != null && subjects.contains(open.finding().subject());
  }

  private static boolean silencedOrAcknowledged(OpenCondition open) {
    return open.silenced() || open.telling().acknowledgement() != null;
  }

  private Memory memory(ReservedBlock block) {
    ScopeState state = stateOf(block.scope()).orElseThrow();
    return requireNonNull(state.resources().get(block.reserved().arn())).memory();
  }

  private static boolean awaitsDecision(Open open) {
    return ADVICE_BY_TYPE.containsKey(open.finding().type())
        && !silencedOrAcknowledged(open.condition())
        && open.hold() != HoldReason.LAST_DAY
        && open.hold() != HoldReason.GROUPS_SHORT
        && open.hold() != HoldReason.CLUSTER_OUTAGE
        && open.hold() != HoldReason.CLUSTER_UPDATE;
  }

  /**
   * Lists open conditions, the most severe first. A condition of a shared plan is listed only under
   * the account that notifies people of it, if that account has it open.
   */
  private Stream<Open> conditions() {
    var all = new ArrayList<Open>();
    for (ScopeState state : states) {
      state.openConditions().forEach(condition -> all.add(new Open(state.scope(), condition)));
    }
    return all.stream()
        .filter(
            open ->
                open.hold() != HoldReason.TOLD_ELSEWHERE
                    || all.stream().noneMatch(other -> notifiesOf(other, open.finding())))
        .sorted(Comparator.comparing((Open open) -> open.finding().severity()).reversed());
  }

  private static boolean notifiesOf(Open open, Finding finding) {
    return open.hold() != HoldReason.TOLD_ELSEWHERE
        && open.finding().type() == finding.type()
        && open.finding().subject().equals(finding.subject());
  }

  private String openRow(Open open) {
    String row = open.finding().severity() + " " + headline(open);
    Acknowledgement acknowledgement = open.condition().telling().acknowledgement();
    HoldReason hold = open.hold();
    if (open.condition().silenced()) {
      return row + " (silenced)";
    } else if (acknowledgement != null) {
      return row + " (" + acknowledgement.inWords() + ")";
    }
    return hold == null ? row : row + " (held back: " + hold.words() + ")";
  }

  private String headline(Open open) {
    String since = Words.when(open.condition().since(), zone);
    return open.condition().headline() + scopeSuffix(open.scope()) + ", since " + since;
  }

  private String capacityInWords(ReservedBlock block) {
    return block.inWords() + scopeSuffix(block.scope());
  }

  String scopeSuffix(Scope scope) {
    String account = stateOf(scope).map(state -> state.head().accountName()).orElse(null);
    return states.size() == 1 ? "" : " (" + scope.named(account) + ")";
  }

  Optional<ScopeState> stateOf(Scope scope) {
    return states.stream().filter(state -> state.scope().equals(scope)).findFirst();
  }
}
