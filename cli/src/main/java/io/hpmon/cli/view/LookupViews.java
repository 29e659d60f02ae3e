package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Offers;
import io.hpmon.rules.plan.Workloads;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** What a command has looked up. */
@Internal
public final class LookupViews {
  private LookupViews() {}

  public static Table workloads(List<Workloads.Workload> workloads) {
    var rows =
        new OutputTable<>(
            "Jobs, endpoints and apps on it",
            "workloads",
            Output.WorkloadRow.class,
            "Kind",
            "Name");
    workloads.forEach(one -> rows.add(new Output.WorkloadRow(one.kind(), one.name()), Map.of()));
    return rows.table();
  }

  public static Table offers(List<Offers> all, ZoneId zone) {
    var rows =
        new OutputTable<>(
            "Offers to extend, which aws sagemaker extend-training-plan buys for good",
            "extensionOffers",
            Output.OfferRow.class,
            "Plan",
            "Hours",
            "Until",
            "Fee",
            "Currency",
            "Offering id",
            "Note");
    for (Offers offers : all) {
      String plan = offers.plan().name();
      offers
          .found()
          .forEach(
              offer ->
                  rows.add(
                      new Output.OfferRow(
                          plan,
                          (int) offer.length().toHours(),
                          offer.end(),
                          offer.price().orElse(null),
                          offer.currency(),
                          offer.id(),
                          null),
                      zone));
      if (offers.found().isEmpty()) {
        rows.add(new Output.OfferRow(plan, null, null, null, null, null, offers.whyNone()), zone);
      }
    }
    return all.stream().anyMatch(offers -> offers.found().isEmpty())
        ? rows.table()
        : rows.table().hiding("Note");
  }
}
