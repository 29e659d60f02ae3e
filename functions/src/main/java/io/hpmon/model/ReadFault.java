package io.hpmon.model;

/**
 * A read that gave no answer.
 *
 * @param regionOff the denial is one that AWS gives for a Region that is not enabled
 */
public record ReadFault(String operation, boolean denied, String reason, boolean regionOff) {
  public ReadFault(String operation, boolean denied, String reason) {
    this(operation, denied, reason, false);
  }
}
