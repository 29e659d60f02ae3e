package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.triage.NodeFaults;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What one poll found about one alert key. Triage decides whether it is sent, and to whom. */
@Internal
public sealed interface News {
  AlertIdentity identity();

  /** Null if the condition has ended, or if its resource could not be read. */
  @Nullable Fact fact();

  /**
   * Something that happened, and is sent once.
   *
   * @param mark the mark that records that it was sent
   * @param event null unless it was made of an EventBridge event
   */
  record Notice(AlertIdentity identity, Fact fact, @Nullable String mark, @Nullable FromEvent event)
      implements News {}

  /**
   * The event that a notice was made of.
   *
   * @param pendingEventId the id of the pending event to delete when the alert is stored
   * @param node what to remember of the node, if the event was about one
   */
  record FromEvent(Instant at, @Nullable String pendingEventId, @Nullable NodeFaults node) {}

  /** A condition begins, or has changed or got {@code worse} since it was {@code stored}. */
  record Fires(AlertIdentity identity, Fact fact, @Nullable OpenCondition stored, boolean worse)
      implements News {}

  record Ends(AlertIdentity identity, Ending ending, OpenCondition stored) implements News {
    @Override
    public @Nullable Fact fact() {
      return null;
    }
  }

  /**
   * A condition is still open, and does not fire again.
   *
   * @param worse it is worse than people were told, but no worse than an alert that was held back
   */
  record Continues(
      AlertIdentity identity,
      @Nullable Fact fact,
      OpenCondition stored,
      boolean reminderDue,
      boolean worse)
      implements News {}
}
