package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;

/** The table holds an item that this version cannot read. */
@Internal
public record ItemUnreadable(Scope scope, UnreadableItem item) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_UNREADABLE;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(scope).withPart(item.digest());
  }

  @Override
  public void writeText(Draft draft) {
    String content =
        switch (item.content()) {
          case SCOPE -> "its record of an account and Region";
          case STATE -> "the stored state of a resource";
          case SILENCE -> "a silence";
          case WAITING_ALERT -> "an alert that is waiting to be sent";
          case HISTORY -> "an entry of its history";
        };
    String effect =
        switch (item.content()) {
          case SCOPE ->
              "The account and Region are polled as before, and the stored state of their resources"
                  + " is kept.";
          case STATE ->
              "The monitor treats the resource as new, and reports its current problems again. If"
                  + " an earlier problem has ended, no message says so.";
          case SILENCE -> "This silence has no effect.";
          case WAITING_ALERT -> "This alert is not sent. Other alerts are not delayed.";
          case HISTORY -> "The history does not show this entry.";
        };
    draft
        .title("The monitor cannot read " + content)
        .say("The table's item " + item.pk() + " " + item.sk() + " cannot be read. " + effect)
        .quote("The error", item.reason())
        .detail("pk", item.pk())
        .detail("sk", item.sk())
        .detail(Detail.FAILURE_REASON, item.reason())
        .step(
            "If the stack was rolled back, deploy the newer version again. Otherwise find out what"
                + " else writes to the table.")
        .step(
            "To look at the item, query the table for the pk unreadable#"
                + item.digest()
                + ", which has a full copy.");
  }
}
