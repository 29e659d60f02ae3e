package io.hpmon.cli;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.source.Inquiry;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.LookupViews;
import io.hpmon.cli.view.PlanSheet;
import io.hpmon.cli.view.Table;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanBook;
import io.hpmon.model.Holding;
import io.hpmon.model.Lookup;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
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
final class PlanCommand extends LedgerCommand {
  @Parameters(paramLabel = "NAME", description = "Its name or ARN.")
  private String name = "";

  @Override
  void show(Observation seen) {
    PlanBook book = find(seen.ledger().get());
    Plan plan =
        Holding.plans(seen.states()).keySet().stream()
            .filter(one -> one.arn().equals(book.terms().arn()))
            .findFirst()
            .orElse(null);
    var sheet = new PlanSheet(seen, book, plan);
    var tables = new ArrayList<>(sheet.tables());
    if (plan != null && !sheet.reservation()) {
      tables.addAll(lookedUp(plan, book.scope(), seen));
    }
    result(
        () -> {
          var json = new LinkedHashMap<>(sheet.facts());
          json.putAll(Table.json(tables));
          return json;
        },
        () -> {
          terminal().lines(sheet.heading() + "\n");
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

  private List<Table> lookedUp(Plan plan, Scope scope, Observation seen) {
    if (!demo && !root().aws().caller().account().equals(scope.account())) {
      terminal()
          .note(
              "Note: for its jobs, endpoints, apps and offers, use hpmon check in account "
                  + scope.account()
                  + ".");
      return List.of();
    }
    try (Inquiry inquiry = demo ? Inquiry.ofDemo(seen.now()) : Inquiry.live(root().aws(), scope)) {
      Lookup.Result<List<Workloads.Workload>> workloads = inquiry.workloads(plan);
      if (workloads.fault() != null) {
        terminal()
            .note(
                "Note: what runs on it could not all be looked up: " + workloads.fault().reason());
      }
      return List.of(
          LookupViews.workloads(requireNonNull(workloads.found())),
          LookupViews.offers(inquiry.offers(List.of(plan), seen.now()), seen.zone())
              .hiding("Plan"));
    }
  }
}
