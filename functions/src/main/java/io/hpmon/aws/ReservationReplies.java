package io.hpmon.aws;

import io.hpmon.rules.capacity.Reservation;
import io.hpmon.support.Document;
import java.util.List;

/** SageMaker's replies about Capacity Reservations, as the model's records. */
final class ReservationReplies {
  private ReservationReplies() {}

  static Reservation reservation(String arn, Document one) {
    return new Reservation(
        arn,
        Values.name(one.text("SMCapacityReservationId"), arn),
        Values.text(one.text("Status")),
        Values.text(one.text("InstanceType")),
        Values.text(one.text("AvailabilityZoneId")),
        one.integer("TotalInstanceCount"),
        Values.time(one, one.fields().containsKey("StartTime") ? "StartTime" : "CreationTime"),
        Values.time(one, "EndTime"),
        null,
        List.of());
  }

  /** From the totals, since the accounts' own counts come in pages. */
  static int inUse(Document usage) {
    Integer total = usage.integer("TotalInstanceCount");
    Integer available = usage.integer("AvailableInstanceCount");
    if (total == null || available == null) {
      throw new IllegalArgumentException("the reply has no instance counts");
    }
    return Math.max(0, total - available);
  }
}
