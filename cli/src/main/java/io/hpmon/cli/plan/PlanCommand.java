package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cli.cost.LedgerCommand;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.Table;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.model.reserved.Workload;
import io.hpmon.rules.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "plan",
    description =
        "Show one plan or reservation: when it ends, today's extension offers, the plans that can"
            + " take its work, whether it is ready to start, who uses it, its fees, and its past"
            + " use.")
@Internal
public final class PlanCommand extends LedgerCommand {
  @Parameters(paramLabel = "NAME", description = "The name or ARN of the plan or reservation.")
  private String name = "";

  /** Each has one table or none. */
  private record LookedUp(List<Table> offers, List<Table> workloads) {
    static final LookedUp NOTHING = new LookedUp(List.of(), List.of());
  }

  @Override
  protected void show(Observation observation) {
    PlanCosts costs = find(observation.ledger().get());
    Reserved reserved =
        ReservedBlock.owners(observation.states()).keySet().stream()
            .filter(candidate -> candidate.arn().equals(costs.terms().arn()))
            .findFirst()
            .orElse(null);
    var details = new PlanDetails(observation, costs, reserved);
    LookedUp lookedUp =
        reserved != null && Kinds.workloads(reserved, Lookup.Source.NONE).isPresent()
            ? lookUpWorkloadsAndOffers(reserved, costs.scope(), observation)
            : LookedUp.NOTHING;
    List<Table> tables =
        Stream.of(
                lookedUp.offers(),
                details.forDecisions(),
                lookedUp.workloads(),
                details.background())
            .flatMap(List::stream)
            .toList();
    var use = new UseTables(costs, observation.now());
    printResult(
        () -> {
          var json = new LinkedHashMap<>(details.summaryJson());
          json.putAll(Table.json(tables));
          json.putAll(Table.json(List.of(use.days(), use.weeks())));
          return json;
        },
        () -> {
          terminal().lines(details.heading() + "\n");
          tables.forEach(terminal()::table);
          terminal().table(use.forPeople());
        });
  }

  private PlanCosts find(Ledger ledger) {
    List<PlanCosts> found =
        ledger.plans().stream()
            .filter(costs -> List.of(costs.terms().name(), costs.terms().arn()).contains(name))
            .toList();
    if (found.isEmpty()) {
      List<String> names =
          ledger.plans().stream().map(costs -> costs.terms().name()).distinct().toList();
      throw new Problem(
          "there is no plan "
              + name
              + (names.isEmpty() ? "" : ". The known plans are: " + Words.list(names)));
    } else if (found.size() > 1) {
      String arns = Words.list(found.stream().map(costs -> costs.terms().arn()).toList());
      throw new Problem("more than one plan is called " + name + ": give its ARN, one of " + arns);
    }
    return found.get(0);
  }

  /** Empty if the credentials are for another account, or the saved files are not a capture. */
  private Optional<PlanLookups> connect(Scope scope, Observation observation) {
    if (demo) {
      return Optional.of(PlanLookups.ofDemo(observation.now()));
    } else if (saved.readsSavedFiles()) {
      return saved.connect(root(), scope).map(connection -> new PlanLookups(connection, scope));
    }
    return root().aws().caller().account().equals(scope.account())
        ? Optional.of(PlanLookups.live(root().aws(), scope))
        : Optional.empty();
  }

  private LookedUp lookUpWorkloadsAndOffers(Reserved plan, Scope scope, Observation observation) {
    Optional<PlanLookups> connected = connect(scope, observation);
    if (connected.isEmpty()) {
      String advice = "use hpmon check in account " + scope.account();
      terminal().note("Note: for its workloads and offers, " + advice + ".");
      return LookedUp.NOTHING;
    }
    try (PlanLookups lookups = connected.get()) {
      Lookup.Result<List<Workload>> workloads = lookups.workloads(plan).orElseThrow();
      if (workloads.fault() != null) {
        String reason = workloads.fault().reason();
        terminal().note("Note: could not look up everything that runs on it: " + reason);
      }
      Table running = LookupTables.workloads(requireNonNull(workloads.found()));
      List<Table> offers =
          plan.bought() == null
              ? List.of()
              : List.of(
                  LookupTables.offers(lookups.offers(List.of(plan), observation.now()), observation)
                      .hiding("Plan"));
      return new LookedUp(offers, List.of(running));
    }
  }
}
