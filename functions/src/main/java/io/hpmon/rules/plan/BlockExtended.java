package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.time.Instant;

/** The end of a block, or of blocks that follow each other without a gap, has moved later. */
record BlockExtended(PlanBlock planBlock, Instant previousEnd) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_EXTENDED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "now run until " + Words.utc(planBlock.end()))
        .say(
            "The reservation of %s was to end at %s, and has been extended.%s"
                .formatted(
                    planBlock.hardware(),
                    draft.when(previousEnd),
                    planBlock.reclaimSentence(draft)))
        .detail("previousEndTime", previousEnd)
        .step("Cancel any node drain or shutdown that you planned for the old end time.");
  }
}
