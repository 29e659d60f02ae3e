package io.hpmon.model;

import io.hpmon.Internal;

/**
 * A stored item that this version cannot read.
 *
 * @param digest stands for its content, so that other damage under the same key is news
 */
@Internal
public record Unreadable(String pk, String sk, Holds holds, String reason, String digest) {
  /** What an item under such a key is for. */
  public enum Holds {
    SCOPE,
    STATE,
    SILENCE,
    WAITING_ALERT,
    HISTORY
  }

  /** Whether its key is needed again, so that it must give way once it has been copied. */
  public boolean inTheWay() {
    return holds == Holds.SCOPE || holds == Holds.STATE;
  }
}
