package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.Note;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * HyperPod's events of the last day.
 *
 * @param notes what earlier polls remembered of the events that they handled
 * @param pending the events that this poll handles, oldest first
 */
@Internal
public record RecentEvents(List<Note> notes, List<PendingEvent> pending) {
  public static final RecentEvents EMPTY = new RecentEvents(List.of(), List.of());

  private static final Duration REPAIR_TAKES = Duration.ofHours(2);

  public static RecentEvents of(ScopeState state, List<PendingEvent> pending) {
    Tracked watch = state.resources().get(state.scope().id());
    return new RecentEvents(watch == null ? List.of() : watch.memory().notesOrEmpty(), pending);
  }

  public static Note note(ClusterEvent.NodeUnhealthy node, Instant at) {
    return new Note(
        node.repairing() ? Note.Type.REPAIR : Note.Type.FAULT,
        node.clusterArn(),
        node.instanceId(),
        at,
        node.warned());
  }

  /** The cluster's node faults, both remembered and pending. */
  public Stream<Note> faults(String clusterArn) {
    return Stream.concat(
            notes.stream(),
            pending.stream()
                .flatMap(
                    event -> Stream.ofNullable(event.node()).map(node -> note(node, event.at()))))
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
