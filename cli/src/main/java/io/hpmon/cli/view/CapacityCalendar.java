package io.hpmon.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Stretch;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import io.hpmon.model.cluster.UpcomingPatch;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Starts, reclaim times, extension deadlines and patches as iCalendar events. */
public final class CapacityCalendar {
  private record EventText(String summary, String description) {}

  private final CalendarFile file;
  private final Observation observation;

  private CapacityCalendar(Observation observation) {
    this.observation = observation;
    this.file = new CalendarFile(observation.now());
  }

  public static String ics(Observation observation) {
    var capacity = new CapacityCalendar(observation);

    ReservedBlock.in(observation.states()).stream()
        .filter(block -> !block.lastBlock().over(observation.now()))
        .forEach(block -> capacity.add(block, null));
    capacity.addCancelled();
    UpcomingPatch.in(observation.states(), observation.now()).forEach(capacity::addPatch);
    return capacity.file.text();
  }

  /** A patch can be moved earlier too, so its version is the time of the file and not its own. */
  private void addPatch(UpcomingPatch upcoming) {
    Instant time = upcoming.patch().time();
    file.add(
        new CalendarFile.Event(
            upcoming.cluster().arn(),
            "patch " + upcoming.group().name(),
            time,
            time,
            upcoming.inWords(),
            upcoming.patch().effect()),
        observation.now(),
        null);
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
          block.has(Block.CANCELLED)
              ? reserved.named() + " was cancelled"
              : "this block of " + reserved.named() + " has failed");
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
              loss + hardware + ". Write checkpoints before this time.");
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
              "You cannot buy an extension after this time.");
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
    // An extension moves an event later, so its start serves as its version. No event starts after
    // the last end, so a cancellation counts from there.
    Instant latest =
        cancelled == null
            ? start
            : Collections.max(List.of(start, reserved.lastEnd().orElse(start))).plusSeconds(60);
    file.add(
        new CalendarFile.Event(
            reserved.arn(), identity, start, end, text.summary(), text.description()),
        latest,
        cancelled);
  }
}
