package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.MailFormat;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.support.Time;
import java.time.ZoneId;
import java.util.List;

/** All of a stack's destinations, each ready to send. */
@Internal
public record Destinations(List<Destination> all) {

  public static Destinations of(Publisher publisher, Routing routing, ZoneId zone, Time time) {
    return new Destinations(
        List.of(
            new EventTopic(publisher),
            new PeopleTopic(
                Topic.MAIL, new MailFormat(zone)::message, publisher, new RateLimit(time)),
            routing.chat()
                ? new PeopleTopic(
                    Topic.CHAT, new ChatFormat(zone)::message, publisher, new RateLimit(time))
                : new AbsentDestination(Topic.CHAT.name()),
            routing.routes()
                ? new RouteInbox()
                : new AbsentDestination(Lane.ROUTES.destination())));
  }

  /** Whether the stack sends to this destination. */
  public boolean has(String id) {
    return knows(id) && !all.contains(new AbsentDestination(id));
  }

  /** False for a destination that only a newer version has. */
  public boolean knows(String id) {
    return all.stream().anyMatch(destination -> destination.id().equals(id));
  }
}
