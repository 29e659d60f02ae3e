package io.hpmon.delivery;

import io.hpmon.model.Alert;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Empties lanes of the outbox. It throws if the store fails, and reports it if SNS does. */
public final class Courier {
  /** Longer than any function runs, so a claim outlives its holder; and under two minutes. */
  public static final Duration CLAIM = Duration.ofSeconds(110);

  /** A publish and the write that records it must end before the function does. */
  private static final Duration RESERVE = Duration.ofSeconds(22);

  private final Outbox outbox;
  private final Publisher publisher;
  private final boolean chat;
  private final MailFormat mailFormat;
  private final ChatFormat chatFormat;
  private final Time time;
  private final Map<Topic, RateLimit> rates = new EnumMap<>(Topic.class);

  public Courier(Outbox outbox, Publisher publisher, boolean chat, ZoneId zone, Time time) {
    this.outbox = outbox;
    this.publisher = publisher;
    this.chat = chat;
    this.mailFormat = new MailFormat(zone);
    this.chatFormat = new ChatFormat(zone);
    this.time = time;
  }

  /** The lanes that people read: mail, and chat if the stack has it. */
  public List<Lane> forPeople(Function<Topic, Lane> lane) {
    return (chat ? Stream.of(Topic.MAIL, Topic.CHAT) : Stream.of(Topic.MAIL)).map(lane).toList();
  }

  /** Gives each lane its share of the time, so that a slow topic cannot starve another. */
  public Receipt deliver(List<Lane> lanes, String sender, Deadline deadline) {
    Receipt receipt = Receipt.NOTHING;
    for (int index = 0; index < lanes.size(); index++) {
      receipt =
          receipt.plus(
              drain(lanes.get(index), sender, deadline.less(RESERVE).share(lanes.size() - index)));
    }
    return receipt;
  }

  /** Delivers {@code first}, then whatever a worker, a digest or an earlier configuration left. */
  public Receipt deliverAll(List<Lane> first, String sender, Deadline deadline) {
    Receipt receipt = deliver(first, sender, deadline);
    Lane lane = null;
    while (!deadline.less(RESERVE).passed()
        && (lane = outbox.nextLane(lane).orElse(null)) != null) {
      if (!first.contains(lane)) {
        receipt = receipt.plus(deliver(List.of(lane), sender, deadline));
      }
    }
    return receipt;
  }

  private Receipt drain(Lane lane, String sender, Deadline deadline) {
    Instant now = time.now();
    if (deadline.passed() || !outbox.claim(lane, sender, now, now.plus(CLAIM))) {
      return Receipt.NOTHING;
    }
    Receipt receipt = Receipt.NOTHING;
    if (lane.topic() == Topic.CHAT && !chat) {
      // The channel has been removed from the stack, and mail has the same alerts.
      outbox.markSent(outbox.waiting(lane, null, Drain.WINDOW));
    } else {
      RateLimit rate = rates.computeIfAbsent(lane.topic(), topic -> new RateLimit(time));
      receipt =
          new Drain(
                  outbox, publisher, lane, alerts -> messages(lane.topic(), alerts), rate, deadline)
              .run();
    }
    outbox.release(lane, sender);
    return receipt;
  }

  private List<Message> messages(Topic topic, List<Alert> alerts) {
    return switch (topic) {
      case EVENT -> alerts.stream().map(EventFormat::message).toList();
      case MAIL -> List.of(mailFormat.message(alerts));
      case CHAT -> List.of(chatFormat.message(alerts));
    };
  }
}
