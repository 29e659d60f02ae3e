package io.hpmon.rules.event;

import static io.hpmon.rules.event.NodeFault.STORM_WINDOW;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the events that arrived since the last poll, comparing each with earlier events. */
@Internal
public final class PendingEventRules {
  private static final int FAULTS_FOR_FLAPPING = 3;
  private static final int NODES_FOR_STORM = 5;
  private static final Duration DUPLICATE_WINDOW = Duration.ofMinutes(10);

  private final Review review;
  private final RecentEvents events;
  private final Map<String, List<Note>> faultsByCluster = new HashMap<>();
  private final Map<String, Note> lastFlappingByNode = new HashMap<>();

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
        reportNodeFault(event, event.node());
      } else {
        ClusterEvent.Failure failure = requireNonNull(event.failure());
        report(event, new ClusterError(failure, event.cause(), event.unknownBecause()));
      }
    }
  }

  private void reportNodeFault(PendingEvent event, ClusterEvent.NodeUnhealthy node) {
    Note fault = RecentEvents.note(node, event.at());
    List<Note> earlierFaults =
        faultsOf(node.clusterArn()).stream()
            .filter(earlier -> earlier.part().equals(node.instanceId()))
            .filter(earlier -> earlier.within(Note.KEPT_FOR, event.at()))
            .toList();
    if (earlierFaults.stream().anyMatch(earlier -> isDuplicate(fault, earlier))) {
      report(event, NodeFault.duplicateOfEarlier(node));
      return;
    }
    List<Instant> faultTimes =
        Stream.concat(earlierFaults.stream(), Stream.of(fault)).map(Note::at).toList();
    // Flapping is reported first, because storing the fault's alert deletes the pending event.
    if (faultTimes.size() >= FAULTS_FOR_FLAPPING) {
      reportFlappingOnceADay(node, faultTimes, event.at());
    }
    remember(fault);
    report(event, new NodeFault(node, faultTimes, false, stormNodes(node, event.at())), fault);
  }

  /** HyperPod may report one fault twice: as a node health event, and as a cluster event. */
  private static boolean isDuplicate(Note fault, Note earlier) {
    return earlier.warned() != fault.warned()
        && earlier.kind() == fault.kind()
        && earlier.within(DUPLICATE_WINDOW, fault.at());
  }

  private void reportFlappingOnceADay(
      ClusterEvent.NodeUnhealthy node, List<Instant> faultTimes, Instant at) {
    Note last = lastFlappingByNode.get(node.clusterArn() + node.instanceId());
    if (last == null || !last.within(Note.KEPT_FOR, at)) {
      var note = new Note(Note.Type.FLAPPING, node.clusterArn(), node.instanceId(), at);
      review.notice(
          new NodeFlapping(node, faultTimes), new News.FromEvent(at, null, List.of(note)));
      remember(note);
    }
  }

  /**
   * Earlier faults decide whether this is a storm. The list of nodes also has later faults of this
   * poll.
   */
  private @Nullable Supplier<List<String>> stormNodes(ClusterEvent.NodeUnhealthy node, Instant at) {
    Stream<String> soFar = nodesThatFailedNear(at, faultsOf(node.clusterArn()).stream());
    return soFar.limit(NODES_FOR_STORM).count() < NODES_FOR_STORM
        ? null
        : () -> nodesThatFailedNear(at, events.faults(node.clusterArn())).toList();
  }

  private static Stream<String> nodesThatFailedNear(Instant time, Stream<Note> faults) {
    return faults
        .filter(note -> Duration.between(note.at(), time).abs().compareTo(STORM_WINDOW) <= 0)
        .map(Note::part)
        .distinct();
  }

  private void report(PendingEvent event, EventFact fact, Note... notesToStore) {
    review.notice(fact, new News.FromEvent(event.at(), event.id(), List.of(notesToStore)));
  }

  private List<Note> faultsOf(String clusterArn) {
    return faultsByCluster.computeIfAbsent(clusterArn, unused -> new ArrayList<>());
  }

  private void remember(Note note) {
    if (note.fault()) {
      faultsOf(note.about()).add(note);
    } else if (note.kind() == Note.Type.FLAPPING) {
      lastFlappingByNode.put(note.about() + note.part(), note);
    }
  }
}
