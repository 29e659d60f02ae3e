package io.hpmon.rules.digest;

import io.hpmon.Internal;
import io.hpmon.cost.Charge;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.alert.StoredAudiences;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.digest.DigestRow.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows about last month's cost, in a month's first digest. */
@Internal
public record CostSections(DigestSections digest, PeriodCosts lastMonth) {
  /** The totals, and then the plans with the most idle cost first. */
  public List<DigestRow> byPlan() {
    List<Ledger.Line> lines = lastMonth.lines();
    var rows = new ArrayList<DigestRow>();
    Ledger.totals(lines)
        .forEach(
            (currency, total) ->
                rows.add(
                    DigestRow.ofAllScopes(Section.COSTS, "Total: " + cost(total, true, currency))));
    lines.stream()
        .sorted(Comparator.comparing((Ledger.Line line) -> line.charge().idleCost()).reversed())
        .forEach(line -> rows.add(costRow(line.costs(), line.charge())));
    return rows;
  }

  private DigestRow costRow(PlanCosts plan, Charge charge) {
    String cost = cost(charge, plan.priced(), plan.terms().currency());
    return digest.row(
        Section.COSTS,
        plan.terms().name() + digest.scopeSuffix(plan.scope()) + ": " + cost,
        plan.scope(),
        plan.terms().arn());
  }

  private static String cost(Charge charge, boolean priced, @Nullable String currency) {
    String hours = Words.count(charge.reserved() / 3600, "instance-hour");
    String total = priced ? Words.money(charge.cost(), currency) : "";
    if (charge.known() == 0) {
      return (priced ? total + "; " : "") + "the use of its " + hours + " is unknown";
    }
    String estimated =
        charge.estimated() < 3600 ? "" : ", " + charge.estimated() / 3600 + " estimated";
    if (charge.unknown() >= 3600) {
      return (priced ? total + "; " : "")
          + ("use unknown for "
              + charge.unknown() / 3600
              + " of "
              + hours
              + "; of the rest, "
              + charge.idle() / 3600
              + " idle")
          + (priced ? " (" + Words.money(charge.idleCost(), currency) + ")" : "")
          + estimated;
    }
    return (priced
            ? total + ", of which " + Words.money(charge.idleCost(), currency) + " idle; "
            : "")
        + (charge.idle() / 3600 + " of " + hours + " idle")
        + estimated;
  }

  /** Empty if no cluster had any hours, since the other rows would only repeat the totals. */
  public List<DigestRow> byCluster() {
    List<CostSplit.Row> rows = lastMonth.by(CostSplit.By.CLUSTER).rows();
    return rows.stream().anyMatch(row -> row.owner().scope() != null)
        ? rows.stream().map(this::clusterRow).toList()
        : List.of();
  }

  private DigestRow clusterRow(CostSplit.Row row) {
    String name = row.owner().name();
    Scope scope = row.owner().scope();
    String hours = Words.count(row.amount().seconds() / 3600, "instance-hour");
    String cost =
        row.currency() == null
            ? hours + " without a price"
            : Words.money(row.amount().cost(), row.currency()) + " for " + hours;
    if (scope == null) {
      return DigestRow.ofAllScopes(Section.CLUSTER_COSTS, name + ": " + cost);
    }
    Audience audience =
        digest
            .stateOf(scope)
            .flatMap(
                state ->
                    state.live(Cluster.class).stream()
                        .filter(cluster -> cluster.name().equals(name))
                        .findFirst()
                        .map(cluster -> StoredAudiences.ofCluster(state, cluster)))
            .orElse(Audience.ofCluster(name));
    return DigestRow.of(
        Section.CLUSTER_COSTS, name + digest.scopeSuffix(scope) + ": " + cost, scope, audience);
  }
}
