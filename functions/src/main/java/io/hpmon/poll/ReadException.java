package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Text;

/** A call to AWS that gave no data, and why. */
public final class ReadException extends Exception {
  /** The cases that call for different handling. */
  public enum Cause {
    DENIED,
    NOT_FOUND,
    THROTTLED,
    /** The Region does not offer this API. */
    UNSUPPORTED,
    /** The poll had no time left to make the call. */
    OUT_OF_TIME,
    FAILED
  }

  private final String operation;
  private final Cause why;
  private final boolean regionOff;

  public ReadException(String operation, Cause why, String message) {
    this(operation, why, message, false);
  }

  @Internal
  public ReadException(String operation, Cause why, String message, boolean regionOff) {
    // A failed call is normal and is reported by its message, so skip the stack trace.
    super(message, null, false, false);
    this.operation = operation;
    this.why = why;
    this.regionOff = regionOff;
  }

  public Cause why() {
    return why;
  }

  public ReadFault fault() {
    return new ReadFault(
        operation,
        why == Cause.DENIED,
        Text.clip(String.valueOf(getMessage()), 1024),
        regionOff,
        why != Cause.DENIED && why != Cause.UNSUPPORTED && why != Cause.NOT_FOUND);
  }
}
