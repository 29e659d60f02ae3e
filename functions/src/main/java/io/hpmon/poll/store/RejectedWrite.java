package io.hpmon.poll.store;

import io.hpmon.Internal;
import org.jspecify.annotations.Nullable;

/** The table refused a write because of its content, such as its size, and stored nothing. */
@Internal
public final class RejectedWrite extends RuntimeException {
  public RejectedWrite(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
