package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Memory;
import io.hpmon.model.Resource;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A kind that SageMaker lists: its rules, and how a listing and a Describe make one resource. */
@Internal
public interface ListedKind<R extends Resource> extends Judge<R> {
  /** The listing's entry, with what still holds of the stored description. */
  R merge(R listed, @Nullable R stored);

  /** Whether a Describe call is worth making. {@code memory} is what the rules last stored. */
  Need need(R known, @Nullable R stored, Memory memory, Instant now);

  /** What Describe said, in a form that the next listing can be compared with. */
  R described(R known, R described);

  /** Whether it had already come to its end, so that its absence needs no confirming. */
  boolean finished(R stored, Instant now);

  /** Whether a denied Describe confirms that one which is not listed is gone. */
  boolean deniedMeansGone();
}
