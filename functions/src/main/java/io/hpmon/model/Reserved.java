package io.hpmon.model;

import io.hpmon.Internal;

/** Capacity that is held for a time, whether it is used or not. */
@Internal
public interface Reserved {
  /** The form in which countdowns, idleness and views take it. */
  Plan asPlan();

  Terms terms();
}
