package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.MailFormat;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Attention;
import io.hpmon.support.Time;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** All of a stack's destinations, and the one place that decides which of them an alert goes to. */
@Internal
public record Destinations(List<Destination> all) {
  private static final Destinations WITH_CHAT = unconnected(true);
  private static final Destinations WITHOUT_CHAT = unconnected(false);

  /** A new destination is a line here. */
  public static Destinations of(Publisher publisher, boolean chat, ZoneId zone, Time time) {
    return new Destinations(
        List.of(
            new EventTopic(publisher),
            new PeopleTopic(
                Topic.MAIL, new MailFormat(zone)::message, publisher, new RateLimit(time)),
            chat
                ? new PeopleTopic(
                    Topic.CHAT, new ChatFormat(zone)::message, publisher, new RateLimit(time))
                : new Removed(Topic.CHAT.name()),
            new Removed(Lane.ROUTES.destination())));
  }

  /** These, and if the stack has {@code any}, its routes. */
  public Destinations withRoutes(boolean any) {
    return new Destinations(
        all.stream()
            .map(one -> any && one.id().equals(Lane.ROUTES.destination()) ? new RouteInbox() : one)
            .toList());
  }

  /** For those who put alerts in the outbox and send none. */
  public static Destinations forRouting(boolean chat) {
    return chat ? WITH_CHAT : WITHOUT_CHAT;
  }

  /** An envelope for each destination that takes the alert. */
  public List<Envelope> envelopes(Alert alert, String sequence) {
    var envelopes = new ArrayList<Envelope>();
    for (Destination destination : all) {
      destination
          .laneFor(alert)
          .ifPresent(
              name ->
                  envelopes.add(new Envelope(new Lane(destination.id(), name), sequence, alert)));
    }
    if (alert.attention() == Attention.DIGEST) {
      envelopes.add(new Envelope(Lane.HELD, sequence, alert));
    }
    return envelopes;
  }

  /** Whether the stack sends to it. */
  public boolean has(String id) {
    return all.stream().anyMatch(one -> one.id().equals(id) && !(one instanceof Removed));
  }

  /** False for a destination of a later version. */
  public boolean knows(String id) {
    return all.stream().anyMatch(one -> one.id().equals(id));
  }

  private static Destinations unconnected(boolean chat) {
    Publisher none =
        (topic, messages) -> {
          throw new IllegalStateException("these destinations are only for routing");
        };
    return of(none, chat, ZoneOffset.UTC, Time.SYSTEM);
  }
}
