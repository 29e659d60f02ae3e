package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.health.StrandedIncidents;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Delivers to the routes: one {@link RouteStage}, and then a {@link RouteDelivery} for each route,
 * side by side. A route that fails does not fail the poll: {@code monitor.route-failed} reports it.
 */
@Internal
public final class RouteRelay implements Relay {
  /**
   * What sending to the routes needs.
   *
   * @param deployed false under {@code sam local}, whose secret may lack some of the stack's routes
   */
  public record Setup(
      Http http, Time time, ZoneId zone, Duration pollInterval, Tasks tasks, boolean deployed) {

    boolean refreshDue(Route route, RouteStatus status, Instant now) {
      Instant last = status.refreshedAt();
      return RouteService.of(route).needsResending()
          && (last == null
              || last.isAfter(now)
              || !now.plus(pollInterval).isBefore(last.plus(REFRESH_WITHIN)));
    }
  }

  /** What the stage and each delivery work with. */
  record Parts(Outbox outbox, RouteStore routeStore, RouteCleanup cleanup, Setup setup) {
    /** The receipt for lanes from which nothing could be sent. */
    Receipt backlog(Collection<Lane> lanes) {
      Optional<Instant> oldest =
          lanes.stream()
              .flatMap(lane -> firstDue(lane).stream())
              .map(envelope -> envelope.alert().time())
              .min(Comparator.naturalOrder());
      return new Receipt(Map.of(), List.of(), oldest.orElse(null), true);
    }

    private Optional<Envelope> firstDue(Lane lane) {
      Instant now = setup.time().now();
      List<Envelope> page = outbox.waiting(lane, null, 1);
      while (!page.isEmpty()
          && page.stream().allMatch(envelope -> NoticeEnds.notDue(envelope, now))) {
        page = outbox.waiting(lane, page.get(page.size() - 1).position(), PAGE_SIZE);
      }
      return page.stream().filter(envelope -> !NoticeEnds.notDue(envelope, now)).findFirst();
    }
  }

  /** Open conditions are resent this often: under five minutes, even if a poll is a little late. */
  private static final Duration REFRESH_WITHIN = Duration.ofSeconds(270);

  /**
   * Sending stops this long before the next poll, which then finds the route free for its pages.
   */
  private static final Duration BEFORE_NEXT_POLL = Duration.ofSeconds(15);

  /** A poll that was slow to read still sends for this long. */
  private static final Duration SHORTEST_SENDING = Duration.ofSeconds(10);

  private static final int PAGE_SIZE = 300;

  private final Parts parts;
  private final RoutesSecret secret;
  private final Setup setup;

  /** By a route's id, how many calls this invocation has made to it. */
  private final Map<String, AtomicInteger> calls = new ConcurrentHashMap<>();

  /** The route statuses that this invocation's poll read. */
  private volatile @Nullable List<RouteStatus> polledStatuses;

  /** When the poll after this invocation's is due. */
  private volatile @Nullable Deadline nextPoll;

  public RouteRelay(
      Outbox outbox,
      RouteStore routeStore,
      RoutesSecret secret,
      Consumer<StrandedIncidents> reporter,
      Setup setup) {
    this.parts =
        new Parts(outbox, routeStore, new RouteCleanup(outbox, routeStore, reporter), setup);
    this.secret = secret;
    this.setup = setup;
  }

  /** Adds the routes' errors and statuses to {@code stack}. The poll calls it as it begins. */
  public StackStatus describe(StackStatus stack) {
    nextPoll = Deadline.in(setup.time(), setup.pollInterval());
    calls.clear();
    polledStatuses = null;
    List<RouteStatus> statuses = parts.routeStore().statuses();
    // A copy of the secret that differs from the table may be the older of the two.
    Routes routes =
        secret.refreshed(
            copy -> RoutePair.all(copy, statuses).stream().noneMatch(RoutePair::edited));
    polledStatuses = statuses;
    return stack.withRoutes(
        routes.bad(),
        RoutePair.all(routes, statuses).stream()
            .filter(pair -> !pair.removed())
            .map(pair -> routes.confirmed() ? pair.updated(Instant.EPOCH) : pair.status())
            .toList());
  }

