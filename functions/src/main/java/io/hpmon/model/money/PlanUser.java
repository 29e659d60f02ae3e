package io.hpmon.model.money;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import org.jspecify.annotations.Nullable;

/**
 * An instance group on a plan, or the part of it that one team's quota stands for.
 *
 * @param team null for instances of a type that no team has a quota for
 */
@Internal
public record PlanUser(String cluster, String group, @Nullable String team) {
  /** A short key. Every tally repeats it, so the names themselves would make a page much larger. */
  public String id() {
    return Text.hash(cluster + "\n" + group + "\n" + requireNonNullElse(team, "")).substring(0, 10);
  }
}
