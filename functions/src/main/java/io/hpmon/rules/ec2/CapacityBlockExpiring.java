package io.hpmon.rules.ec2;

import static io.hpmon.model.read.AwsService.EC2;

import io.hpmon.model.Stage;
import io.hpmon.model.Words;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.ExtensionOffers;
import io.hpmon.rules.reserved.OfferChoice;
import io.hpmon.rules.reserved.ReservationCountdown;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * A warning is due in the countdown to the time when AWS terminates a Capacity Block's instances.
 *
 * @param mayBuy this account owns the block, and AWS would accept an extension now
 */
record CapacityBlockExpiring(
    ScopeView view,
    Ec2Reservation reservation,
    Countdown countdown,
    boolean readNow,
    boolean mayBuy)
    implements Ec2Fact, ReservationCountdown {
  /** Only the owner has the offers, and can buy one. */
  @Override
  public boolean isBestToldByOwner() {
    return true;
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    Runnable workloads = () -> Ec2Workloads.on(reservation, source);
    // AWS allows few searches, and accepts no extension while another awaits its payment.
    return mayBuy && reservation.pendingExtension().isEmpty()
        ? List.of(workloads, () -> ExtensionOffers.search(reservation, source))
        : List.of(workloads);
  }

  @Override
  public void writeText(Draft draft) {
    boolean begun = countdown.stage().equals(Stage.NOW);
    String at = draft.when(reclaimTime());
    String ahead = Countdown.ahead(draft, reclaimTime());
    String title =
        drained()
            ? "expires unused " + ahead
            : begun ? "is being reclaimed now" : "is reclaimed " + ahead;
    begin(draft, title)
        .say(
            "AWS %s terminating %s at %s, %s before the block ends."
                .formatted(
                    begun ? "began" : "starts",
                    hardware(),
                    at,
                    Words.span(Duration.between(reclaimTime(), end()))))
        .detail("stage", countdown.stage().label())
        .detail("extendBy", extendBy());
    sayUse(draft, "Instances in use");
    if (drained()) {
      draft.step("To let the Capacity Block expire, do nothing.");
    } else {
      Ec2Workloads.say(draft, reservation);
    }
    offerExtension(draft);
    if (!drained()) {
      draft.step(
          begun
              ? "Save what you can from the instances that are left, and resume from the last"
                  + " checkpoint on other capacity."
              : "Make sure that running jobs write a checkpoint to S3 or FSx before " + at + ".");
    }
  }

  private void offerExtension(Draft draft) {
    Extension pending = reservation.pendingExtension().orElse(null);
    String by = draft.when(extendBy());
    if (pending != null) {
      ExtensionOffers.sayPending(draft, pending);
      draft.step("Check under Billing that the payment succeeds.");
    } else if (mayBuy) {
      offerToOwner(draft, by);
    } else if (draft.now().isBefore(extendBy())) {
      forOwner(draft, "extend it before " + by + " if the instances are still needed.");
    }
  }

  private void offerToOwner(Draft draft, String by) {
    Lookup.Result<List<Extension>> search = ExtensionOffers.search(reservation, draft.lookups());
    List<Extension> offers = search.found();
    ExtensionOffers.say(draft, reservation.terms(), search);
    if (offers == null) {
      searchExtensions(
          draft,
          "To keep the instances, find an extension and buy it with"
              + " purchase-capacity-block-extension before "
              + by
              + ". Buying spends money and cannot be undone. This command only searches:");
    } else if (offers.isEmpty()) {
      searchExtensions(
          draft,
          "AWS may offer an extension later. You can buy one until "
              + by
              + ". This command only searches:");
    } else {
      OfferChoice choice = OfferChoice.among(search, reservation, view);
      draft.step(
          "To keep the instances, " + choice.advice(by),
          EC2,
          "purchase-capacity-block-extension",
          "--capacity-block-extension-offering-id",
          choice.offeringId(),
          "--capacity-reservation-id",
          reservation.name());
    }
  }

  private Instant extendBy() {
    return reservation.extendBy(reservation.block()).orElseThrow();
  }
}
