package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.Note;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * HyperPod's events of the last day.
 *
 * @param notes what earlier polls remembered in the scope's state
 * @param nodes what earlier polls remembered of nodes; empty unless {@link #needsNodes}
 * @param pending the events that this poll handles, oldest first
 */
@Internal
public record RecentEvents(List<Note> notes, List<NodeFaults> nodes, List<PendingEvent> pending) {
  public static final RecentEvents EMPTY = new RecentEvents(List.of(), List.of(), List.of());

  private static final Duration REPAIR_TAKES = Duration.ofHours(2);

  public static RecentEvents of(
      ScopeState state, List<NodeFaults> nodes, List<PendingEvent> pending) {
    return new RecentEvents(notes(state), nodes, pending);
  }

  /**
   * Whether a rule could ask about a node. The alert of each event leaves a note about its cluster,
   * so without a recent note no node is under repair.
   */
  public static boolean needsNodes(ScopeState state, List<PendingEvent> pending, Instant now) {
    return !pending.isEmpty()
        || notes(state).stream()
            .anyMatch(
                note -> !note.about().equals(state.scope().id()) && note.within(REPAIR_TAKES, now));
  }

  private static List<Note> notes(ScopeState state) {
    Tracked watch = state.resources().get(state.scope().id());
    return watch == null ? List.of() : watch.memory().notesOrEmpty();
  }

  public static Note note(ClusterEvent.NodeUnhealthy node, Instant at) {
    return new Note(
        node.repairing() ? Note.Type.REPAIR : Note.Type.FAULT,
        node.clusterArn(),
        node.instanceId(),
        at,
        node.warned());
  }

  /** A copy of what is remembered of nodes, to which the pending events can be added. */
  public NodeFaultMemory nodeMemory() {
    return new NodeFaultMemory(nodes, NoteLimits.byNode(notes));
  }

  /** The cluster's node faults, both remembered and pending. A fault may occur twice. */
  public Stream<Note> faults(String clusterArn) {
    Stream<Note> arrived =
        pending.stream()
            .flatMap(event -> Stream.ofNullable(event.node()).map(node -> note(node, event.at())));
    return Stream.of(notes.stream(), nodes.stream().flatMap(node -> node.notes().stream()), arrived)
        .flatMap(some -> some)
        .filter(note -> note.fault() && note.about().equals(clusterArn));
  }

  /** How many of a cluster's nodes may still be under repair. */
  public long underRepair(String clusterArn, Instant now) {
    return faults(clusterArn)
        .filter(note -> note.kind() == Note.Type.REPAIR && note.within(REPAIR_TAKES, now))
        .map(Note::part)
        .distinct()
        .count();
  }
}
