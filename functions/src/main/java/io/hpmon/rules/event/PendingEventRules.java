package io.hpmon.rules.event;

import static io.hpmon.rules.event.NodeFault.STORM_WINDOW;
import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.Note;
import io.hpmon.review.News;
import io.hpmon.review.NodeFaultMemory;
import io.hpmon.review.RecentEvents;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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
  private final NodeFaultMemory nodes;

  public PendingEventRules(Review review) {
    this.review = review;
    this.events = review.view().events();
    this.nodes = events.nodeMemory();
  }

  public void apply() {
    for (PendingEvent event : events.pending()) {
      if (event.node() != null) {
        reportNodeFault(event, event.node());
      } else {
        ClusterEvent.Failure failure = requireNonNull(event.failure());
        report(event, new ClusterError(failure, event.cause(), event.unknownBecause()), null);
      }
    }
  }

  private void reportNodeFault(PendingEvent event, ClusterEvent.NodeUnhealthy node) {
    Note fault = RecentEvents.note(node, event.at());
    List<Note> earlierFaults = nodes.before(fault).stream().filter(Note::fault).toList();
    if (earlierFaults.stream().anyMatch(earlier -> isDuplicate(fault, earlier))) {
      report(event, NodeFault.duplicateOfEarlier(node), null);
      return;
    }
    List<Instant> faultTimes =
        Stream.concat(earlierFaults.stream(), Stream.of(fault)).map(Note::at).sorted().toList();
    // Flapping is reported first, because storing the fault's alert deletes the pending event.
    if (faultTimes.size() >= FAULTS_FOR_FLAPPING) {
      reportFlappingOnceADay(node, faultTimes, fault);
    }
    NodeFaults remembered = nodes.add(fault);
    report(event, new NodeFault(node, faultTimes, false, stormNodes(node, event.at())), remembered);
  }

  /** HyperPod may report one fault twice: as a node health event, and as a cluster event. */
  private static boolean isDuplicate(Note fault, Note earlier) {
    return earlier.warned() != fault.warned()
        && earlier.kind() == fault.kind()
        && earlier.within(DUPLICATE_WINDOW, fault.at());
  }

  private void reportFlappingOnceADay(
      ClusterEvent.NodeUnhealthy node, List<Instant> faultTimes, Note fault) {
    if (nodes.before(fault).stream().noneMatch(note -> note.kind() == Note.Type.FLAPPING)) {
      var note = new Note(Note.Type.FLAPPING, node.clusterArn(), node.instanceId(), fault.at());
      review.notice(
          new NodeFlapping(node, faultTimes),
          new News.FromEvent(fault.at(), null, nodes.add(note)));
    }
  }

  /**
   * Earlier faults decide whether this is a storm. The list of nodes also has later faults of this
   * poll.
   */
  private @Nullable Supplier<List<String>> stormNodes(ClusterEvent.NodeUnhealthy node, Instant at) {
    Stream<String> soFar = nodesThatFailedNear(at, nodes.faults(node.clusterArn()));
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

  private void report(PendingEvent event, EventFact fact, @Nullable NodeFaults toStore) {
    review.notice(fact, new News.FromEvent(event.at(), event.id(), toStore));
  }
}
