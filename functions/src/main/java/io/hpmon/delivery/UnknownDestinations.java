package io.hpmon.delivery;

import io.hpmon.Internal;

/** Handles envelopes that wait for a destination that this version does not have. */
@Internal
public interface UnknownDestinations {
  /** Leaves the envelope where it is, and has it reported as unreadable. */
  void skip(Envelope envelope, String reason);
}
