package io.hpmon.cli.plan;

import io.hpmon.Internal;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.money.Extension;
import io.hpmon.rules.plan.Workloads;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The results of {@link PlanLookups} as tables. */
@Internal
public final class LookupTables {
  /** One offer, or a plan that has none. */
  private record Row(ExtensionOffers offers, @Nullable Extension offer) {
    @Nullable Object ofOffer(Function<Extension, @Nullable Object> value) {
      return offer == null ? null : value.apply(offer);
    }
  }

  private LookupTables() {}

  static Table workloads(List<Workloads.Workload> workloads) {
    return new TableBuilder<Workloads.Workload>("Jobs, endpoints and apps on it", "workloads")
        .column("Kind", "kind", Workloads.Workload::kind)
        .column("Name", "name", Workloads.Workload::name)
        .build(workloads);
  }

  public static Table offers(List<ExtensionOffers> all, ZoneId zone) {
    var rows = new ArrayList<Row>();
    for (ExtensionOffers offers : all) {
      offers.found().forEach(offer -> rows.add(new Row(offers, offer)));
      if (offers.found().isEmpty()) {
        rows.add(new Row(offers, null));
      }
    }
    String title = "Offers to extend, which aws sagemaker extend-training-plan buys for good";
    Table table =
        new TableBuilder<Row>(title, "extensionOffers")
            .column("Plan", "plan", row -> row.offers().plan().name())
            .column("Hours", "hours", row -> row.ofOffer(offer -> offer.length().toHours()))
            .column("Until", "endTime", row -> row.ofOffer(offer -> Cell.time(offer.end(), zone)))
            .column("Fee", "fee", row -> row.ofOffer(LookupTables::fee))
            .column("Currency", "currency", row -> row.ofOffer(Extension::currency))
            .column("Offering id", "offeringId", row -> row.ofOffer(Extension::id))
            .column("Note", "note", row -> row.offer() == null ? row.offers().whyNone() : null)
            .build(rows);
    return rows.stream().anyMatch(row -> row.offer() == null) ? table : table.hiding("Note");
  }

  static Cell fee(Extension extension) {
    return Cell.decimal(extension.price().orElse(null));
  }
}
