package io.hpmon.aws.sagemaker;

import io.hpmon.rules.capacity.CapacityReservation;
import io.hpmon.support.Document;

/** SageMaker's replies about Capacity Reservations, as the model's records. */
final class ReservationReplies {
  private ReservationReplies() {}

  static CapacityReservation reservation(String arn, Document reply) {
    return new CapacityReservation(
        arn,
        ReplyValues.name(reply.text("SMCapacityReservationId"), arn),
        ReplyValues.text(reply, "Status"),
        ReplyValues.text(reply, "InstanceType"),
        ReplyValues.text(reply, "AvailabilityZoneId"),
        reply.integer("TotalInstanceCount"),
        ReplyValues.time(
            reply, reply.fields().containsKey("StartTime") ? "StartTime" : "CreationTime"),
        ReplyValues.time(reply, "EndTime"));
  }

  /** Uses the totals, because the counts per account are spread over pages. */
  static int inUse(Document usage) {
    Integer total = usage.integer("TotalInstanceCount");
    Integer available = usage.integer("AvailableInstanceCount");
    if (total == null || available == null) {
      throw new IllegalArgumentException("the reply has no instance counts");
    }
    return Math.max(0, total - available);
  }
}
