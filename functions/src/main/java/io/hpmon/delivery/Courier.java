package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Empties lanes of the outbox, giving each destination a turn of its own. It throws if the store
 * fails, once every destination has had its turn, and reports it if a destination fails.
 */
public final class Courier {
  /** Longer than any function runs, so a claim outlives its holder; and under two minutes. */
  public static final Duration CLAIM = Duration.ofSeconds(110);

  /** A publish and the write that records it must end before the function does. */
  @Internal public static final Duration RESERVE = Duration.ofSeconds(22);

  /** Sorts after the name of any lane. */
  private static final String LAST_NAME = "~";

  private record Job(String name, Function<Deadline, Receipt> work) {}

  private record Done(Receipt receipt, @Nullable RuntimeException failure) {}

  private final Outbox outbox;
  private final UnknownDestinations unknown;
  private final Destinations destinations;
  private final Tasks tasks;
  private final @Nullable Relay relay;

  /**
   * Sends to the topics, one after another.
   *
   * @deprecated It leaves out the routes, and {@link #deliverAll} drops what waits for them.
   */
  @Deprecated
  public Courier(Outbox outbox, Publisher publisher, boolean chat, ZoneId zone, Time time) {
    this(
        outbox,
        outbox instanceof UnknownDestinations own ? own : (envelope, reason) -> {},
        Destinations.of(publisher, new Routing(chat, false), zone, time),
        Tasks.SERIAL,
        null);
  }

  /** {@code relay} is null in a function that does not send to routes. */
  @Internal
  public Courier(
      Outbox outbox,
      UnknownDestinations unknown,
      Destinations destinations,
      Tasks tasks,
      @Nullable Relay relay) {
    this.unknown = unknown;
    this.relay = relay;
    this.outbox = outbox;
    this.destinations = destinations;
    this.tasks = tasks;
  }

  /** The lanes that people read: mail, and chat if the stack has it. */
  public List<Lane> forPeople(Function<Topic, Lane> lane) {
    return Stream.of(Topic.MAIL, Topic.CHAT)
        .filter(topic -> destinations.has(topic.name()))
        .map(lane)
        .toList();
  }

  @Internal
  public boolean anyWaiting(Lane lane) {
    return !outbox.waiting(lane, null, 1).isEmpty();
  }

  public Receipt deliver(List<Lane> lanes, String sender, Deadline deadline) {
    var jobs = new ArrayList<Job>();
    for (Destination destination : destinations.all()) {
      List<Lane> own = lanesOf(destination, lanes);
      if (!own.isEmpty() || relays(destination)) {
        jobs.add(turn(destination, sender, own::iterator));
      }
    }
    List<Lane> strays =
        lanes.stream().filter(lane -> !destinations.knows(lane.destination())).toList();
    if (!strays.isEmpty()) {
      jobs.add(passingOver(() -> strays));
    }
    return run(jobs, deadline);
  }

  /** Delivers {@code first}, then whatever a worker, a digest or an earlier configuration left. */
  public Receipt deliverAll(List<Lane> first, String sender, Deadline deadline) {
    var jobs = new ArrayList<>(List.of(passingOver(this::strays)));
    for (Destination destination : destinations.all()) {
      // What only tidies goes first, so that it leaves its share of the time to those that send.
      jobs.add(
          destinations.has(destination.id()) ? jobs.size() : 0,
          turn(
              destination,
              sender,
              () -> new LaneIterator(outbox, destination.id(), lanesOf(destination, first))));
    }
    return run(jobs, deadline);
  }

  private Job turn(Destination destination, String sender, Supplier<Iterator<Lane>> lanes) {
    if (relay != null && relays(destination)) {
      return new Job(
          destination.id(),
          deadline -> {
            var waiting = new ArrayList<Lane>();
            lanes.get().forEachRemaining(waiting::add);
            return relay.deliver(
                waiting,
                (route, lane, limit) ->
                    new DestinationDrain(outbox, route, sender, limit)
                        .run(List.of(lane).iterator()),
                sender,
                deadline);
          });
    }
    return new Job(
        destination.id(),
        deadline -> new DestinationDrain(outbox, destination, sender, deadline).run(lanes.get()));
  }

  private boolean relays(Destination destination) {
    return relay != null && destination.id().equals(Lane.ROUTES.destination());
  }

  /** After a rollback, what waits for a later version's destination is kept for its return. */
  private Job passingOver(Supplier<List<Lane>> lanes) {
    return new Job(
        "unknown destinations",
        deadline -> {
          for (Lane lane : lanes.get()) {
            for (Envelope envelope : outbox.waiting(lane, null, DestinationDrain.WINDOW)) {
              if (!deadline.passed()) {
                unknown.skip(envelope, "this version has no destination " + lane.destination());
              }
            }
          }
          return Receipt.NOTHING;
        });
  }

  private List<Lane> strays() {
    var strays = new ArrayList<Lane>();
    Lane lane = outbox.nextLane(null).orElse(null);
    while (lane != null) {
      boolean known = destinations.knows(lane.destination());
      if (!known) {
        strays.add(lane);
      }
      lane = outbox.nextLane(known ? new Lane(lane.destination(), LAST_NAME) : lane).orElse(null);
    }
    return strays;
  }

  private Receipt run(List<Job> jobs, Deadline deadline) {
    Deadline end = deadline.less(RESERVE);
    var started = new ArrayList<Supplier<Done>>();
    for (Job job : jobs) {
      // One after another, each gets only its share, so that a slow one cannot starve the rest.
      Deadline own = tasks.sideBySide() ? end : end.share(jobs.size() - started.size());
      started.add(tasks.start(() -> attempt(job, own)));
    }
    Receipt receipt = Receipt.NOTHING;
    RuntimeException failure = null;
    for (Supplier<Done> job : started) {
      Done done = job.get();
      receipt = receipt.plus(done.receipt());
      failure = failure != null ? failure : done.failure();
    }
    if (failure != null) {
      throw failure;
    }
    return receipt;
  }

  private static Done attempt(Job job, Deadline deadline) {
    try {
      return new Done(deadline.passed() ? Receipt.UNKNOWN : job.work().apply(deadline), null);
    } catch (RuntimeException e) {
      ErrorLog.log("delivering to " + job.name(), e);
      return new Done(Receipt.UNKNOWN, e);
    }
  }

  private static List<Lane> lanesOf(Destination destination, List<Lane> lanes) {
    return lanes.stream().filter(lane -> lane.destination().equals(destination.id())).toList();
  }
}
