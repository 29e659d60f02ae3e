package io.hpmon.poll.read;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.MissedDescribe;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.read.PacedCalls.Answer;
import io.hpmon.review.DescribeReason;
import io.hpmon.review.ListedKind;
import io.hpmon.rules.monitor.BlindRule;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one kind of resource in one scope: lists it, and describes what a listing cannot tell. */
final class KindReader<R extends Resource> {
  private static final int DESCRIBES_AT_ONCE = 5;

  // AWS publishes no limit for these calls; comparable ones allow 5 a second.
  private static final Duration DESCRIBE_GAP = Duration.ofMillis(220);

  /**
   * A resource to describe. {@code waitingSince} is the end of time unless the last poll put it
   * off.
   */
  private record Wanted<R>(
      R known,
      @Nullable R stored,
      DescribeReason need,
      boolean listed,
      boolean knownGone,
      Instant waitingSince) {}

  private final Answer<ScopeClient> connection;
  private final Kind kind;
  private final ListedKind<R> rules;
  private final Instant now;
  private final Deadline deadline;
  private final PacedCalls describes;
  private final Map<String, Answer<Resource>> answers = new HashMap<>();
  private @Nullable Listing listing;

  KindReader(
      Answer<ScopeClient> connection,
      Kind kind,
      ListedKind<R> rules,
      Instant now,
      Deadline deadline) {
    this.connection = connection;
    this.kind = kind;
    this.rules = rules;
    this.now = now;
    this.deadline = deadline;
    this.describes = new PacedCalls(kind.describeOperation(), DESCRIBE_GAP, deadline);
  }

  Snapshot read(ScopeState state, Tasks tasks) {
    ScopeClient sageMaker = connection.reply();
    if (listing == null) {
      listing =
          sageMaker == null
              ? new Listing(Map.of(), connection.failure())
              : Listing.read(sageMaker, kind, deadline);
    }
    var readings = new LinkedHashMap<String, Reading>();
    var wanted = new ArrayList<Wanted<R>>();
    var faults = new ArrayList<ReadFault>();
    var undescribed = new ArrayList<MissedDescribe>();
    for (Resource entry : listing.entries().values()) {
      Tracked before = state.resources().get(entry.arn());
      R stored = before == null ? null : rules.type().cast(before.resource());
      R known = rules.merge(rules.type().cast(entry), stored);
      Memory memory = before == null ? Memory.EMPTY : before.memory();
      boolean back = before != null && before.gone();
      boolean doubted =
          back
              || (stored != null
                  && rules.disagrees(known, stored)
                  && !rules.trustWithoutDescribe(known, stored, memory, now));
      readings.put(
          known.arn(),
          doubted ? Reading.unread(requireNonNull(before)) : new Reading.Seen(known, false));
      DescribeReason need = rules.describeReason(known, stored, memory, now);
      // A failure that Describe will not explain is not new for ever.
      if ((doubted && need.compareTo(DescribeReason.CHANGED) > 0)
          || (need == DescribeReason.NEW_FAILURE
              && BlindRule.lastDescribeFailed(state, known.arn()))) {
        need = DescribeReason.CHANGED;
      }
      // What had come to its end can only be listed again as it was.
      if (back && rules.finished(known, now)) {
        continue;
      }
      if (need != DescribeReason.NONE) {
        wanted.add(new Wanted<>(known, stored, need, true, back, waitingSince(state, known)));
      }
    }
    ReadException cutShort = listing.failure();
    boolean anyLive = false;
    for (Tracked tracked : state.resources().values()) {
      if (tracked.resource().kind() != kind) {
        continue;
      }
      anyLive |= !tracked.gone();
      R stored = rules.type().cast(tracked.resource());
      if (readings.putIfAbsent(stored.arn(), Reading.unread(tracked)) != null || tracked.gone()) {
        continue;
      }
      if (cutShort != null) {
        if (rules.describeReason(stored, stored, tracked.memory(), now) != DescribeReason.NONE) {
          undescribed.add(new MissedDescribe(stored, cutShort.fault(), true));
        }
      } else if (rules.finished(stored, now)) {
        readings.put(stored.arn(), new Reading.Gone(stored));
      } else {
        wanted.add(
            new Wanted<>(
                stored, stored, DescribeReason.MISSING, false, false, waitingSince(state, stored)));
      }
    }
    // A Region that has shown us such resources does offer the API, whatever it says now.
    if (cutShort != null && (cutShort.why() != Cause.UNSUPPORTED || anyLive)) {
      faults.add(cutShort.fault());
    }
    if (sageMaker != null) {
      describe(sageMaker, wanted, tasks);
      conclude(state.scope(), wanted, readings, undescribed).ifPresent(faults::add);
    }
    return new Snapshot(readings, cutShort == null ? Set.of(kind) : Set.of(), faults, undescribed);
  }

