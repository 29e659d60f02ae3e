package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Tracked;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.read.ListingAttempt;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The {@code monitor.incomplete} rule, for the listings whose failure is no blindness. */
@Internal
public final class IncompleteRule {
  static final Duration FAILING_FOR = Duration.ofHours(2);

  private IncompleteRule() {}

  /** Whether the last try to list the kind failed in a way that may pass. */
  public static boolean isFailing(ScopeState state, Kind kind) {
    Tracked watch = state.resources().get(state.scope().id());
    return watch != null && watch.memory().timers().containsKey(timer(kind));
  }

  static void apply(Review review) {
    Snapshot snapshot = review.view().snapshot();
    String key = review.key(AlertType.MONITOR_INCOMPLETE);
    var lasting = new ArrayList<ListingAttempt>();
    var starts = new TreeSet<Instant>();
    for (Kind kind : Kind.lookedUp()) {
      if (review.thresholds().turnedOff().contains(kind)) {
        continue;
      }
      ListingAttempt attempt =
          snapshot.lookedUp().stream().filter(one -> one.kind() == kind).findFirst().orElse(null);
      Memory.Timer failing = review.timer(timer(kind));
      if (attempt == null && failing != null) {
        review.keepCondition(timer(kind));
        if (review.hasLasted(failing.since(), FAILING_FOR)) {
          review.keepCondition(key);
        }
      } else if (attempt != null && attempt.failedTemporarily()) {
        Instant since = review.startOrContinueTimer(timer(kind), "");
        if (review.hasLasted(since, FAILING_FOR)) {
          lasting.add(attempt);
          starts.add(since);
        }
      }
    }
    // If nothing at all can be listed, monitor.blind says so, and this would add nothing.
    if (!lasting.isEmpty() && (review.open(key) != null || !snapshot.complete().isEmpty())) {
      // It fires again when another listing fails too, and not when one of two recovers.
      var kinds = new TreeSet<String>();
      lasting.forEach(attempt -> kinds.add(attempt.kind().name()));
      OpenCondition open = review.open(key);
      if (open != null) {
        kinds.addAll(List.of(open.fingerprint().split(" ", -1)));
      }
      review.conditionHolds(
          new MonitorIncomplete(review.view(), lasting, starts.first(), String.join(" ", kinds)));
    }
  }

  static Ending ending(Review review) {
    String scope = review.view().scope().id();
    for (Kind kind : review.thresholds().turnedOff()) {
      if (review.timer(timer(kind)) != null) {
        return new Ending(
            ConditionOutcome.UNWATCHED,
            draft ->
                draft.title("The monitor no longer lists the " + kind.noun() + "s in " + scope));
      }
    }
    return review.view().snapshot().lookedUp().stream()
        .filter(
            attempt -> review.timer(timer(attempt.kind())) != null && !attempt.failedTemporarily())
        .flatMap(attempt -> Stream.ofNullable(attempt.fault()))
        .findFirst()
        .map(
            fault ->
                new Ending(
                    ConditionOutcome.SUPERSEDED,
                    draft ->
                        draft
                            .title(
                                fault.operation()
                                    + " is now "
                                    + (fault.denied() ? "denied" : "not offered")
                                    + " in "
                                    + scope)
                            .quote("The error", fault.reason())
                            .step(
                                "The resources that this call lists are still not watched. To see"
                                    + " whether a permission is missing, run hpmon doctor.")))
        .orElse(
            new Ending(
                ConditionOutcome.RECOVERED,
                draft ->
                    draft.title("The monitor's listings for " + scope + " are complete again")));
  }

  private static String timer(Kind kind) {
    return "incomplete|" + kind.listOperation();
  }
}
