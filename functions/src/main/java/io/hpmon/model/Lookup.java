package io.hpmon.model;

import io.hpmon.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A read that only adds detail to an alert. The member role of the first release grants none, and
 * an alert never depends on one.
 */
@Internal
public sealed interface Lookup<T> {
  /** The SageMaker operation, which is also what has to be granted. */
  String operation();

  /** Takes what the SDK's adapter found as this lookup's type. */
  T cast(Object found);

  /** The failure message of a cluster event, which EventBridge leaves out. Empty if it has none. */
  record EventCause(String clusterArn, String eventId) implements Lookup<String> {
    @Override
    public String operation() {
      return "DescribeClusterEvent";
    }

    @Override
    public String cast(Object found) {
      return (String) found;
    }
  }

  /** What a lookup found, or else why it found nothing. */
  record Result<T>(@Nullable T found, @Nullable ReadFault fault) {}
}
