package io.hpmon.poll.fleet;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Governed;
import io.hpmon.model.Reading;
import io.hpmon.model.Reserved;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Snapshot;
import io.hpmon.model.read.PollWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How seldom a scope is polled once it has held nothing for a day. Zero is as often as any other.
 */
@Internal
public record EmptyScopeSchedule(Duration interval) {
  public static final EmptyScopeSchedule NONE = new EmptyScopeSchedule(Duration.ZERO);
  private static final Duration AFTER = Duration.ofHours(24);

  /** A poll with a fault shows nothing, and is followed by the next one at once. */
  public ScopeHead afterPoll(ScopeHead head, Snapshot snapshot, Instant now) {
    if (interval.isZero()
        || snapshot.readings().values().stream().anyMatch(reading -> live(reading, now))) {
      return head.withEmptySince(null, Duration.ZERO);
    } else if (!snapshot.faults().isEmpty()) {
      return head.withEmptySince(head.emptySince(), Duration.ZERO);
    }
    Instant since = requireNonNullElse(head.emptySince(), now);
    return head.withEmptySince(since, now.isBefore(since.plus(AFTER)) ? Duration.ZERO : interval);
  }

  public boolean isSlowed(ScopeHead head) {
    return !interval.isZero() && !head.rest().isZero() && !head.retired();
  }

  /**
   * Each Region has its own few minutes, and its accounts are spread over these, so that those due
   * together can share a worker's connections.
   */
  public boolean due(ScopeHead head, List<String> regions, Instant now) {
    int minutes = (int) interval.toMinutes();
    int each = (minutes + regions.size() - 1) / regions.size();
    long minute =
        (long) regions.indexOf(head.scope().region()) * each
            + Long.parseLong(head.scope().account()) % 9973 % each;
    return new PollWindow(head.polledAt(), now).isDue(interval, Duration.ofMinutes(minute));
  }

  /** Whether its next poll may find it at rest. */
  public boolean mayBeSlowed(ScopeHead head, Instant now) {
    return !interval.isZero()
        && !head.retired()
        && head.emptySince() != null
        && !now.isBefore(head.emptySince().plus(AFTER));
  }

  private static boolean live(Reading reading, Instant now) {
    Resource resource = reading.resource();
    if (resource instanceof Reserved reserved) {
      return !(reading instanceof Reading.Gone) && reserved.hasTimeLeft(now);
    }
    return !(reading instanceof Reading.Gone)
        && !(resource instanceof Governed governed && governed.deleted());
  }
}
