package io.hpmon.cli;

import io.hpmon.cli.source.Inquiry;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Offers;
import io.hpmon.cli.view.LookupViews;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.MailFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.rules.plan.Renewals;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description =
        "Poll once, read-only and with no stack: the live account, or saved AWS CLI output.",
    footer =
        "%nExits 0 if all is clear, 1 on a warning, 2 on a critical alert, and 3 if it could not"
            + " tell.")
final class CheckCommand extends Subcommand {
  @Mixin private AccountOptions account = new AccountOptions();

  @Override
  public Integer call() {
    Observation seen = account.observe(root());
    var views = new Views(seen);
    List<Table> tables =
        List.of(
            views.blocks(),
            views.usage(),
            views.clusters(),
            views.governed(),
            LookupViews.offers(offers(seen), seen.zone()));
    result(
        () -> {
          var json = new LinkedHashMap<String, Object>(Map.of("alerts", seen.events()));
          json.putAll(Table.json(tables));
          json.put("unread", seen.faults());
          json.put("at", seen.now().truncatedTo(ChronoUnit.SECONDS));
          return json;
        },
        () -> {
          tables.stream().filter(table -> !table.rows().isEmpty()).forEach(terminal()::table);
          alerts(seen);
        });
    seen.unread().ifPresent(unread -> terminal().note("hpmon: " + unread));
    return exitCode(seen);
  }

  /** Saved output has none, and an alert that has them has searched already. */
  private List<Offers> offers(Observation seen) {
    List<Plan> ending =
        Renewals.of(seen.states(), seen.now()).stream()
            .map(Renewals.Row::plan)
            .filter(
                plan ->
                    seen.alerts().stream()
                        .map(alert -> alert.finding().details())
                        .noneMatch(
                            details ->
                                details.containsKey("extensionOffers")
                                    && plan.arn().equals(details.get("planArn"))))
            .toList();
    if (!account.from.isEmpty() || ending.isEmpty()) {
      return List.of();
    }
    try (Inquiry inquiry = Inquiry.live(root().aws(), seen.states().get(0).scope())) {
      return inquiry.offers(ending, seen.now());
    }
  }

  private void alerts(Observation seen) {
    var format = new MailFormat(seen.zone());
    seen.alerts().stream()
        .sorted(Comparator.comparing(Alert::severity).reversed())
        .forEach(alert -> terminal().lines(format.message(List.of(alert)).body() + "\n"));
    if (seen.alerts().isEmpty()) {
      terminal()
          .lines(
              seen.faults().isEmpty()
                  ? "Nothing needs action."
                  : "Nothing needs action in what could be read.");
    }
  }

  /** A critical alert is certain whatever else is unread. Anything less might not be the worst. */
  private static int exitCode(Observation seen) {
    Severity worst =
        Severity.highest(
            seen.alerts().stream()
                .filter(alert -> alert.finding().type() != AlertType.MONITOR_BLIND)
                .map(Alert::severity));
    if (worst == Severity.CRITICAL) {
      return 2;
    }
    return !seen.faults().isEmpty() ? Hpmon.COULD_NOT : worst == Severity.WARNING ? 1 : 0;
  }
}
