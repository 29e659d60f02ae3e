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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists one kind of resource in one scope, and calls Describe where a listing is not enough. */
final class KindReader<R extends Resource> {
  private static final int DESCRIBES_AT_ONCE = 5;

  // AWS publishes no limit for these calls; comparable ones allow 5 a second.
  private static final Duration DESCRIBE_GAP = Duration.ofMillis(220);

  /** A resource to describe. {@code knownGone} means that it is stored as gone. */
  private record Request<R>(
      R resource, @Nullable R stored, DescribeReason reason, boolean listed, boolean knownGone) {}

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
    ScopeClient client = connection.reply();
    if (listing == null) {
      listing =
          client == null
              ? new Listing(Map.of(), connection.failure())
              : Listing.read(client, kind, deadline);
    }
    var readings = new LinkedHashMap<String, Reading>();
    var requests = new ArrayList<Request<R>>();
    var faults = new ArrayList<ReadFault>();
    var missed = new ArrayList<MissedDescribe>();
    for (Resource entry : listing.entries().values()) {
      Tracked before = state.resources().get(entry.arn());
      R stored = before == null ? null : rules.type().cast(before.resource());
      R resource = rules.merge(rules.type().cast(entry), stored);
      Memory memory = before == null ? Memory.EMPTY : before.memory();
      boolean listedAgain = before != null && before.gone();
      boolean needsConfirming =
          listedAgain
              || (stored != null
                  && rules.disagrees(resource, stored)
                  && !rules.trustWithoutDescribe(resource, stored, memory, now));
      readings.put(
          resource.arn(),
          needsConfirming
              ? Reading.unread(requireNonNull(before))
              : new Reading.Seen(resource, false));
      DescribeReason reason = rules.describeReason(resource, stored, memory, now);
      // A failure counts as new only until a Describe for it fails, so it cannot always go first.
      if ((needsConfirming && reason.compareTo(DescribeReason.CHANGED) > 0)
          || (reason == DescribeReason.NEW_FAILURE
              && BlindRule.lastDescribeFailed(state, resource.arn()))) {
        reason = DescribeReason.CHANGED;
      }
      // A finished resource cannot come back, so ignore it if it is listed again after it was gone.
      if (listedAgain && rules.finished(resource, now)) {
        continue;
      }
      if (reason != DescribeReason.NONE) {
        requests.add(new Request<>(resource, stored, reason, true, listedAgain));
      }
    }
    ReadException listFailure = listing.failure();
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
      if (listFailure != null) {
        if (rules.describeReason(stored, stored, tracked.memory(), now) != DescribeReason.NONE) {
          missed.add(new MissedDescribe(stored, listFailure.fault(), true));
        }
      } else if (rules.finished(stored, now)) {
        readings.put(stored.arn(), new Reading.Gone(stored));
      } else {
        requests.add(new Request<>(stored, stored, DescribeReason.MISSING, false, false));
      }
    }
    // "Unsupported" is normally no fault. It is one if the Region has listed such resources before.
    if (listFailure != null && (listFailure.why() != Cause.UNSUPPORTED || anyLive)) {
      faults.add(listFailure.fault());
    }
    if (client != null) {
      describe(client, state, requests, tasks);
      recordAnswers(state.scope(), requests, readings, missed).ifPresent(faults::add);
    }
    return new Snapshot(readings, listFailure == null ? Set.of(kind) : Set.of(), faults, missed);
  }

  /** Why the listing that {@link #read} made is incomplete, or null if it is complete. */
  @Nullable ReadFault listingFault() {
    return listing == null || listing.failure() == null ? null : listing.failure().fault();
  }

  /** Describes stored resources without listing them. Those that get no answer are left out. */
  Map<String, Reading> describeStored(List<Tracked> resources, ScopeState state, Tasks tasks) {
    var readings = new LinkedHashMap<String, Reading>();
    ScopeClient client = connection.reply();
    if (client != null) {
      var requests = new ArrayList<Request<R>>();
      for (Tracked tracked : resources) {
        R stored = rules.type().cast(tracked.resource());
        requests.add(new Request<>(stored, stored, DescribeReason.REFRESH, true, false));
      }
      describe(client, state, requests, tasks);
      var unused = recordAnswers(state.scope(), requests, readings, new ArrayList<>());
    }
    return readings;
  }

  /** Describes new failures first, then the longest waiting, so that throttling starves none. */
  private void describe(
      ScopeClient client, ScopeState state, List<Request<R>> requests, Tasks tasks) {
    requests.sort(
        Comparator.comparing((Request<R> request) -> request.reason() != DescribeReason.NEW_FAILURE)
            .thenComparing(
                request ->
                    BlindRule.describePostponedSince(state, request.resource().arn())
                        .orElse(Instant.MAX))
            .thenComparing(Request::reason));
    List<R> unasked =
        requests.stream()
            .map(Request::resource)
            .filter(resource -> !answers.containsKey(resource.arn()))
            .toList();
    Function<R, Answer<Resource>> describe =
        resource -> describes.call(timeout -> client.describe(resource, timeout));
    List<Answer<Resource>> replies = tasks.map(unasked, DESCRIBES_AT_ONCE, describe);
    for (int index = 0; index < unasked.size(); index++) {
      answers.put(unasked.get(index).arn(), replies.get(index));
    }
  }

  /** Records what each Describe showed. Returns a fault if the operation as a whole is failing. */
  private Optional<ReadFault> recordAnswers(
      Scope scope,
      List<Request<R>> requests,
      Map<String, Reading> readings,
      List<MissedDescribe> missed) {
    var failures = new ArrayList<ReadException>();
    for (Request<R> request : requests) {
      R resource = request.resource();
      Answer<Resource> answer = requireNonNull(answers.get(resource.arn()));
      boolean mayBeLeaving =
          rules.deniedMeansGone()
              && (!request.listed() || request.knownGone() || !scope.owns(resource.arn()));
      boolean absent =
          answer.failedWith(Cause.NOT_FOUND) || (mayBeLeaving && answer.failedWith(Cause.DENIED));
      if (answer.reply() != null) {
        R described =
            rules.described(resource, request.stored(), rules.type().cast(answer.reply()));
        readings.put(resource.arn(), new Reading.Seen(described, true));
      } else if (absent && !request.listed()) {
        readings.put(resource.arn(), new Reading.Gone(resource));
      } else if (!(absent && request.knownGone())) {
        ReadException failure = requireNonNull(answer.failure());
        boolean postponed = failure.why() == Cause.THROTTLED || failure.why() == Cause.OUT_OF_TIME;
        missed.add(new MissedDescribe(resource, failure.fault(), postponed));
        // Don't count errors that are normal for a resource that is being deleted or unshared.
        if (!absent
            && failure.why() != Cause.UNSUPPORTED
            && (request.listed() || !rules.deniedMeansGone())) {
          failures.add(failure);
        }
      }
    }
    // Throttling and lack of time are no fault while some of the calls get an answer.
    boolean progress = failures.size() < requests.size();
    return failures.stream()
        .filter(
            failure -> !progress || failure.why() == Cause.DENIED || failure.why() == Cause.FAILED)
        .min(
            Comparator.comparing((ReadException failure) -> failure.why() == Cause.OUT_OF_TIME)
                .thenComparing(ReadException::why))
        .map(ReadException::fault);
  }
}
