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

/**
 * The state that a command shows, read from a stack, the live account, saved files or the demo.
 *
 * @param origin where it came from, in words
 * @param alerts the alerts of the command's own polls, so empty for a deployed stack
 * @param recent reads the last two weeks' transitions, the latest first
 * @param ledger reads the ledger
 */
public record Observation(
    String origin,
    Instant now,
    ZoneId zone,
    List<ScopeState> states,
    List<Alert> alerts,
    List<ReadFault> faults,
    Supplier<List<Transition>> recent,
    Supplier<Ledger> ledger) {

  static final Duration RECENT = Duration.ofDays(14);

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
