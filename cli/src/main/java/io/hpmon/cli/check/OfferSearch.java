package io.hpmon.cli.check;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.plan.PlanLookups;
import io.hpmon.cli.source.Observation;
import io.hpmon.model.Alert;
import io.hpmon.model.Plan;
import io.hpmon.model.Reserved;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Chooses the plans whose extension offers {@code check} searches for after its poll. */
final class OfferSearch {
  private OfferSearch() {}

  /** What ends soon, the earliest first, unless an alert already lists its offers. */
  static List<Reserved> plans(Observation observation) {
    Set<String> plansWithOffers =
        observation.alerts().stream()
            .map(Alert::finding)
            .filter(finding -> Detail.EXTENSION_OFFERS.of(finding).isPresent())
            .map(finding -> Detail.PLAN_ARN.of(finding).orElse(finding.subject()))
            .collect(Collectors.toSet());
    Instant soon = observation.now().plus(Plan.EXTENSION_WINDOW);
    return ReservedBlock.owners(observation.states()).keySet().stream()
        .filter(plan -> PlanLookups.extensible(plan, observation.now()))
        .filter(plan -> !end(plan).isAfter(soon))
        .sorted(Comparator.comparing(OfferSearch::end))
        .filter(plan -> !plansWithOffers.contains(plan.arn()))
        .toList();
  }

  private static Instant end(Reserved plan) {
    return requireNonNull(plan.lastBlock().orElseThrow().end());
  }
}
