package io.hpmon.model.health;

import io.hpmon.Internal;

/**
 * A stored item that this version cannot read.
 *
 * @param digest a hash of the content, so that new damage under the same key is reported again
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

  /** Whether polls must write to this key again, so the item is replaced after it is copied. */
  public boolean keyIsNeeded() {
    return content == Content.SCOPE || content == Content.STATE;
  }
}
