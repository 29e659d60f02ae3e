package io.hpmon.poll;

import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Tracked;
import io.hpmon.poll.Descriptions.Need;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one kind of resource in one scope. It never throws: what it cannot read is unknown. */
final class KindReader {
  private static final int MAX_PAGES = 1000;
  private static final int DESCRIBES_AT_ONCE = 5;

  // AWS publishes no limits for these calls; comparable ones allow 2 and 5 a second.
  private static final Duration LIST_GAP = Duration.ofMillis(550);
  private static final Duration DESCRIBE_GAP = Duration.ofMillis(220);

  private record Lookup(Resource known, Need need) {}

  private record Answer(Reading reading, @Nullable ReadException failure) {}

  private final SageMaker sageMaker;
  private final Kind kind;
  private final Map<String, Tracked> stored = new LinkedHashMap<>();
  private final Instant now;
  private final Deadline deadline;

  private final Map<String, Reading> readings = new LinkedHashMap<>();
  private final List<Lookup> lookups = new ArrayList<>();
  private final List<ReadFault> faults = new ArrayList<>();

  KindReader(SageMaker sageMaker, Kind kind, ScopeState state, Instant now, Deadline deadline) {
    this.sageMaker = sageMaker;
    this.kind = kind;
    this.now = now;
    this.deadline = deadline;
    state
        .resources()
        .forEach(
            (arn, tracked) -> {
              if (tracked.resource().kind() == kind) {
                stored.put(arn, tracked);
              }
            });
  }

  /** What is known of a stored resource that was not read. */
  static Reading unread(Tracked tracked) {
    return tracked.gone()
        ? new Reading.Gone(tracked.resource())
        : new Reading.Unknown(tracked.resource());
  }

  Snapshot read(Tasks tasks) {
    var listed = new LinkedHashMap<String, Resource>();
    boolean complete = list(listed);
    listed.values().forEach(this::seen);
    stored.forEach(
        (arn, tracked) -> {
          if (!listed.containsKey(arn)) {
            unlisted(tracked, complete);
          }
        });
    describe(tasks);
    return new Snapshot(readings, complete ? Set.of(kind) : Set.of(), faults);
  }

  private boolean list(Map<String, Resource> listed) {
    var caller = new Caller(kind.listOperation(), LIST_GAP, deadline);
    var tokens = new HashSet<String>();
    try {
      String token = null;
      do {
        String current = token;
        SageMaker.Page page = caller.call(timeout -> sageMaker.list(kind, current, timeout));
        page.resources().forEach(resource -> listed.put(resource.arn(), resource));
        token = page.nextToken();
        if (token != null && (!tokens.add(token) || tokens.size() >= MAX_PAGES)) {
          throw new ReadException(
              kind.listOperation(), Cause.FAILED, "the listing has no last page");
        }
      } while (token != null);
      return true;
    } catch (ReadException e) {
      // A Region that has shown us such resources does offer the API, whatever it says now.
      if (e.why() != Cause.UNSUPPORTED
          || stored.values().stream().anyMatch(tracked -> !tracked.gone())) {
        faults.add(e.fault());
      }
      return false;
    }
  }

  private void seen(Resource listed) {
    Tracked before = stored.get(listed.arn());
    Resource known = Descriptions.known(listed, before == null ? null : before.resource());
    readings.put(known.arn(), new Reading.Seen(known, false));
    Need need = Descriptions.need(known, now);
    if (need != Need.NONE) {
      lookups.add(new Lookup(known, need));
    }
  }

  private void unlisted(Tracked tracked, boolean complete) {
    Resource resource = tracked.resource();
    readings.put(resource.arn(), unread(tracked));
    if (complete && !tracked.gone()) {
      if (Descriptions.finished(resource, now)) {
        readings.put(resource.arn(), new Reading.Gone(resource));
      } else {
        lookups.add(new Lookup(resource, Need.MISSING));
      }
    }
  }

  private void describe(Tasks tasks) {
    // A new order each poll, so that when time runs out it is not always the same ones that wait.
    Collections.shuffle(lookups, new Random(now.getEpochSecond()));
    lookups.sort(Comparator.comparing(Lookup::need));
    var caller = new Caller(kind.describeOperation(), DESCRIBE_GAP, deadline);
    List<Answer> answers = tasks.map(lookups, DESCRIBES_AT_ONCE, lookup -> answer(caller, lookup));
    answers.forEach(answer -> readings.put(answer.reading().resource().arn(), answer.reading()));
    boolean progress = answers.stream().anyMatch(answer -> answer.failure() == null);
    answers.stream()
        .flatMap(answer -> Stream.ofNullable(answer.failure()))
        // A queue that is merely long is being worked through.
        .filter(
            failure -> !progress || failure.why() == Cause.DENIED || failure.why() == Cause.FAILED)
        .min(
            Comparator.comparing((ReadException failure) -> failure.why() == Cause.OUT_OF_TIME)
                .thenComparing(ReadException::why))
        .ifPresent(failure -> faults.add(failure.fault()));
  }

  private Answer answer(Caller caller, Lookup lookup) {
    Resource known = lookup.known();
    boolean missing = lookup.need() == Need.MISSING;
    try {
      Resource described = caller.call(timeout -> sageMaker.describe(known, timeout));
      return new Answer(
          new Reading.Seen(missing ? described : Descriptions.described(known, described), true),
          null);
    } catch (ReadException e) {
      boolean missingPlan = missing && kind == Kind.PLAN;
      // A plan that is no longer shared with us is denied, not unknown.
      if ((missing && e.why() == Cause.NOT_FOUND) || (missingPlan && e.why() == Cause.DENIED)) {
        return new Answer(new Reading.Gone(known), null);
      }
      boolean harmless = missingPlan || e.why() == Cause.NOT_FOUND || e.why() == Cause.UNSUPPORTED;
      return new Answer(
          missing ? new Reading.Unknown(known) : new Reading.Seen(known, false),
          harmless ? null : e);
    }
  }
}
