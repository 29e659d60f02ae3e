package io.hpmon.model.cluster;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The next automatic patch of an instance group.
 *
 * @param strategy AWS's {@code PatchingStrategy}, such as {@code WhenIdle}
 */
@Internal
public record ScheduledPatch(Instant time, @Nullable String strategy) {
  /** What the patch does to the work on the group, as a sentence. */
  public String effect() {
    return switch (String.valueOf(strategy)) {
      case "WhenIdle" ->
          "No new job starts on a node until the node is idle and patched, or until AWS stops"
              + " waiting, by default after 24 hours.";
      case "WhenAllIdle" ->
          "No new job starts on the group until all its nodes are idle and patched, or until AWS"
              + " stops waiting, by default after 24 hours.";
      case "DrainFirst" -> "Running jobs are evicted from each node before it is patched.";
      default -> "Each node is out of service while it is patched.";
    };
  }

  public boolean evictsJobs() {
    return "DrainFirst".equals(strategy);
  }
}
