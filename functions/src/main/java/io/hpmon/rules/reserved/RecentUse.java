package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The highest count of instances in use in the last 24 hours. A count is stored only when use falls
 * below it, so a poll that finds no change writes nothing.
 */
@Internal
public final class RecentUse {
  private static final Duration RECENT = Duration.ofHours(24);
  private static final String MARK = "recent-use";

  private record Peak(int inUse, Instant lastSeen) {}

  private RecentUse() {}

  /** Call this before the meter is updated, because it needs the previous poll's count. */
  static void record(Review review, Reserved reserved) {
    review.keepMark(MARK);
    UsageMeter meter = review.meter();
    Integer earlier = meter == null ? null : meter.inUse();
    if (meter == null
        || earlier == null
        || !review.seen()
        || earlier <= requireNonNullElse(reserved.instancesInUse(), 0)) {
      return;
    }
    // An older peak is worth keeping only if it is higher, since it leaves the 24 hours first.
    Stream<Peak> higher =
        recent(review.storedMark(MARK), review.now()).filter(peak -> peak.inUse() > earlier);
    var latest = new Peak(earlier, meter.lastSeen(review.view().window().lastPollOrNow()));
    Stream<String> lines =
        Stream.concat(higher, Stream.of(latest)).map(peak -> peak.inUse() + " " + peak.lastSeen());
    review.setMark(MARK, lines.collect(Collectors.joining("\n")));
  }

  /**
   * Returns zero in the last 4 hours before {@code reclaimTime}. A plan that is empty by then was
   * emptied on purpose, so its earlier use is no reason to warn.
   */
  public static int peak(Map<String, String> marks, Instant reclaimTime, Instant now) {
    return now.isBefore(reclaimTime.minus(Idleness.DRAINING))
        ? recent(marks.get(MARK), now).mapToInt(Peak::inUse).max().orElse(0)
        : 0;
  }

  private static Stream<Peak> recent(@Nullable String mark, Instant now) {
    return Stream.ofNullable(mark)
        .flatMap(String::lines)
        .map(line -> line.split(" ", 2))
        .map(parts -> new Peak(Integer.parseInt(parts[0]), Instant.parse(parts[1])))
        .filter(peak -> now.isBefore(peak.lastSeen().plus(RECENT)));
  }
}
