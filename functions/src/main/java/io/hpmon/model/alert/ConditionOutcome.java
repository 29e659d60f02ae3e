package io.hpmon.model.alert;

import io.hpmon.Internal;
import java.util.Locale;

/** How a condition ended. Only the first is good news. */
@Internal
public enum ConditionOutcome {
  RECOVERED,
  /** The group got no more instances, but its target count was lowered. */
  TARGET_LOWERED,
  EXPIRED,
  EXTENDED,
  GONE,
  UNWATCHED,
  /** Another state took its place. */
  SUPERSEDED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
