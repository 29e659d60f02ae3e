package io.hpmon.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of one resource.
 *
 * @param goneAt when it vanished; its state is kept for a while, so that a listing that is out of
 *     date does not repeat alerts
 * @param version how often it has been written
 */
public record Tracked(Resource resource, @Nullable Instant goneAt, Memory memory, long version) {
  public boolean gone() {
    return goneAt != null;
  }
}
