package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;

/** What a delivery records, besides the removal of what it has sent. */
@Internal
public interface DeliveryRecords {
  /** For another program's {@link Outbox}, which has no place for these. */
  DeliveryRecords NONE =
      new DeliveryRecords() {
        @Override
        public void skip(Envelope envelope, String reason) {}

        @Override
        public void accepted(Alert test, String destination) {}
      };

  /**
   * Leaves an envelope for an unknown destination where it is, and has it reported as unreadable.
   */
  void skip(Envelope envelope, String reason);

  /** For {@code hpmon test-alert --wait}, since a dropped alert leaves the outbox too. */
  void accepted(Alert test, String destination);
}
