package io.hpmon.model.health;

import io.hpmon.Internal;

/**
 * A stored item that this version cannot read.
 *
 * @param digest stands for its content, so that other damage under the same key is news
 */
@Internal
public record UnreadableItem(String pk, String sk, Content content, String reason, String digest) {
  /** What an item under such a key is for. */
  public enum Content {
    SCOPE,
    STATE,
    SILENCE,
    WAITING_ALERT,
    HISTORY
  }

  /** Whether its key is needed again, so that it must give way once it has been copied. */
  public boolean keyIsNeeded() {
    return content == Content.SCOPE || content == Content.STATE;
  }
}
