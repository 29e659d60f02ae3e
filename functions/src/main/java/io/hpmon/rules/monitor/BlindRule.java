package io.hpmon.rules.monitor;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ReadFault;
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

/** The {@code monitor.blind} rule. It also times how long each resource waits for a Describe. */
@Internal
public final class BlindRule {
  private static final Duration FAILING_FOR = Duration.ofMinutes(5);
  private static final Duration UNDESCRIBED_FOR = Duration.ofMinutes(15);
  private static final String UNDESCRIBED_TIMER = "undescribed|";
  private static final String PUT_OFF_TIMER = "put-off|";

  private BlindRule() {}

  /**
   * Since when the resource's Describe has been postponed. A call that failed was not postponed.
   */
  public static Optional<Instant> describePostponedSince(ScopeState state, String arn) {
    return since(state, PUT_OFF_TIMER + arn);
  }

  /** Whether the last poll called Describe for the resource, and got no answer. */
  public static boolean lastDescribeFailed(ScopeState state, String arn) {
    return since(state, UNDESCRIBED_TIMER + arn).isPresent()
        && describePostponedSince(state, arn).isEmpty();
  }

  private static Optional<Instant> since(ScopeState state, String timer) {
    return Optional.ofNullable(state.resources().get(state.scope().id()))
        .map(watch -> watch.memory().timers().get(timer))
        .map(Memory.Timer::since);
  }

  /** The condition begins with a denial or a lasting failure, and ends when every read works. */
  static void apply(Review review) {
    Snapshot snapshot = review.view().snapshot();
    var lasting = new LinkedHashSet<ReadFault>();
    for (ReadFault fault : snapshot.faults()) {
      if (review.hasLasted(review.startOrContinueTimer(fault.operation(), ""), FAILING_FOR)
          || fault.denied()) {
        lasting.add(fault);
      }
    }
    var stillFailing = new LinkedHashSet<>(snapshot.faults());
    for (MissedDescribe missed : snapshot.undescribed()) {
      if (missed.putOff()) {
        review.startOrContinueTimer(PUT_OFF_TIMER + missed.resource().arn(), "");
      }
      Instant since = review.startOrContinueTimer(UNDESCRIBED_TIMER + missed.resource().arn(), "");
      if (!missed.putOff() || review.hasLasted(since, FAILING_FOR)) {
        stillFailing.add(missed.fault());
      }
      if (review.hasLasted(since, UNDESCRIBED_FOR)) {
        lasting.add(missed.fault());
      }
    }
    OpenCondition open = review.open(review.key(AlertType.MONITOR_BLIND));
    // A brief failure does not open the condition, but it does keep an open condition from ending.
    Collection<ReadFault> faults = lasting.isEmpty() && open != null ? stillFailing : lasting;
    if (faults.isEmpty()) {
      return;
    }
    var reported =
        new TreeSet<String>(
            open == null ? List.of() : requireNonNullElse(open.basis().operations(), List.of()));
    // An alert that was held back and then sent may have named operations that had only begun
    // to fail. People know of those, so they must not fire the condition again.
    ConditionFacts lastSent = open != null && open.heard() ? open.telling().told() : null;
    if (lastSent != null) {
      reported.addAll(requireNonNullElse(lastSent.operations(), List.of()));
    }
    boolean newOperationFails =
        reported.addAll(lasting.stream().map(ReadFault::operation).toList());
    String fingerprint =
        open == null || newOperationFails ? String.join(" ", reported) : open.fingerprint();
    review.conditionHolds(
        new MonitorBlind(review.view(), List.copyOf(faults), List.copyOf(reported), fingerprint));
  }
}
