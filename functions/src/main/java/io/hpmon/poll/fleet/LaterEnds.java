package io.hpmon.poll.fleet;

import io.hpmon.Internal;
import io.hpmon.model.Reading;
import io.hpmon.model.Reserved;
import io.hpmon.model.Snapshot;
import io.hpmon.model.read.PollWindow;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.review.OtherAccounts;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An account that cannot read a plan takes a later end from one that can. */
@Internal
public final class LaterEnds {
  /** The account that saw an extension may itself be read only some time after the old end. */
  private static final Duration AFTER_THE_END = Duration.ofDays(1);

  private LaterEnds() {}

  public static Snapshot takenFrom(OtherAccounts others, Snapshot snapshot, PollWindow window) {
    if (!others.any()) {
      return snapshot;
    }
    Instant lately = window.lastPollOrNow().minus(AFTER_THE_END);
    var extended = new LinkedHashMap<String, Reading>();
    for (Reading reading : snapshot.readings().values()) {
      if (!(reading instanceof Reading.Seen)
          && reading.resource() instanceof Reserved stored
          && stored.hasTimeLeft(lately)) {
        latest(others, stored)
            .ifPresent(
                later ->
                    extended.put(
                        later.arn(),
                        reading instanceof Reading.Gone
                            ? new Reading.Gone(later)
                            : new Reading.Unknown(later)));
      }
    }
    return Snapshot.merge(List.of(snapshot, new Snapshot(extended, Set.of(), List.of())));
  }

  private static Optional<Reserved> latest(OtherAccounts others, Reserved stored) {
    Reserved latest = stored;
    for (PlanShare share : others.shares(stored.arn())) {
      Reserved theirs = share.times() == null ? stored : stored.withTimes(share.times());
      if (end(theirs).isAfter(end(latest)) && others.sees(share)) {
        latest = theirs;
      }
    }
    return Optional.of(latest).filter(taken -> end(taken).isAfter(end(stored)));
  }

  /** An extension that is not paid for yet does not count. */
  private static Instant end(Reserved reserved) {
    return reserved.terms().end().orElse(Instant.MIN);
  }
}
