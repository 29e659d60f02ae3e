package io.hpmon.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of one resource.
 *
 * @param goneAt set once it has vanished; it is kept for a while, so that a lagging listing repeats
 *     nothing
 * @param version how often it has been written
 */
public record Tracked(Resource resource, @Nullable Instant goneAt, Memory memory, long version) {
  public boolean gone() {
    return goneAt != null;
  }
}
