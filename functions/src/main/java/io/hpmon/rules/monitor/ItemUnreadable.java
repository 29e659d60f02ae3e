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
          case SCOPE -> "the record of a scope";
          case STATE -> "what it knew of a resource";
          case SILENCE -> "a silence";
          case WAITING_ALERT -> "an alert that waits to be sent";
          case HISTORY -> "an entry of its history";
        };
    String effect =
        switch (item.content()) {
          case SCOPE ->
              "The scope is polled as before, and what is known of its resources still holds.";
          case STATE ->
              "The resource is read as new. Trouble that it still has is reported again, and an"
                  + " alert that was open for it and has since ended gets no resolution.";
          case SILENCE -> "It silences nothing.";
          case WAITING_ALERT -> "It is not sent, and holds up no other alert.";
          case HISTORY -> "It is left out of the history.";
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
                + ", which holds a whole copy.");
  }
}
