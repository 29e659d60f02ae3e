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
 * The most instances of a plan that were in use in the last 24 hours. A count is noted when use
 * falls from it, so a poll that finds no change writes nothing.
 */
@Internal
public final class RecentUse {
  private static final Duration RECENT = Duration.ofHours(24);
  private static final String MARK = "recent-use";

  private record Peak(int inUse, Instant lastSeen) {}

  private RecentUse() {}

  /** Call it before the meter has this poll's count. */
  static void follow(Review review, Reserved reserved) {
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
    review.setMark(
        MARK,
        Stream.concat(
                higher,
                Stream.of(
                    new Peak(earlier, meter.lastSeen(review.view().window().lastPollOrNow()))))
            .map(peak -> peak.inUse() + " " + peak.lastSeen())
            .collect(Collectors.joining("\n")));
  }

  /**
   * Zero in the last 4 hours before {@code reclaimTime}, when a plan that is empty has been drained
   * for its end.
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
