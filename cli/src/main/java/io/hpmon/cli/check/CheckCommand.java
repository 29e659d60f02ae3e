package io.hpmon.cli.check;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cli.command.AccountOptions;
import io.hpmon.cli.command.RootCommand;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.plan.LookupTables;
import io.hpmon.cli.plan.PlanLookups;
import io.hpmon.cli.plan.ReadinessTable;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.MailFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Reserved;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description =
        "Poll once, read-only and with no stack: the live account, or saved AWS CLI output.",
    footer =
        "%nExits 0 if all is clear, 1 on a warning, 2 on a critical alert, and 3 if it could not"
            + " tell.")
@Internal
public final class CheckCommand extends Subcommand {
  @Mixin private AccountOptions account = new AccountOptions();

  @Override
  public Integer call() {
    Observation observation = account.observe(root());
    var views = new Views(observation);
    List<Table> tables =
        List.of(
            views.blocks(),
            views.usage(),
            ReadinessTable.of(observation, plan -> true),
            views.clusters(),
            views.governed(),
            LookupTables.offers(offers(observation), observation));
    printResult(
        () -> {
          var json = new LinkedHashMap<String, Object>(Map.of("alerts", observation.events()));
          json.putAll(Table.json(tables));
          json.put("unread", observation.faults());
          json.put("at", observation.now().truncatedTo(ChronoUnit.SECONDS));
          return json;
        },
        () -> {
          tables.stream().filter(table -> !table.rows().isEmpty()).forEach(terminal()::table);
          printAlerts(observation);
        });
    observation.unread().ifPresent(unread -> terminal().note("hpmon: " + unread));
    return exitCode(observation);
  }

  /**
   * Searches for offers to extend what ends soon, unless an alert already lists them. Saved files
   * cannot be searched.
   */
  private List<PlanLookups.Offer> offers(Observation observation) {
    Set<String> plansWithOffers =
        observation.alerts().stream()
            .map(Alert::finding)
            .filter(finding -> Detail.EXTENSION_OFFERS.of(finding).isPresent())
            .map(finding -> Detail.PLAN_ARN.of(finding).orElse(finding.subject()))
            .collect(Collectors.toSet());
    Instant soon = observation.now().plus(Plan.EXTENSION_WINDOW);
    List<Reserved> ending =
        ReservedBlock.owners(observation.states()).keySet().stream()
            .filter(plan -> PlanLookups.extensible(plan, observation.now()))
            .filter(plan -> !end(plan).isAfter(soon))
            .sorted(Comparator.comparing(CheckCommand::end))
            .filter(plan -> !plansWithOffers.contains(plan.arn()))
            .toList();
    if (account.readsSavedFiles() || ending.isEmpty()) {
      return List.of();
    }
    try (var lookups = PlanLookups.live(root().aws(), observation.states().get(0).scope())) {
      return lookups.offers(ending, observation.now());
    }
  }

  private static Instant end(Reserved plan) {
    return requireNonNull(plan.lastBlock().orElseThrow().end());
  }

  private void printAlerts(Observation observation) {
    var format = new MailFormat(observation.zone());
    observation.alerts().stream()
        .sorted(Comparator.comparing(Alert::severity).reversed())
        .forEach(alert -> terminal().lines(format.message(List.of(alert)).body() + "\n"));
    if (observation.alerts().isEmpty()) {
      String caveat = observation.faults().isEmpty() ? "" : " in what could be read";
      terminal().lines("Nothing needs action" + caveat + ".");
    }
  }

  /**
   * A failed read makes the result an error, because it may hide a worse alert. A critical alert
   * still gives 2, because no hidden alert could be worse.
   */
  private static int exitCode(Observation observation) {
    Severity worst =
        Severity.highest(
            observation.alerts().stream()
                .filter(alert -> alert.finding().type() != AlertType.MONITOR_BLIND)
                .map(Alert::severity));
    if (worst == Severity.CRITICAL) {
      return 2;
    }
    return !observation.faults().isEmpty()
        ? RootCommand.EXIT_ERROR
        : worst == Severity.WARNING ? 1 : 0;
  }
}
