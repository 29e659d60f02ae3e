package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cli.cost.LedgerCommand;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.Table;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanBook;
import io.hpmon.model.Lookup;
import io.hpmon.model.Plan;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.rules.plan.Workloads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "plan",
    description =
        "Show one plan: its blocks, fees, extensions, use by day, who is on it, its successors and"
            + " today's offers.")
@Internal
public final class PlanCommand extends LedgerCommand {
  @Parameters(paramLabel = "NAME", description = "Its name or ARN.")
  private String name = "";

  @Override
  protected void show(Observation observation) {
    PlanBook book = find(observation.ledger().get());
    Reserved reserved =
        ReservedBlock.owners(observation.states()).keySet().stream()
            .filter(one -> one.arn().equals(book.terms().arn()))
            .findFirst()
            .orElse(null);
    var details = new PlanDetails(observation, book, reserved);
    var tables = new ArrayList<>(details.tables());
    if (reserved instanceof Plan plan) {
      tables.addAll(lookUpWorkloadsAndOffers(plan, book.scope(), observation));
    }
    printResult(
        () -> {
          var json = new LinkedHashMap<>(details.summaryJson());
          json.putAll(Table.json(tables));
          return json;
        },
        () -> {
          terminal().lines(details.heading() + "\n");
          tables.forEach(terminal()::table);
        });
  }

  private PlanBook find(Ledger ledger) {
    List<PlanBook> found =
        ledger.books().stream()
            .filter(book -> List.of(book.terms().name(), book.terms().arn()).contains(name))
            .toList();
    if (found.isEmpty()) {
      throw new Problem(
          "there is no plan "
              + name
              + (ledger.books().isEmpty()
                  ? ""
                  : ": there are "
                      + Words.list(
                          ledger.books().stream()
                              .map(book -> book.terms().name())
                              .distinct()
                              .toList())));
    } else if (found.size() > 1) {
      throw new Problem(
          "more than one plan is called "
              + name
              + ": give its ARN, one of "
              + Words.list(found.stream().map(book -> book.terms().arn()).toList()));
    }
    return found.get(0);
  }

  private List<Table> lookUpWorkloadsAndOffers(Plan plan, Scope scope, Observation observation) {
    if (!demo && !root().aws().caller().account().equals(scope.account())) {
      terminal()
          .note(
              "Note: for its jobs, endpoints, apps and offers, use hpmon check in account "
                  + scope.account()
                  + ".");
      return List.of();
    }
    try (PlanLookups lookups =
        demo ? PlanLookups.ofDemo(observation.now()) : PlanLookups.live(root().aws(), scope)) {
      Lookup.Result<List<Workloads.Workload>> workloads = lookups.workloads(plan);
      if (workloads.fault() != null) {
        terminal()
            .note(
                "Note: what runs on it could not all be looked up: " + workloads.fault().reason());
      }
      return List.of(
          LookupTables.workloads(requireNonNull(workloads.found())),
          LookupTables.offers(lookups.offers(List.of(plan), observation.now()), observation.zone())
              .hiding("Plan"));
    }
  }
}