  private static Instant waitingSince(ScopeState state, Resource resource) {
    return BlindRule.putOffSince(state, resource.arn()).orElse(Instant.MAX);
  }

  /**
   * New failures first, and then what has waited longest, so that under throttling all get a turn.
   */
  private void describe(ScopeClient sageMaker, List<Wanted<R>> wanted, Tasks tasks) {
    wanted.sort(
        Comparator.comparing((Wanted<R> one) -> one.need() != DescribeReason.NEW_FAILURE)
            .thenComparing(Wanted::waitingSince)
            .thenComparing(Wanted::need));
    List<R> unasked =
        wanted.stream()
            .map(Wanted::known)
            .filter(known -> !answers.containsKey(known.arn()))
            .toList();
    List<Answer<Resource>> replies =
        tasks.map(
            unasked,
            DESCRIBES_AT_ONCE,
            known -> describes.call(timeout -> sageMaker.describe(known, timeout)));
    for (int index = 0; index < unasked.size(); index++) {
      answers.put(unasked.get(index).arn(), replies.get(index));
    }
  }

  /**
   * Enters what each answer shows, and returns the fault that the operation as a whole has, if any.
   */
  private Optional<ReadFault> conclude(
      Scope scope,
      List<Wanted<R>> wanted,
      Map<String, Reading> readings,
      List<MissedDescribe> undescribed) {
    var failures = new ArrayList<ReadException>();
    for (Wanted<R> one : wanted) {
      R known = one.known();
      Answer<Resource> answer = requireNonNull(answers.get(known.arn()));
      boolean mayBeLeaving =
          rules.deniedMeansGone() && (!one.listed() || one.knownGone() || !scope.owns(known.arn()));
      boolean notThere =
          answer.failedWith(Cause.NOT_FOUND) || (mayBeLeaving && answer.failedWith(Cause.DENIED));
      if (answer.reply() != null) {
        R described = rules.type().cast(answer.reply());
        readings.put(
            known.arn(), new Reading.Seen(rules.described(known, one.stored(), described), true));
      } else if (notThere && !one.listed()) {
        readings.put(known.arn(), new Reading.Gone(known));
      } else if (!(notThere && one.knownGone())) {
        ReadException failure = requireNonNull(answer.failure());
        undescribed.add(
            new MissedDescribe(
                known,
                failure.fault(),
                failure.why() == Cause.THROTTLED || failure.why() == Cause.OUT_OF_TIME));
        // These can be the ordinary signs of a resource that is just leaving.
        if (!notThere
            && failure.why() != Cause.UNSUPPORTED
            && (one.listed() || !rules.deniedMeansGone())) {
          failures.add(failure);
        }
      }
    }
    boolean progress = failures.size() < wanted.size();
    return failures.stream()
        // A queue that is merely long is being worked through.
        .filter(
            failure -> !progress || failure.why() == Cause.DENIED || failure.why() == Cause.FAILED)
        .min(
            Comparator.comparing((ReadException failure) -> failure.why() == Cause.OUT_OF_TIME)
                .thenComparing(ReadException::why))
        .map(ReadException::fault);
  }
}
