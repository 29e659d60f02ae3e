package io.hpmon.poll.read;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.PacedCalls.Answer;
import io.hpmon.review.ListedKind;
import io.hpmon.review.LookupContext;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.rules.Kinds;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One poll's reading of a scope. It never throws: a resource that cannot be read is unknown. It
 * keeps the replies, so a poll that has to load the state again need not repeat the calls.
 */
@Internal
public final class ScopeReader {
  /**
   * What the reading needs to know of the stack.
   *
   * @param otherAccounts true in a stack that watches several accounts
   * @param lookupTime how long all lookups together may take
   */
  public record Setup(Thresholds thresholds, boolean otherAccounts, Duration lookupTime) {}

  /** The ARNs that {@link #mustReadAgainFor} has found. */
  private final Set<String> toConfirm = new HashSet<>();

  private final List<KindReader<?>> readers = new ArrayList<>();
  private final List<LookedUpKindReader<?>> lookedUpReaders = new ArrayList<>();
  private final Answer<ScopeClient> connection;
  private final Tasks tasks;
  private final LookupRunner lookups;
  private final Thresholds thresholds;
  private final Instant now;

  public ScopeReader(
      ScopeClient.Connector connector,
      Scope scope,
      Setup setup,
      Instant now,
      Deadline deadline,
      Tasks tasks) {
    this.tasks = tasks;
    this.now = now;
    this.thresholds = setup.thresholds();
    this.connection = connect(connector, scope);
    this.lookups =
        new LookupRunner(unused -> connected(), scope, deadline.time(), tasks, setup.lookupTime());
    for (Kind kind : Kind.listed()) {
      readers.add(new KindReader<>(connection, kind, Kinds.listedRules(kind), now, deadline));
    }
    for (Kind kind : Kind.lookedUp()) {
      lookedUpReaders.add(
          new LookedUpKindReader<>(
              connection, kind, Kinds.listedRules(kind), lookups, setup, tasks));
    }
  }

  public Snapshot read(ScopeState state) {
    Snapshot listed =
        Snapshot.merge(tasks.map(readers, readers.size(), reader -> reader.read(state, tasks)));
    var context =
        new LookupContext(
            state.scope(), new PollWindow(state.head().polledAt(), now), listed, thresholds);
    var added = new ConcurrentSkipListMap<String, Reading>();
    var lookedUp = new ConcurrentLinkedQueue<Snapshot>();
    var jobs = new ArrayList<Runnable>();
    lookedUpReaders.forEach(
        reader -> jobs.add(() -> lookedUp.add(reader.read(state, context, toConfirm))));
    jobs.addAll(lookupJobs(listed.readings().values(), state, context, lookups, added));
    // Lookups run last, so that a cold client's slow first call does not use up their time.
    lookups.whileReading(jobs);
    var parts = new ArrayList<>(List.of(listed, new Snapshot(added, Set.of(), List.of())));
    parts.addAll(lookedUp);
    return Snapshot.merge(parts);
  }

  /**
   * A kind that not every poll reads is read again before each stage of a countdown. But an idle
   * alert can come at any poll, and so can a countdown between two stages, as when a silence ends
   * or this account takes over. If {@code updates} tell people of one from an old read, this
   * returns true, and the next {@link #read} is fresh.
   */
  public boolean mustReadAgainFor(List<ResourceUpdate> updates, Snapshot snapshot) {
    return toConfirm.addAll(
        updates.stream()
            .filter(update -> update.entries().stream().anyMatch(ScopeReader::needsAFreshRead))
            .map(ResourceUpdate::resource)
            .filter(resource -> Kind.lookedUp().contains(resource.kind()))
            .map(Resource::arn)
            .filter(
                arn ->
                    snapshot.readings().get(arn) instanceof Reading.Seen seen && !seen.described())
            .toList());
  }

  private static boolean needsAFreshRead(ResourceUpdate.Entry entry) {
    return entry.alert().attention().told()
        && entry.open() != null
        && (entry.open().basis().progress() != null
            || entry.alert().finding().type().treatment() == AlertType.Treatment.IDLENESS);
  }

  public LookupRunner lookups() {
    return lookups;
  }

  /**
   * A job for each resource that has a lookup due. It puts the resource with its result in {@code
   * added}.
   */
  static List<Runnable> lookupJobs(
      Collection<? extends Reading> readings,
      ScopeState state,
      LookupContext context,
      Lookup.Source lookups,
      Map<String, Reading> added) {
    var jobs = new ArrayList<Runnable>();
    for (Reading reading : readings) {
      if (reading instanceof Reading.Seen seen) {
        String arn = seen.resource().arn();
        var enrichment =
            enrichment(Kinds.listedRules(seen.resource().kind()), seen.resource(), state, context);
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
      ListedKind<R> kind, Resource seen, ScopeState state, LookupContext context) {
    return kind.lookUp(kind.type().cast(seen), state.resources().get(seen.arn()), context)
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
