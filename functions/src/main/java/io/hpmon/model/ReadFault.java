package io.hpmon.model;

/**
 * A read of AWS that failed.
 *
 * @param regionOff the denial is one that AWS gives for a Region that is not enabled
 * @param passing a retry may work; false after a denial or for an unknown operation
 */
public record ReadFault(
    String operation, boolean denied, String reason, boolean regionOff, boolean passing) {
  public ReadFault(String operation, boolean denied, String reason) {
    this(operation, denied, reason, false, !denied);
  }
}
