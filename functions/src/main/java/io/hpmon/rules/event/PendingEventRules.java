package io.hpmon.rules.event;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.Note;
import io.hpmon.review.News;
import io.hpmon.review.RecentEvents;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes alerts of the events that have come since the last poll, each in the light of those before.
 */
@Internal
public final class PendingEventRules {
  private static final int FLAPS_AT = 3;
  private static final int STORM_AT = 5;
  private static final Duration SAME_FAULT_WITHIN = Duration.ofMinutes(10);

  private final Review review;
  private final RecentEvents events;

  /** By cluster, oldest first. */
  private final Map<String, List<Note>> faults = new HashMap<>();

  private final Map<String, Note> flapping = new HashMap<>();

  public PendingEventRules(Review review) {
    this.review = review;
    this.events = review.view().events();
  }

  public void apply() {
    if (events.pending().isEmpty()) {
      return;
    }
    events.notes().forEach(this::remember);
    for (PendingEvent event : events.pending()) {
      if (event.node() != null) {
        fault(event, event.node());
      } else {
        review.notice(
            new ClusterError(
                requireNonNull(event.failure()), event.cause(), event.unknownBecause()),
            new News.FromEvent(event.at(), event.id(), List.of()));
      }
    }
  }

  private void fault(PendingEvent event, ClusterEvent.NodeUnhealthy node) {
    Note note = RecentEvents.note(node, event.at());
    List<Note> ofCluster = faults.getOrDefault(node.clusterArn(), List.of());
    List<Note> earlier =
        ofCluster.stream()
            .filter(
                one ->
                    one.part().equals(node.instanceId()) && one.within(Note.KEPT_FOR, event.at()))
            .toList();
    if (earlier.stream()
        .anyMatch(
            one ->
                one.warned() != note.warned()
                    && one.kind() == note.kind()
                    && one.within(SAME_FAULT_WITHIN, event.at()))) {
      review.notice(
          new NodeFault(node, List.of(), true, null),
          new News.FromEvent(event.at(), event.id(), List.of()));
      return;
    }
    List<Instant> times = Stream.concat(earlier.stream(), Stream.of(note)).map(Note::at).toList();
    Note flapped = flapping.get(node.clusterArn() + node.instanceId());
    if (times.size() >= FLAPS_AT
        && (flapped == null || !flapped.within(Note.KEPT_FOR, event.at()))) {
      // Before the fault's own alert, which takes the event away.
      var flaps = new Note(Note.Type.FLAPPING, node.clusterArn(), node.instanceId(), event.at());
      review.notice(
          new NodeFlapping(node, times), new News.FromEvent(event.at(), null, List.of(flaps)));
      remember(flaps);
    }
    remember(note);
    boolean storm =
        nodesAround(faults.getOrDefault(node.clusterArn(), List.of()).stream(), event.at())
                .limit(STORM_AT)
                .count()
            == STORM_AT;
    review.notice(
        new NodeFault(
            node,
            times,
            false,
            storm
                ? () -> nodesAround(events.faults(node.clusterArn()), event.at()).toList()
                : null),
        new News.FromEvent(event.at(), event.id(), List.of(note)));
  }

  private static Stream<String> nodesAround(Stream<Note> faults, Instant time) {
    return faults
        .filter(
            one -> Duration.between(one.at(), time).abs().compareTo(NodeFault.STORM_WITHIN) <= 0)
        .map(Note::part)
        .distinct();
  }

  private void remember(Note note) {
    if (note.fault()) {
      faults.computeIfAbsent(note.about(), unused -> new ArrayList<>()).add(note);
    } else if (note.kind() == Note.Type.FLAPPING) {
      flapping.put(note.about() + note.part(), note);
    }
  }
}
