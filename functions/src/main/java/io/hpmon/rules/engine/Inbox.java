package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Note;
import io.hpmon.model.Received;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * HyperPod's events, as one poll has them.
 *
 * @param noted what earlier polls noted of theirs
 * @param received oldest first
 */
@Internal
public record Inbox(List<Note> noted, List<Received> received) {
  public static final Inbox EMPTY = new Inbox(List.of(), List.of());

  private static final Duration REPAIR_TAKES = Duration.ofHours(2);

  public static Inbox of(ScopeState state, List<Received> received) {
    Tracked watch = state.resources().get(state.scope().id());
    return new Inbox(watch == null ? List.of() : watch.memory().noted(), received);
  }

  public static Note note(ClusterEvent.NodeUnhealthy node, Instant at) {
    return new Note(
        node.repairing() ? Note.Kind.REPAIR : Note.Kind.FAULT,
        node.clusterArn(),
        node.instanceId(),
        at,
        node.warned());
  }

  /** Those noted, and then those received. */
  public Stream<Note> faults(String clusterArn) {
    return Stream.concat(
            noted.stream(),
            received.stream()
                .flatMap(
                    event -> Stream.ofNullable(event.node()).map(node -> note(node, event.at()))))
        .filter(note -> note.fault() && note.about().equals(clusterArn));
  }

  /** How many of a cluster's nodes may still be under repair. */
  public long underRepair(String clusterArn, Instant now) {
    return faults(clusterArn)
        .filter(note -> note.kind() == Note.Kind.REPAIR && note.within(REPAIR_TAKES, now))
        .map(Note::part)
        .distinct()
        .count();
  }
}
