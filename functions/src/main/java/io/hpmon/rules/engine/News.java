package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Matter;
import io.hpmon.model.OpenCondition;
import org.jspecify.annotations.Nullable;

/** What settling found out about one key. It has no words yet, and may never be sent. */
@Internal
public sealed interface News {
  Matter matter();

  /** {@code mark} records that it was sent; without one, no later poll could raise it again. */
  record Notice(Matter matter, Fact fact, @Nullable String mark) implements News {}

  /** A condition begins, or has changed since it was {@code known}. */
  record Fires(Matter matter, Fact fact, @Nullable OpenCondition known) implements News {}

  record Ends(Matter matter, Ending ending, OpenCondition known) implements News {}

  /**
   * A condition goes on.
   *
   * @param fact as it holds now, if this poll could tell
   */
  record Stands(Matter matter, @Nullable Fact fact, OpenCondition known, boolean reminderDue)
      implements News {}
}
