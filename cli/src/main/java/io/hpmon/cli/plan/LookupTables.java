package io.hpmon.cli.plan;

import io.hpmon.Internal;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.money.Extension;
import io.hpmon.rules.plan.Workloads;
import java.time.ZoneId;
import java.util.List;

/** The results of {@link PlanLookups} as tables. */
@Internal
public final class LookupTables {

  private LookupTables() {}

  static Table workloads(List<Workloads.Workload> workloads) {
    return new TableBuilder<Workloads.Workload>("Jobs, endpoints and apps on it", "workloads")
        .column("Kind", "kind", Workloads.Workload::kind)
        .column("Name", "name", Workloads.Workload::name)
        .build(workloads);
  }

  public static Table offers(List<PlanLookups.Offer> offers, ZoneId zone) {
    String title = "Offers to extend, which aws sagemaker extend-training-plan buys for good";
    Table table =
        new TableBuilder<PlanLookups.Offer>(title, "extensionOffers")
            .column("Plan", "plan", row -> row.plan().name())
            .column("Hours", "hours", row -> row.terms().map(terms -> terms.length().toHours()))
            .column(
                "Until", "endTime", row -> row.terms().map(terms -> Cell.time(terms.end(), zone)))
            .column("Fee", "fee", row -> row.terms().map(LookupTables::fee))
            .column("Currency", "currency", row -> row.terms().map(Extension::currency))
            .column("Offering id", "offeringId", row -> row.terms().map(Extension::id))
            .column("Note", "note", PlanLookups.Offer::whyNone)
            .build(offers);
    return offers.stream().anyMatch(row -> row.terms().isEmpty()) ? table : table.hiding("Note");
  }

  static Cell fee(Extension extension) {
    return Cell.decimal(extension.price().orElse(null));
  }
}
