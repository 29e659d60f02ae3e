package io.hpmon.poll.read;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.PacedCalls.Answer;
import io.hpmon.review.ListedKind;
import io.hpmon.rules.Kinds;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One poll's reading of a scope. It never throws: a resource that cannot be read is unknown. It
 * keeps the replies, so a poll that has to load the state again need not repeat the calls.
 */
@Internal
public final class ScopeReader {
  /** How often to list the kinds that are read within the time for lookups. */
  private static final Duration LOOK_UP_EVERY = Duration.ofMinutes(15);

  private final List<KindReader<?>> readers = new ArrayList<>();
  private final Map<Kind, KindReader<?>> lookupReaders = new ConcurrentHashMap<>();
  private final Answer<ScopeClient> connection;
  private final Tasks tasks;
  private final LookupRunner lookups;
  private final Instant now;

  public ScopeReader(
      ScopeClient.Connector connector, Scope scope, Instant now, Deadline deadline, Tasks tasks) {
    this.tasks = tasks;
    this.now = now;
    this.connection = connect(connector, scope);
    this.lookups = new LookupRunner(unused -> connected(), scope, deadline.time(), tasks);
    for (Kind kind : Kind.listed()) {
      readers.add(reader(kind, deadline));
    }
  }

  private KindReader<?> reader(Kind kind, Deadline deadline) {
    return new KindReader<>(connection, kind, Kinds.listedRules(kind), now, deadline);
  }

  public Snapshot read(ScopeState state) {
    Snapshot listed =
        Snapshot.merge(tasks.map(readers, readers.size(), reader -> reader.read(state, tasks)));
    var window = new PollWindow(state.head().polledAt(), now);
    var added = new ConcurrentSkipListMap<String, Reading>();
    var jobs = new ArrayList<Runnable>();
    for (Kind kind : Kind.lookedUp()) {
      if (window.isDue(LOOK_UP_EVERY, state.scope().id())) {
        jobs.add(() -> lookUp(kind, state, window, added));
      } else {
        asLastRead(kind, state, added);
      }
    }
    jobs.addAll(lookupJobs(listed, state, window, added));
    // Lookups run last, so that a cold client's slow first call does not use up their time.
    lookups.whileReading(jobs);
    return Snapshot.merge(List.of(listed, new Snapshot(added, Set.of(), List.of())));
  }

  public LookupRunner lookups() {
    return lookups;
  }

  private void lookUp(Kind kind, ScopeState state, PollWindow window, Map<String, Reading> added) {
    Snapshot read =
        lookupReaders
            .computeIfAbsent(kind, unused -> reader(kind, lookups.deadline()))
            .read(state, tasks);
    if (connection.reply() != null) {
      read.faults().stream()
          .filter(ReadFault::denied)
          .forEach(fault -> lookups.note(fault.operation(), fault));
      if (read.complete().contains(kind)) {
        lookups.note(kind.listOperation(), null);
      }
      if (read.readings().values().stream()
          .anyMatch(reading -> reading instanceof Reading.Seen seen && seen.described())) {
        lookups.note(kind.describeOperation(), null);
      }
    }
    added.putAll(read.readings());
    lookups.runInParallel(lookupJobs(read, state, window, added));
  }

  /** Between two listings of such a kind, its resources are taken to be unchanged. */
  private static void asLastRead(Kind kind, ScopeState state, Map<String, Reading> added) {
    for (Tracked tracked : state.resources().values()) {
      if (tracked.resource().kind() == kind) {
        UsageMeter meter = tracked.memory().meter();
        boolean unread = tracked.gone() || (meter != null && meter.unreadSince() != null);
        added.put(
            tracked.resource().arn(),
            unread ? Reading.unread(tracked) : new Reading.Seen(tracked.resource(), false));
      }
    }
  }

  private List<Runnable> lookupJobs(
      Snapshot read, ScopeState state, PollWindow window, Map<String, Reading> added) {
    var jobs = new ArrayList<Runnable>();
    for (Reading reading : read.readings().values()) {
      if (reading instanceof Reading.Seen seen) {
        String arn = seen.resource().arn();
        var enrichment =
            enrichment(Kinds.listedRules(seen.resource().kind()), seen.resource(), state, window);
        if (enrichment != null) {
          jobs.add(
              () -> added.put(arn, new Reading.Seen(enrichment.apply(lookups), seen.described())));
        }
      }
    }
    return jobs;
  }

  /** The function that adds looked-up data to the resource, or null if no lookup is due. */
  private static <R extends Resource> @Nullable Function<Lookup.Source, Resource> enrichment(
      ListedKind<R> kind, Resource seen, ScopeState state, PollWindow window) {
    return kind.lookUp(kind.type().cast(seen), state.resources().get(seen.arn()), window)
        .orElse(null);
  }

  private ScopeClient connected() throws ReadException {
    if (connection.reply() == null) {
      // The whole scope is unreadable, which monitor.blind reports. This cause is never retried or
      // recorded as a denial, so the lookup is not reported too.
      String reason = requireNonNull(connection.failure()).fault().reason();
      throw new ReadException("connect", ReadException.Cause.OUT_OF_TIME, reason);
    }
    return connection.reply();
  }

  private static Answer<ScopeClient> connect(ScopeClient.Connector connector, Scope scope) {
    try {
      return new Answer<>(connector.connect(scope), null);
    } catch (ReadException e) {
      ErrorLog.log("connecting to " + scope.id(), e);
      return new Answer<>(null, e);
    }
  }
}
