package io.hpmon.cli.check;

import io.hpmon.Internal;
import io.hpmon.cli.command.AccountOptions;
import io.hpmon.cli.command.RootCommand;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.plan.LookupTables;
import io.hpmon.cli.plan.PlanLookups;
import io.hpmon.cli.plan.ReadinessTable;
import io.hpmon.cli.source.Connection;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.MailFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description =
        "Poll once and show the alerts, with no stack and no change to AWS. It reads the live"
            + " account, a capture, or saved output of the AWS CLI.",
    footer =
        "%nThe exit code is 0 if nothing needs action, 1 for a warning, 2 for a critical alert, and"
            + " 3 if something could not be read.")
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

  private List<PlanLookups.Offer> offers(Observation observation) {
    List<Reserved> ending = OfferSearch.plans(observation);
    if (ending.isEmpty()) {
      return List.of();
    }
    Scope scope = observation.states().get(0).scope();
    Optional<Connection> connection = account.connect(root(), scope);
    if (connection.isEmpty()) {
      return List.of();
    }
    try (var lookups = new PlanLookups(connection.get(), scope)) {
      return lookups.offers(ending, observation.now());
    }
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
