package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.triage.Note;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What settling found out about one key. It has no words yet, and may never be sent. */
@Internal
public sealed interface News {
  AlertIdentity identity();

  /** As it holds now, if this poll could tell. */
  @Nullable Fact fact();

  /**
   * Something to be said once.
   *
   * @param mark records that it was sent
   * @param event what it was made of, if not of this poll's reading
   */
  record Notice(AlertIdentity identity, Fact fact, @Nullable String mark, @Nullable FromEvent event)
      implements News {}

  /**
   * When an event came, and what follows from storing its alert.
   *
   * @param takes the waiting event that is done with once this is stored
   * @param notes what is to be remembered of it
   */
  record FromEvent(Instant at, @Nullable String takes, List<Note> notes) {}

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
   * A condition goes on.
   *
   * @param worse it is worse than people were told. It does not fire again, because an alert that
   *     was held back has already fired at these numbers
   */
  record Continues(
      AlertIdentity identity,
      @Nullable Fact fact,
      OpenCondition stored,
      boolean reminderDue,
      boolean worse)
      implements News {}
}
