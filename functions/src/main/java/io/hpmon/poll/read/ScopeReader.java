package io.hpmon.poll.read;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Beat;
import io.hpmon.model.Kind;
import io.hpmon.model.Lookup;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Tracked;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.SageMaker;
import io.hpmon.rules.Kinds;
import io.hpmon.rules.engine.ListedKind;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One poll's reading of a scope. It never throws: what it cannot read is unknown. It keeps its
 * answers, so that they can be held against another stored state without being asked for again.
 */
@Internal
public final class ScopeReader {
  private final List<KindReader<?>> readers = new ArrayList<>();
  private final Tasks tasks;
  private final Lookups lookups;
  private final Instant now;

  public ScopeReader(
      SageMaker.Connector connector, Scope scope, Instant now, Deadline deadline, Tasks tasks) {
    this.tasks = tasks;
    this.now = now;
    PacedCalls.Answer<SageMaker> connection = connect(connector, scope);
    this.lookups =
        new Lookups(
            unused -> {
              if (connection.reply() == null) {
                throw requireNonNull(connection.failure());
              }
              return connection.reply();
            },
            scope,
            deadline.time(),
            tasks);
    Kind.listed()
        .forEach(
            kind ->
                readers.add(new KindReader<>(connection, kind, Kinds.listed(kind), now, deadline)));
  }

  public Snapshot read(ScopeState state) {
    Snapshot listed =
        Snapshot.merge(tasks.map(readers, readers.size(), reader -> reader.read(state, tasks)));
    var beat = new Beat(state.head().polledAt(), now);
    var added = new ConcurrentHashMap<String, Reading>();
    var jobs = new ArrayList<Runnable>();
    for (Reading reading : listed.readings().values()) {
      if (reading instanceof Reading.Seen seen) {
        String arn = seen.resource().arn();
        addition(
                Kinds.listed(seen.resource().kind()),
                seen.resource(),
                state.resources().get(arn),
                beat)
            .ifPresent(
                addition ->
                    jobs.add(
                        () ->
                            added.put(
                                arn, new Reading.Seen(addition.apply(lookups), seen.described()))));
      }
    }
    // After the rest, so that a cold client's first call is not taken from the lookups' time.
    lookups.whileReading(jobs);
    return Snapshot.merge(List.of(listed, new Snapshot(added, Set.of(), List.of())));
  }

  public Lookups lookups() {
    return lookups;
  }

  private static <R extends Resource> Optional<Function<Lookup.Source, Resource>> addition(
      ListedKind<R> kind, Resource seen, @Nullable Tracked before, Beat beat) {
    return kind.lookUp(kind.type().cast(seen), before, beat);
  }

  private static PacedCalls.Answer<SageMaker> connect(SageMaker.Connector connector, Scope scope) {
    try {
      return new PacedCalls.Answer<>(connector.connect(scope), null);
    } catch (ReadException e) {
      Caught.log("connecting to " + scope.id(), e);
      return new PacedCalls.Answer<>(null, e);
    }
  }
}
