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
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends what waits in the outbox, with one job for each destination. A failure of a destination is
 * reported in the receipt. A failure of the store is thrown, after all jobs have run.
 */
public final class Courier {
  /** How long a lane is claimed: longer than any function runs, but under two minutes. */
  public static final Duration CLAIM = Duration.ofSeconds(110);

  /** Sending stops this long before the deadline, so the last call can end and be recorded. */
  @Internal public static final Duration RESERVE = Duration.ofSeconds(22);

  /** Sorts after the name of any lane. */
  private static final String LAST_NAME = "~";

  private record Job(String name, Function<Deadline, Receipt> work) {}

  private record JobResult(Receipt receipt, @Nullable RuntimeException failure) {}

  private final Outbox outbox;
  private final DeliveryRecords records;
  private final Destinations destinations;
  private final Tasks tasks;
  private final @Nullable Relay relay;

  /**
   * Sends to the topics, one after another.
   *
   * @deprecated It leaves out the routes, whose alerts stay in the outbox.
   */
  @Deprecated
  public Courier(Outbox outbox, Publisher publisher, boolean chat, ZoneId zone, Time time) {
    this(
        outbox,
        outbox instanceof DeliveryRecords records ? records : DeliveryRecords.NONE,
        withoutRoutes(Destinations.of(publisher, new Routing(chat, false), zone, time)),
        Tasks.SERIAL,
        null);
  }

  /** {@code relay} is null in a function that does not send to routes. */
  @Internal
  public Courier(
      Outbox outbox,
      DeliveryRecords records,
      Destinations destinations,
      Tasks tasks,
      @Nullable Relay relay) {
    this.records = records;
    this.relay = relay;
    this.outbox = outbox;
    this.destinations = destinations;
    this.tasks = tasks;
  }

  private static Destinations withoutRoutes(Destinations destinations) {
    String routes = Lane.ROUTES.destination();
    return new Destinations(
        destinations.all().stream()
            .filter(destination -> !destination.id().equals(routes))
            .toList(),
        Set.of(routes));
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
      List<Lane> given = lanesOf(destination, lanes);
      if (!given.isEmpty() || relays(destination)) {
        jobs.add(drainJob(destination, sender, given.stream()));
      }
    }
    List<Lane> unknownLanes =
        lanes.stream().filter(lane -> !destinations.knows(lane.destination())).toList();
    if (!unknownLanes.isEmpty()) {
      jobs.add(skipJob(() -> unknownLanes));
    }
    return run(jobs, deadline);
  }

  /** Delivers {@code first}, then every other lane, such as one that a worker did not empty. */
  public Receipt deliverAll(List<Lane> first, String sender, Deadline deadline) {
    var jobs = new ArrayList<>(List.of(skipJob(this::unknownLanes)));
    for (Destination destination : destinations.all()) {
      List<Lane> given = lanesOf(destination, first);
      Stream<Lane> others =
          OutboxLanes.nonEmpty(outbox, destination.id()).filter(lane -> !given.contains(lane));
      Job job = drainJob(destination, sender, Stream.concat(given.stream(), others));
      // A job that only drops envelopes goes first, and leaves its unused time to those that send.
      jobs.add(destinations.has(destination.id()) ? jobs.size() : 0, job);
    }
    return run(jobs, deadline);
  }

  private Job drainJob(Destination destination, String sender, Stream<Lane> lanes) {
    if (relay != null && relays(destination)) {
      Relay.LaneDrainer drainer =
          (route, lane, limit) ->
              new DestinationDrain(outbox, records, route, sender, limit).runClaimed(lane);
      return new Job(
          destination.id(), limit -> relay.deliver(lanes.toList(), drainer, sender, limit));
    }
    return new Job(
        destination.id(),
        limit ->
            new DestinationDrain(
                    outbox,
                    destinations.has(destination.id()) ? records : DeliveryRecords.NONE,
                    destination,
                    sender,
                    limit)
                .run(lanes));
  }

  private boolean relays(Destination destination) {
    return relay != null && destination.id().equals(Lane.ROUTES.destination());
  }

  /** After a rollback, envelopes for a newer version's destination are reported and kept. */
  private Job skipJob(Supplier<List<Lane>> lanes) {
    return new Job(
        "unknown destinations",
        deadline -> {
          for (Lane lane : lanes.get()) {
            for (Envelope envelope : outbox.waiting(lane, null, DestinationDrain.WINDOW)) {
              if (!deadline.passed()) {
                records.skip(envelope, "this version has no destination " + lane.destination());
              }
            }
          }
          return Receipt.NOTHING;
        });
  }

  private List<Lane> unknownLanes() {
    var unknownLanes = new ArrayList<Lane>();
    Lane lane = outbox.nextLane(null).orElse(null);
    while (lane != null) {
      boolean known = destinations.knows(lane.destination());
      if (!known) {
        unknownLanes.add(lane);
      }
      lane = outbox.nextLane(known ? new Lane(lane.destination(), LAST_NAME) : lane).orElse(null);
    }
    return unknownLanes;
  }

  private Receipt run(List<Job> jobs, Deadline deadline) {
    Deadline end = deadline.less(RESERVE);
    var started = new ArrayList<Supplier<JobResult>>();
    for (Job job : jobs) {
      // Jobs that run in sequence share the time, so that a slow job cannot starve the rest.
      Deadline share = tasks.sideBySide() ? end : end.share(jobs.size() - started.size());
      started.add(tasks.start(() -> attempt(job, share)));
    }
    Receipt receipt = Receipt.NOTHING;
    // Wait for every job before throwing, so that one failure does not cut the others short.
    for (JobResult result : started.stream().map(Supplier::get).toList()) {
      if (result.failure() != null) {
        throw result.failure();
      }
      receipt = receipt.plus(result.receipt());
    }
    return receipt;
  }

  private static JobResult attempt(Job job, Deadline deadline) {
    try {
      return new JobResult(deadline.passed() ? Receipt.UNKNOWN : job.work().apply(deadline), null);
    } catch (RuntimeException e) {
      ErrorLog.log("delivering to " + job.name(), e);
      return new JobResult(Receipt.UNKNOWN, e);
    }
  }

  private static List<Lane> lanesOf(Destination destination, List<Lane> lanes) {
    return lanes.stream().filter(lane -> lane.destination().equals(destination.id())).toList();
  }
}