  /**
   * Goes by the routes that this invocation delivers with. A route that is invalid may take
   * anything.
   */
  public boolean anyTakes(Alert notice) {
    Routes routes = secret.last();
    return !routes.bad().isEmpty()
        || routes.valid().stream().anyMatch(route -> route.takes(notice));
  }

  @Override
  public Receipt deliver(
      List<Lane> waiting, LaneDrainer drainer, String sender, Deadline deadline) {
    RouteStage.Result staged = withoutStage(waiting).orElse(null);
    if (staged == null) {
      if (!OutboxLanes.claim(parts.outbox(), Lane.ROUTES, sender, deadline.time())) {
        return Receipt.UNKNOWN;
      }
      staged = new RouteStage(parts, sender, deadline.share(2)).run(secret);
      parts.outbox().release(Lane.ROUTES, sender);
    }
    if (staged.routes().unknown()) {
      return parts.backlog(staged.nonEmptyLanes());
    }
    return deliverToEach(staged, drainer, sender, deadline)
        .plus(staged.complete() ? Receipt.NOTHING : Receipt.UNKNOWN);
  }

  /** Most polls have no new alert and no edit, and so need neither the stage nor its claim. */
  private Optional<RouteStage.Result> withoutStage(List<Lane> waiting) {
    Routes routes = secret.last();
    return Optional.ofNullable(polledStatuses)
        .filter(statuses -> !routes.unknown() && !waiting.contains(Lane.ROUTES))
        .map(statuses -> RoutePair.all(routes, statuses))
        .filter(pairs -> pairs.stream().noneMatch(RoutePair::needsTheStage))
        .map(pairs -> new RouteStage.Result(routes, pairs, Set.copyOf(waiting), true));
  }

  private Receipt deliverToEach(
      RouteStage.Result staged, LaneDrainer drainer, String sender, Deadline deadline) {
    Instant now = deadline.time().now();
    List<RoutePair> due =
        staged.pairs().stream()
            .filter(pair -> staged.nonEmptyLanes().contains(pair.lane()) || needsAVisit(pair, now))
            .toList();
    Deadline end = deadline.within(timeToSend());
    var started = new ArrayList<Supplier<Receipt>>();
    for (RoutePair pair : due) {
      Deadline share = setup.tasks().sideBySide() ? end : end.share(due.size() - started.size());
      var delivery =
          new RouteDelivery(
              parts,
              staged.routes(),
              drainer,
              calls.computeIfAbsent(pair.status().id(), unused -> new AtomicInteger()),
              share);
      started.add(setup.tasks().start(() -> attempt(delivery, pair, sender)));
    }
    return started.stream().map(Supplier::get).reduce(Receipt.NOTHING, Receipt::plus);
  }

  private Duration timeToSend() {
    Duration untilNextPoll =
        Optional.ofNullable(nextPoll).map(Deadline::left).orElse(setup.pollInterval());
    return Collections.max(List.of(SHORTEST_SENDING, untilNextPoll.minus(BEFORE_NEXT_POLL)));
  }

  /** Whether there is work for a route although no alert waits for it. */
  private boolean needsAVisit(RoutePair pair, Instant now) {
    RouteStatus status = pair.status();
    return status.failingSince() != null
        || status.entryOrUnknown().departure() != null
        || pair.usable()
            .map(route -> setup.refreshDue(route, status, now))
            .orElse(setup.deployed());
  }

  /** A failure of the store does not stop the other routes. It fails the poll afterwards. */
  private static Receipt attempt(RouteDelivery delivery, RoutePair pair, String sender) {
    try {
      return delivery.run(pair, sender);
    } catch (RuntimeException e) {
      String route = "route " + pair.status().route();
      ErrorLog.log("delivering to the " + route, e);
      return new Receipt(Map.of(), List.of(route + ": " + ErrorLog.reason(e)), null, false);
    }
  }
}
