package io.hpmon.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Stretch;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.fortuna.ical4j.data.CalendarOutputter;
import net.fortuna.ical4j.model.Calendar;
import net.fortuna.ical4j.model.ComponentList;
import net.fortuna.ical4j.model.PropertyList;
import net.fortuna.ical4j.model.component.Standard;
import net.fortuna.ical4j.model.component.VAlarm;
import net.fortuna.ical4j.model.component.VEvent;
import net.fortuna.ical4j.model.component.VTimeZone;
import net.fortuna.ical4j.model.property.Action;
import net.fortuna.ical4j.model.property.Description;
import net.fortuna.ical4j.model.property.DtEnd;
import net.fortuna.ical4j.model.property.DtStamp;
import net.fortuna.ical4j.model.property.DtStart;
import net.fortuna.ical4j.model.property.ProdId;
import net.fortuna.ical4j.model.property.Sequence;
import net.fortuna.ical4j.model.property.Status;
import net.fortuna.ical4j.model.property.Summary;
import net.fortuna.ical4j.model.property.Transp;
import net.fortuna.ical4j.model.property.TzId;
import net.fortuna.ical4j.model.property.TzOffsetFrom;
import net.fortuna.ical4j.model.property.TzOffsetTo;
import net.fortuna.ical4j.model.property.Uid;
import net.fortuna.ical4j.model.property.immutable.ImmutableVersion;
import org.jspecify.annotations.Nullable;

/** Starts, reclaim times and extension deadlines as iCalendar events. */
public final class CapacityCalendar {
  private record EventText(String summary, String description) {}

  private static final Duration MIN_EVENT_LENGTH = Duration.ofMinutes(15);

  private static final List<Duration> REMINDERS = List.of(Duration.ofDays(1), Duration.ofHours(1));

  /** RFC 5545 allows 75 bytes a line, but ical4j counts characters, which can take 3 bytes. */
  private static final int FOLD_ASCII = 73;

  private static final int FOLD_OTHER = 24;

  private final Calendar calendar = new Calendar();
  private final Set<String> uids = new HashSet<>();
  private final Observation observation;

  private CapacityCalendar(Observation observation) {
    this.observation = observation;
  }

