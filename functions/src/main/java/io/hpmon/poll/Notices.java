package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.poll.health.LookupStatusRecorder;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.Draft;
import io.hpmon.rules.event.EventFact;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;

/** Stores the notices that come from outside a poll. */
public final class Notices {
  @Internal
  public static final ScopeClient.Connector NO_LOOKUPS =
      scope -> {
        throw new ReadException(
            "DescribeClusterEvent", ReadException.Cause.UNSUPPORTED, "no lookups are made here");
      };

  /** HyperPod repeats its events. The same event within this time is dropped. */
  private static final Duration EVENT_REPEAT_WINDOW = Duration.ofMinutes(10);

  /** Longer than EventBridge and Lambda retry an invocation. */
  static final Duration RETRY_WINDOW = Duration.ofDays(30);

  private final MonitorStore store;
  private final Routing routing;
  private final ScopeClient.Connector connector;
  private final LookupStatusRecorder lookupStatuses;
  private final Time time;

  /**
   * @deprecated It leaves out the routes, and looks up no cause of an error event.
   */
  @Deprecated
  public Notices(Store store, boolean chat, Time time) {
    this(StoreAdapter.of(store), new Routing(chat, false), NO_LOOKUPS, time);
  }

  @Internal
  public Notices(MonitorStore store, Routing routing, ScopeClient.Connector connector, Time time) {
    this.connector = connector;
    this.lookupStatuses = new LookupStatusRecorder(store);
    this.store = store;
    this.routing = routing;
    this.time = time;
  }

  /** Stores an alert for the event at once, without triage. False if it repeats a recent event. */
  public boolean record(Scope scope, ClusterEvent event) {
    Instant now = time.now();
    Finding finding = Draft.of(EventFact.of(event, lookups(scope)), scope, now, ZoneOffset.UTC);
    boolean silenced = Silence.anyCovers(store.silences(), scope, finding, now);
    return post(Alert.notice(scope, now, finding, now.toString(), silenced), EVENT_REPEAT_WINDOW);
  }

  /** Stores the event for the next poll to triage. False if it repeats a recent event. */
  @Internal
  public boolean receive(Scope scope, ClusterEvent event) {
    LookupRunner lookups = lookups(scope);
    Instant now = time.now();
    EventFact fact = EventFact.of(event, lookups);
    String key = fact.identity(scope).key();
    // The id begins with the time, so that the table keeps events in order.
    PendingEvent pending = fact.toPendingEvent(now.toEpochMilli() + "#" + Text.hash(key), now);
    boolean isNew =
        Writes.persist(time, () -> store.receive(pending, key, now.plus(EVENT_REPEAT_WINDOW)));
    lookupStatuses.record(lookups);
    return isNew;
  }

  private LookupRunner lookups(Scope scope) {
    return new LookupRunner(connector, scope, time, Tasks.SERIAL);
  }

  /** False if this digest or test alert is already stored. */
  public boolean post(Alert notice) {
    return post(notice, RETRY_WINDOW);
  }

  private boolean post(Alert notice, Duration repeatWindow) {
    Alert fitted = Bounds.fit(notice);
    return Writes.persist(
        time,
        () ->
            store.post(
                fitted, Envelope.ofNotice(fitted, routing), notice.time().plus(repeatWindow)));
  }
}
