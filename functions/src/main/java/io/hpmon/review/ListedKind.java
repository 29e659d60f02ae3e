package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A kind that SageMaker lists: its rules, and how a listing and a Describe make one resource. A
 * listing may lag, so where it disagrees with what is stored, Describe decides.
 */
@Internal
public interface ListedKind<R extends Resource> extends KindRules<R> {
  /** The listing's entry, with what still holds of the stored description. */
  R merge(R listed, @Nullable R stored);

  /** Whether the entry differs from what is stored in anything that rules compare over time. */
  boolean disagrees(R known, R stored);

  /** Whether an entry that disagrees cannot be an old one, or is too grave to wait for Describe. */
  boolean trustWithoutDescribe(R known, R stored, Memory memory, Instant now);

  /** Whether a Describe call is worth making for its own sake. */
  DescribeReason describeReason(R known, @Nullable R stored, Memory memory, Instant now);

  /**
   * What Describe said, in a form that the next listing can be compared with.
   *
   * @param known the listing's entry, or for one that is not listed what is stored
   */
  R described(R known, @Nullable R stored, R described);

  /** How lookups add to what was just read, if any are due. */
  default Optional<Function<Lookup.Source, Resource>> lookUp(
      R seen, @Nullable Tracked before, PollWindow window) {
    return Optional.empty();
  }

  /** Whether it had already come to its end, so that its absence needs no confirming. */
  boolean finished(R stored, Instant now);

  /** Whether a denied Describe confirms that one which is not listed is gone. */
  boolean deniedMeansGone();

  /** Whether a failure is open, or ended so lately that a listing may still show it. */
  static boolean failedLately(Memory memory, AlertType failure, Instant now) {
    String prefix = failure.label() + "|";
    return memory.open().keySet().stream().anyMatch(key -> key.startsWith(prefix))
        || memory.endedLately().entrySet().stream()
            .anyMatch(
                one ->
                    one.getKey().startsWith(prefix)
                        && now.isBefore(one.getValue().at().plus(Duration.ofHours(1))));
  }
}