  public static String ics(Observation observation) {
    var capacity = new CapacityCalendar(observation);
    capacity.calendar.add(new ProdId("-//HyperPod Monitor//hpmon//EN"));
    capacity.calendar.add(ImmutableVersion.VERSION_2_0);
    ReservedBlock.in(observation.states()).stream()
        .filter(block -> !block.lastBlock().over(observation.now()))
        .forEach(block -> capacity.add(block, null));
    capacity.addCancelled();
    if (capacity.uids.isEmpty()) {
      capacity.calendar.add(utcTimeZone());
    }
    boolean ascii = capacity.calendar.toString().chars().allMatch(letter -> letter < 128);
    var text = new StringWriter();
    try {
      new CalendarOutputter(false, ascii ? FOLD_ASCII : FOLD_OTHER).output(capacity.calendar, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** RFC 5545 requires at least one component. A time zone is one that calendars do not display. */
  private static VTimeZone utcTimeZone() {
    var standard = new Standard();
    standard.add(new DtStart<>(LocalDateTime.of(1970, 1, 1, 0, 0)));
    standard.add(new TzOffsetFrom(ZoneOffset.UTC));
    standard.add(new TzOffsetTo(ZoneOffset.UTC));
    return new VTimeZone(
        new PropertyList(List.of(new TzId("UTC"))), new ComponentList<>(List.of(standard)));
  }

  /**
   * A calendar keeps an event that it has imported, until it is told that the event is cancelled.
   */
  private void addCancelled() {
    Map<Reserved, Scope> live = ReservedBlock.owners(observation.states());
    live.forEach(this::cancelFailedBlocks);
    Set<String> liveArns = live.keySet().stream().map(Reserved::arn).collect(Collectors.toSet());
    for (ScopeState state : observation.states()) {
      for (Tracked tracked : state.resources().values()) {
        Instant goneAt = tracked.goneAt();
        if (goneAt != null
            && tracked.resource() instanceof Reserved removed
            && !liveArns.contains(removed.arn())) {
          ReservedBlock.of(state.scope(), removed).stream()
              .filter(block -> !block.lastBlock().over(goneAt))
              .forEach(block -> add(block, removed.named() + " was removed"));
          cancelFailedBlocks(removed, state.scope());
        }
      }
    }
  }

  /** While it was pending, each block had events of its own. The last one had the deadline. */
  private void cancelFailedBlocks(Reserved reserved, Scope scope) {
    List<Block> failed =
        reserved.blocks().stream()
            .filter(block -> !reserved.validBlocks().contains(block) && block.start() != null)
            .sorted(
                Comparator.comparing((Block block) -> requireNonNullElse(block.end(), Instant.MAX))
                    .reversed())
            .toList();
    for (Block block : failed) {
      Instant end = block.end();
      Stretch alone =
          end == null
              ? null
              : new Stretch(
                  List.of(block),
                  requireNonNull(block.start()),
                  end,
                  reserved.reclaimTime(block, end));
      add(
          new ReservedBlock(scope, reserved, block, alone),
          "this block of " + reserved.named() + " has failed");
    }
  }

  /**
   * An event must keep its UID when an extension adds a block, so UIDs are built from the plan and
   * the first block.
   *
   * @param cancelled why the block's events are cancelled, or null if they are not
   */
  private void add(ReservedBlock block, @Nullable String cancelled) {
    Reserved reserved = block.reserved();
    String hardware = Words.hardware(block.block());
    if (block.opens()) {
      var text = new EventText(block.inWords() + " start", hardware + " become available.");
      event(
          reserved,
          "start " + reserved.idOf(block.block()),
          block.start(),
          block.start(),
          text,
          cancelled);
    }
    if (block.closes()) {
      String firstBlock = reserved.idOf(requireNonNull(block.stretch()).blocks().get(0));
      String loss =
          reserved.terminatesInstances() ? "AWS terminates " : "The reservation ends for ";
      var text =
          new EventText(
              block.inWords() + " " + block.endInWords(),
              loss + hardware + ". Write checkpoints before this begins.");
      event(
          reserved,
          "reclaim " + firstBlock,
          block.reclaimTime(),
          block.stretch().end(),
          text,
          cancelled);
      var deadline =
          new EventText(
              "Last chance to extend " + reserved.named(),
              "AWS takes no extension after this time.");
      reserved
          .extendBy(block.block())
          .ifPresent(by -> event(reserved, "extend", by, by, deadline, cancelled));
    }
  }

  private void event(
      Reserved reserved,
      String identity,
      Instant start,
      Instant end,
      EventText text,
      @Nullable String cancelled) {
    var uid = new Uid(Text.hash(reserved.arn() + " " + identity) + "@hyperpod-monitor");
    // A plan has one extension deadline, even if several of its blocks end together.
    if (!uids.add(uid.getValue())) {
      return;
    }
    var event = new VEvent(false);
    event.add(uid);
    event.add(new DtStamp(observation.now().truncatedTo(ChronoUnit.SECONDS)));
    // Calendars accept an update only if its sequence number is higher. An extension moves the
    // event later, so a number made from its start time always grows. No event starts after the
    // last end, so a cancellation counts from there.
    Instant latest =
        cancelled == null
            ? start
            : Collections.max(List.of(start, reserved.lastEnd().orElse(start))).plusSeconds(60);
    event.add(new Sequence((int) (latest.getEpochSecond() / 60)));
    event.add(new DtStart<>(start));
    event.add(new DtEnd<>(Collections.max(List.of(end, start.plus(MIN_EVENT_LENGTH)))));
    // Some calendars show a cancelled event like any other, so its text says so too.
    event.add(new Summary((cancelled == null ? "" : "Cancelled: ") + Text.line(text.summary())));
    String description =
        cancelled == null ? text.description() : Words.capitalized(cancelled) + ".";
    event.add(new Description(Text.line(description) + "\n" + Text.line(reserved.arn())));
    event.add(new Transp(Transp.VALUE_TRANSPARENT));
    if (cancelled != null) {
      event.add(new Status(Status.VALUE_CANCELLED));
    }
    for (Duration before : cancelled == null ? REMINDERS : List.<Duration>of()) {
      var alarm = new VAlarm(before.negated());
      alarm.add(new Action(Action.VALUE_DISPLAY));
      alarm.add(new Description(Text.line(text.summary())));
      event.add(alarm);
    }
    calendar.add(event);
  }
}
