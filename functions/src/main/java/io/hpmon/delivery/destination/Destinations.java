package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.LateAlerts;
import io.hpmon.delivery.MailFormat;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.support.Time;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All of a stack's destinations, each ready to send.
 *
 * @param leftWaiting the ids of those whose alerts this run neither sends nor drops
 */
@Internal
public record Destinations(List<Destination> all, Set<String> leftWaiting) {
  public static Destinations of(Publisher publisher, Routing routing, ZoneId zone, Time time) {
    return new Destinations(
        List.of(
            new EventTopic(publisher),
            new PeopleTopic(
                Topic.MAIL,
                alerts ->
                    new MailFormat(zone).message(LateAlerts.restated(alerts, time.now(), zone)),
                publisher,
                new RateLimit(time)),
            routing.chat()
                ? new PeopleTopic(
                    Topic.CHAT,
                    alerts ->
                        new ChatFormat(zone).message(LateAlerts.restated(alerts, time.now(), zone)),
                    publisher,
                    new RateLimit(time))
                : new AbsentDestination(Topic.CHAT.name()),
            routing.routes() ? new RouteInbox() : new AbsentDestination(Lane.ROUTES.destination())),
        Set.of());
  }

  /** For a run that may not have been told of a destination that the stack has. */
  public Destinations droppingNothing() {
    return new Destinations(
        all.stream().filter(destination -> has(destination.id())).toList(),
        all.stream().map(Destination::id).filter(id -> !has(id)).collect(Collectors.toSet()));
  }

  /** Whether this run sends to the destination. */
  public boolean has(String id) {
    return all.stream()
        .anyMatch(
            destination ->
                destination.id().equals(id) && !(destination instanceof AbsentDestination));
  }

  /** False for a destination that only a newer version has. */
  public boolean knows(String id) {
    return leftWaiting.contains(id)
        || all.stream().anyMatch(destination -> destination.id().equals(id));
  }
}
