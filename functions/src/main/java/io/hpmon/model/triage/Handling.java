package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.alert.TimeLeft;
import io.hpmon.model.digest.DigestRows;
import org.jspecify.annotations.Nullable;

/**
 * What triage decided about an alert, and what its delivery needs to know of its text.
 *
 * @param incident null if triage is off
 * @param burst the alert waits a few minutes, to be sent together with others like it
 * @param pagerGroup conditions with the same value here share one incident at a pager
 * @param timeLeft null unless the alert's title counts down
 * @param stillOpenFrom where in the summary the lines on other open conditions begin; null without
 *     any
 * @param digestRows only in the routes' copy of a digest, from which a team's own digest is made
 */
@Internal
public record Handling(
    Attention attention,
    @Nullable HoldReason reason,
    @Nullable Incident incident,
    boolean burst,
    @Nullable String pagerGroup,
    @Nullable TimeLeft timeLeft,
    @Nullable Integer stillOpenFrom,
    @Nullable DigestRows digestRows) {
  public Handling(
      Attention attention,
      @Nullable HoldReason reason,
      @Nullable Incident incident,
      boolean burst,
      @Nullable String pagerGroup) {
    this(attention, reason, incident, burst, pagerGroup, null, null, null);
  }

  public Handling withText(@Nullable TimeLeft left, @Nullable Integer stillOpenAt) {
    return new Handling(
        attention, reason, incident, burst, pagerGroup, left, stillOpenAt, digestRows);
  }

  public Handling withDigestRows(@Nullable DigestRows rows) {
    return new Handling(
        attention, reason, incident, burst, pagerGroup, timeLeft, stillOpenFrom, rows);
  }
}
