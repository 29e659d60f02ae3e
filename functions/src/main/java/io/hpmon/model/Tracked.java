package io.hpmon.model;

import io.hpmon.Internal;
import io.hpmon.model.money.UsageMeter;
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
  /** The timer that runs while a plan cannot be read, in a stack that watches several accounts. */
  @Internal public static final String UNREAD_TIMER = "unread";

  public boolean gone() {
    return goneAt != null;
  }

  /** Whether it is a plan on which this scope's instance groups have instances. */
  @Internal
  public boolean countsGroups() {
    UsageMeter meter = memory.meter();
    return meter != null && meter.countsGroups();
  }

  /** Whether the count of its instances in use is older than the last poll. */
  @Internal
  public boolean useIsUnread() {
    UsageMeter meter = memory.meter();
    return meter != null && meter.unreadSince() != null;
  }

  /** The first of the polls that have not been able to read it, or null if the last one could. */
  @Internal
  public @Nullable Instant unreadSince() {
    Memory.Timer timer = memory.timers().get(UNREAD_TIMER);
    return timer == null ? null : timer.since();
  }
}
