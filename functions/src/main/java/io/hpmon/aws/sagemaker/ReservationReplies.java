package io.hpmon.aws.sagemaker;

import io.hpmon.rules.capacity.CapacityReservation;
import io.hpmon.support.Document;
import java.util.List;

/** SageMaker's replies about Capacity Reservations, as the model's records. */
final class ReservationReplies {
  private ReservationReplies() {}

  static CapacityReservation reservation(String arn, Document one) {
    return new CapacityReservation(
        arn,
        ReplyValues.name(one.text("SMCapacityReservationId"), arn),
        ReplyValues.text(one.text("Status")),
        ReplyValues.text(one.text("InstanceType")),
        ReplyValues.text(one.text("AvailabilityZoneId")),
        one.integer("TotalInstanceCount"),
        ReplyValues.time(one, one.fields().containsKey("StartTime") ? "StartTime" : "CreationTime"),
        ReplyValues.time(one, "EndTime"),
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
