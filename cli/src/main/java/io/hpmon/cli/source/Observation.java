package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.delivery.EventFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ReadFault;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Transition;
import io.hpmon.model.Words;
import io.hpmon.poll.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state that a command shows, read from a stack, the live account, saved files or the demo.
 *
 * @param origin where it came from, in words
 * @param alerts the alerts of the command's own polls, so empty for a deployed stack
 * @param recent reads the last two weeks' transitions, the latest first
 * @param ledger reads the ledger
 * @param part null unless it has been narrowed to a team or a cluster
 */
public record Observation(
    String origin,
    Instant now,
    ZoneId zone,
    List<ScopeState> states,
    List<Alert> alerts,
    List<ReadFault> faults,
    Supplier<List<Transition>> recent,
    Supplier<Ledger> ledger,
    @Nullable SelectedPart part) {
  static final Duration RECENT = Duration.ofDays(14);

  public Observation(
      String origin,
      Instant now,
      ZoneId zone,
      List<ScopeState> states,
      List<Alert> alerts,
      List<ReadFault> faults,
      Supplier<List<Transition>> recent,
      Supplier<Ledger> ledger) {
    this(origin, now, zone, states, alerts, faults, recent, ledger, null);
  }

  /** Builds the ledger from the states alone, without its stored pages. */
  public Observation(
      String origin,
      Instant now,
      ZoneId zone,
      List<ScopeState> states,
      List<Alert> alerts,
      List<ReadFault> faults,
      Supplier<List<Transition>> recent) {
    this(
        origin, now, zone, states, alerts, faults, recent, () -> Ledger.of(List.of(), states, now));
  }

  @Internal
  public Observation only(Selection selection) {
    if (selection.equals(Selection.ALL)) {
      return this;
    }
    SelectedPart selected = SelectedPart.of(selection, states);
    return new Observation(
        origin,
        now,
        zone,
        selected.states(),
        alerts,
        faults,
        () ->
            recent.get().stream().filter(change -> selected.arns().contains(change.arn())).toList(),
        () -> selected.of(ledger.get()),
        selected);
  }

  /** The states before any narrowing, for figures that depend on resources which are not shown. */
  @Internal
  public List<ScopeState> allStates() {
    return part == null ? states : part.allStates();
  }

  @Internal
  public boolean shows(String arn) {
    return part == null || part.arns().contains(arn);
  }

  @Internal
  public boolean shows(Alert alert) {
    return part == null || part.selection().concerns(alert, part.arns());
  }

  @Internal
  public boolean manyScopes() {
    return states.size() > 1;
  }

  @Internal
  public Stream<Finding> openFindings() {
    return states.stream()
        .flatMap(state -> state.openConditions().stream())
        .map(OpenCondition::finding);
  }

  public List<Map<String, Object>> events() {
    return alerts.stream().map(EventFormat::event).toList();
  }

  /** One line on what could not be read, if anything. */
  public Optional<String> unread() {
    if (faults.isEmpty()) {
      return Optional.empty();
    }
    String operations = Words.list(faults.stream().map(ReadFault::operation).distinct().toList());
    String remedy = faults.get(0).denied() ? ". " + Problem.CHECK_PERMISSIONS : "";
    return Optional.of("could not read " + operations + ": " + faults.get(0).reason() + remedy);
  }

  static List<Transition> latestFirst(Stream<Store.History> histories) {
    return histories
        .flatMap(history -> history.transitions().stream())
        .sorted(Comparator.comparing(Transition::seenAt).reversed())
        .toList();
  }
}
