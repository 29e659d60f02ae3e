package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Received;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.poll.read.Lookups;
import io.hpmon.rules.EventRules;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Stores the notices that come from outside a poll. */
public final class Notices {
  /** HyperPod repeats its events. */
  private static final Duration SAME_EVENT = Duration.ofMinutes(10);

  /** Longer than EventBridge and Lambda retry an invocation. */
  static final Duration SAME_OCCASION = Duration.ofDays(30);

  private final Store store;
  private final Destinations destinations;
  private final SageMaker.Connector connector;
  private final LookupNotes notes;
  private final Time time;

  public Notices(Store store, boolean chat, Time time) {
    this(store, Destinations.forRouting(chat), time);
  }

  @Internal
  public Notices(Store store, Destinations destinations, Time time) {
    this(
        store,
        destinations,
        scope -> {
          throw new ReadException(
              "DescribeClusterEvent", ReadException.Cause.UNSUPPORTED, "no lookups are made here");
        },
        time);
  }

  @Internal
  public Notices(Store store, Destinations destinations, SageMaker.Connector connector, Time time) {
    this.connector = connector;
    this.notes = new LookupNotes(store);
    this.store = store;
    this.destinations = destinations;
    this.time = time;
  }

  /** Makes an alert of the event at once, past triage. False if it repeats a recent event. */
  public boolean record(Scope scope, ClusterEvent event) {
    Received received = EventRules.receive(scope, event, time.now(), lookups(scope)::ask);
    Instant now = received.at();
    Finding finding = EventRules.finding(scope, received);
    boolean silenced = Silence.anyCovers(store.silences(), scope, finding, now);
    return post(Alert.notice(scope, now, finding, now.toString(), silenced), SAME_EVENT);
  }

  /**
   * Leaves the event for the next poll, which knows what else goes on. False if it repeats a recent
   * one.
   */
  @Internal
  public boolean receive(Scope scope, ClusterEvent event) {
    Lookups lookups = lookups(scope);
    Received received = EventRules.receive(scope, event, time.now(), lookups::ask);
    String key = EventRules.finding(scope, received).key();
    boolean fresh =
        Writes.persist(time, () -> store.receive(received, key, received.at().plus(SAME_EVENT)));
    notes.record(lookups);
    return fresh;
  }

  private Lookups lookups(Scope scope) {
    return new Lookups(connector, scope, time, Tasks.SERIAL);
  }

  /** False if this digest or test alert is already stored. */
  public boolean post(Alert notice) {
    return post(notice, SAME_OCCASION);
  }

  private boolean post(Alert notice, Duration quiet) {
    Alert fitted = Bounds.fit(notice);
    return Writes.persist(
        time, () -> store.post(fitted, envelopes(fitted, destinations), notice.time().plus(quiet)));
  }

  static List<Envelope> envelopes(Alert notice, Destinations destinations) {
    return destinations.envelopes(
        notice, notice.scope().id() + "#at-" + notice.time().toEpochMilli() + "#" + notice.id());
  }
}
