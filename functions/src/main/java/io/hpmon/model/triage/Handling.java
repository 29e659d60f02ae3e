package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.alert.TimeLeft;
import org.jspecify.annotations.Nullable;

/**
 * What triage decided about an alert.
 *
 * @param incident null if triage is off
 * @param burst the alert waits a few minutes, to be sent together with others like it
 * @param pagerGroup conditions with the same value here share one incident at a pager
 * @param timeLeft null unless the alert's title counts down
 */
@Internal
public record Handling(
    Attention attention,
    @Nullable HoldReason reason,
    @Nullable Incident incident,
    boolean burst,
    @Nullable String pagerGroup,
    @Nullable TimeLeft timeLeft) {
  public Handling(
      Attention attention,
      @Nullable HoldReason reason,
      @Nullable Incident incident,
      boolean burst,
      @Nullable String pagerGroup) {
    this(attention, reason, incident, burst, pagerGroup, null);
  }

  public Handling with(@Nullable TimeLeft other) {
    return new Handling(attention, reason, incident, burst, pagerGroup, other);
  }
}
