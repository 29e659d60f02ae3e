package io.hpmon.cli.plan;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.money.Extension;
import io.hpmon.model.reserved.Workload;
import java.time.ZoneId;
import java.util.List;

/** The results of {@link PlanLookups} as tables. */
@Internal
public final class LookupTables {

  private LookupTables() {}

  static Table workloads(List<Workload> workloads) {
    Table table =
        new TableBuilder<Workload>("What runs on it", "workloads")
            .column("Kind", "kind", Workload::kind)
            .column("Name", "name", Workload::name)
            .column("Instances", "instances", Workload::instances)
            .build(workloads);
    return workloads.stream().anyMatch(workload -> workload.instances() != null)
        ? table
        : table.hiding("Instances");
  }

  public static Table offers(List<PlanLookups.Offer> offers, Observation observation) {
    ZoneId zone = observation.zone();
    List<String> commands =
        offers.stream().map(offer -> offer.plan().extendCommand()).distinct().toList();
    String title =
        "Extension offers (a purchase with " + String.join(" or ", commands) + " cannot be undone)";
    Table table =
        new TableBuilder<PlanLookups.Offer>(title, "extensionOffers")
            .column("Plan", "plan", row -> row.plan().name())
            .column("Hours", "hours", row -> row.terms().map(terms -> terms.length().toHours()))
            .column(
                "Until", "endTime", row -> row.terms().map(terms -> Cell.time(terms.end(), zone)))
            .column("Fee", "fee", row -> row.terms().map(LookupTables::fee))
            .column(
                "Per instance-hour",
                "hourlyRate",
                row ->
                    row.terms()
                        .flatMap(terms -> terms.hourlyRate(row.plan().terms().lastInstances()))
                        .map(Cell::decimal))
            .column(
                "Current price",
                "presentHourlyRate",
                row ->
                    row.terms()
                        .flatMap(terms -> row.plan().terms().presentRate(observation.now()))
                        .map(rate -> Cell.decimal(rate.priceOf(3600, 2))))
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
