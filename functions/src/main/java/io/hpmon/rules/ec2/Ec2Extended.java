package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.time.Instant;

/** The end of an EC2 reservation has moved later, or has been removed. */
record Ec2Extended(Ec2Reservation reservation, Instant previousEnd) implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXTENDED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(
            draft,
            reservation
                .lastEnd()
                .map(end -> "now runs until " + Words.utc(end))
                .orElse("no longer has an end"))
        .say(
            "The reservation of %s was to end at %s, and has been extended.%s"
                .formatted(hardware(), draft.when(previousEnd), reclaimSentence(draft)))
        .detail("previousEndTime", previousEnd)
        .step("Cancel any node drain or shutdown that you planned for the old end time.");
  }
}
