package io.hpmon.model.read;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import org.jspecify.annotations.Nullable;

/**
 * A try to list a kind that is read as a lookup. {@code fault} is null if the listing is complete.
 */
@Internal
public record ListingAttempt(Kind kind, @Nullable ReadFault fault) {
  /** Whether it failed, other than by a denial or because the Region lacks the operation. */
  public boolean failedTemporarily() {
    return fault != null && fault.passing();
  }
}
