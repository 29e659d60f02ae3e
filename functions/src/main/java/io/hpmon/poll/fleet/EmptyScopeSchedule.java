package io.hpmon.poll.fleet;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Governed;
import io.hpmon.model.Reading;
import io.hpmon.model.Reserved;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Snapshot;
import io.hpmon.model.read.PollWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Slows the polls of a scope that has been empty for a day. A zero interval turns this off. */
@Internal
public record EmptyScopeSchedule(Duration interval) {
  public static final EmptyScopeSchedule NONE = new EmptyScopeSchedule(Duration.ZERO);
  private static final Duration SLOW_AFTER = Duration.ofHours(24);

  /** A poll with a fault does not prove that the scope is empty, so normal polling resumes. */
  public ScopeHead afterPoll(ScopeHead head, Snapshot snapshot, Instant now) {
    if (interval.isZero()
        || snapshot.readings().values().stream().anyMatch(reading -> live(reading, now))) {
      return head.withEmptySince(null, Duration.ZERO);
    } else if (!snapshot.faults().isEmpty()) {
      return head.withEmptySince(head.emptySince(), Duration.ZERO);
    }
    Instant since = requireNonNullElse(head.emptySince(), now);
    return head.withEmptySince(
        since, now.isBefore(since.plus(SLOW_AFTER)) ? Duration.ZERO : interval);
  }

  public boolean isSlowed(ScopeHead head) {
    return !interval.isZero() && !head.rest().isZero() && !head.retired();
  }

  /**
   * Each Region gets its own minutes of the interval, and its accounts are spread over them. Scopes
   * that are due together are then in one Region, and can share a worker's connections.
   */
  public boolean due(ScopeHead head, List<String> regions, Instant now) {
    int minutes = (int) interval.toMinutes();
    int perRegion = (minutes + regions.size() - 1) / regions.size();
    long minute =
        (long) regions.indexOf(head.scope().region()) * perRegion
            + Long.parseLong(head.scope().account()) % 9973 % perRegion;
    return new PollWindow(head.polledAt(), now).isDue(interval, Duration.ofMinutes(minute));
  }

  /** Whether the scope has been empty for so long that its next poll may slow it down. */
  public boolean mayBeSlowed(ScopeHead head, Instant now) {
    return !interval.isZero()
        && !head.retired()
        && head.emptySince() != null
        && !now.isBefore(head.emptySince().plus(SLOW_AFTER));
  }

  private static boolean live(Reading reading, Instant now) {
    return !(reading instanceof Reading.Gone)
        && !(reading.resource() instanceof Reserved reserved && !reserved.hasTimeLeft(now))
        && !(reading.resource() instanceof Governed governed && governed.deleted());
  }
}
