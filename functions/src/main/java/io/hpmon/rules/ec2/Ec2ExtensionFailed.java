package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.money.Extension;
import io.hpmon.review.Draft;
import org.jspecify.annotations.Nullable;

/** The payment for a Capacity Block's extension has failed. */
record Ec2ExtensionFailed(Ec2Reservation reservation, Extension extension) implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXTENSION_FAILED;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(reservation).withPart(extension.id());
  }

  /** Only the owner's account reads the extensions, so no other account can repeat this. */
  @Override
  public @Nullable String sharedAs() {
    return null;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "was not extended")
        .say(
            "The payment for its extension to %s has failed, so the reservation still ends at %s.%s"
                .formatted(
                    draft.when(extension.end()),
                    draft.when(extension.start()),
                    reclaimSentence(draft)))
        .detail("endTime", extension.end())
        .detail("currentEndTime", extension.start())
        .step("Check the payment method and limits under Billing.");
    reservation
        .extendBy(reservation.block())
        .filter(draft.now()::isBefore)
        .ifPresent(
            by ->
                searchExtensions(
                    draft,
                    "Then try again before " + draft.when(by) + ". This command only searches:"));
    draft.step("Tell the people who need the extra time that the extension failed.");
  }
}
