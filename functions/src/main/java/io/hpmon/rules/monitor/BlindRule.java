package io.hpmon.rules.monitor;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reserved;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.read.MissedDescribe;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** The {@code monitor.blind} rule, and the timers of what waits for a Describe. */
@Internal
public final class BlindRule {
  private static final Duration FAILING_FOR = Duration.ofMinutes(5);
  private static final Duration UNDESCRIBED_FOR = Duration.ofMinutes(15);
  private static final String UNDESCRIBED = "undescribed|";

  private static final String PUT_OFF = "put-off|";

  private BlindRule() {}

  /** Since when a resource has been waiting for its turn. One whose calls fail has had its turn. */
  public static Optional<Instant> putOffSince(ScopeState state, String arn) {
    return since(state, PUT_OFF + arn);
  }

  /** Whether it had its turn in the last poll, and got no answer. */
  public static boolean lastDescribeFailed(ScopeState state, String arn) {
    return since(state, UNDESCRIBED + arn).isPresent() && putOffSince(state, arn).isEmpty();
  }

  private static Optional<Instant> since(ScopeState state, String timer) {
    return Optional.ofNullable(state.resources().get(state.scope().id()))
        .map(watch -> watch.memory().timers().get(timer))
        .map(Memory.Timer::since);
  }

  /** Begins on a denial or a lasting failure, and ends only with a poll that reads everything. */
  static void apply(Review review) {
    Snapshot snapshot = review.view().snapshot();
    var lasting = new LinkedHashSet<ReadFault>();
    for (ReadFault fault : snapshot.faults()) {
      if (review.hasLasted(review.timerStart(fault.operation(), ""), FAILING_FOR)
          || fault.denied()) {
        lasting.add(fault);
      }
    }
    var unmended = new LinkedHashSet<>(snapshot.faults());
    for (MissedDescribe one : snapshot.undescribed()) {
      if (one.putOff()) {
        review.timerStart(PUT_OFF + one.resource().arn(), "");
      }
      Instant since = review.timerStart(UNDESCRIBED + one.resource().arn(), "");
      if (!one.putOff() || review.hasLasted(since, FAILING_FOR)) {
        unmended.add(one.fault());
      }
      if (review.hasLasted(since, UNDESCRIBED_FOR)) {
        lasting.add(one.fault());
      }
    }
    OpenCondition open = review.open(review.key(AlertType.MONITOR_BLIND));
    // One poll's bad luck is no news, but nor is it the clean poll that ends the condition.
    Collection<ReadFault> faults = lasting.isEmpty() && open != null ? unmended : lasting;
    if (faults.isEmpty()) {
      return;
    }
    var told =
        new TreeSet<String>(
            open == null ? List.of() : requireNonNullElse(open.basis().operations(), List.of()));
    // The end of a wait may have named reads that had only begun to fail. They are no news later.
    ConditionFacts announced = open != null && open.heard() ? open.telling().told() : null;
    if (announced != null) {
      told.addAll(requireNonNullElse(announced.operations(), List.of()));
    }
    boolean spreads = told.addAll(lasting.stream().map(ReadFault::operation).toList());
    String fingerprint = open == null || spreads ? String.join(" ", told) : open.fingerprint();
    review.conditionHolds(
        new MonitorBlind(
            review.view().scope(),
            List.copyOf(faults),
            snapshot,
            List.copyOf(told),
            fingerprint,
            reclaimNear(review)));
  }

  private static boolean reclaimNear(Review review) {
    Instant now = review.now();
    return review
        .view()
        .live(Reserved.class)
        .flatMap(reserved -> reserved.stretches().stream())
        .anyMatch(
            stretch ->
                !stretch.last().over(now)
                    && !stretch.reclaimTime().isAfter(now.plus(Duration.ofHours(4))));
  }
}
