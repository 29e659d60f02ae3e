package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** An EC2 reservation will never deliver its instances. */
record Ec2Failed(Ec2Reservation reservation) implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_FAILED;
  }

  @Override
  public void writeText(Draft draft) {
    boolean unpaid = "payment-failed".equals(reservation.status());
    String why =
        unpaid
            ? "Its payment failed"
            : "unsupported".equals(reservation.status())
                ? "EC2 lacks the capacity for it"
                : "EC2 could not fulfil the request";
    String from = reservation.start() == null ? "" : " from " + draft.when(reservation.start());
    begin(draft, "has failed").say(why + ", so " + hardware() + " are not reserved" + from + ".");
    forOwner(
            draft,
            unpaid
                ? "check the payment method and limits under Billing."
                : "check the account's EC2 quota for this instance type, and try another zone or"
                    + " date.")
        .step(
            "If the capacity is still needed, reserve it again, which spends money. Then replace"
                + " the old reservation id wherever you use it.");
  }
}
