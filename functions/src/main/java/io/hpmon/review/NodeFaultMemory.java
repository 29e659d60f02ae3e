package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.Note;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The faults of the nodes that failed last, while one poll adds its events to them. */
@Internal
public final class NodeFaultMemory {
  /** The node whose last fault is oldest comes first. */
  private final Map<String, NodeFaults> byNode = new LinkedHashMap<>();

  private final BitSet usedSlots = new BitSet();

  /**
   * What an earlier release kept in the scope's state. A node moves out of it at its next fault.
   */
  private final Map<String, List<Note>> inState;

  NodeFaultMemory(List<NodeFaults> stored, Map<String, List<Note>> inState) {
    this.inState = inState;
    stored.stream().sorted(Comparator.comparing(node -> node.latest().at())).forEach(this::put);
  }

  /** The notes of the day before {@code note} about its node, oldest first. */
  public List<Note> before(Note note) {
    return notesOf(note.node()).stream()
        .filter(earlier -> earlier.within(Note.KEPT_FOR, note.at()))
        .toList();
  }

  public Stream<Note> faults(String clusterArn) {
    return Stream.concat(byNode.values().stream().map(NodeFaults::notes), inState.values().stream())
        .flatMap(List::stream)
        .filter(note -> note.fault() && note.about().equals(clusterArn));
  }

  /** Returns the record that must be stored for the note to be remembered. */
  public NodeFaults add(Note note) {
    NodeFaults known = byNode.get(note.node());
    List<Note> notes = Stream.concat(before(note).stream(), Stream.of(note)).toList();
    var next =
        new NodeFaults(
            known == null ? freeSlot(note.at()) : known.slot(), NodeFaults.worthKeeping(notes));
    put(next);
    return next;
  }

  private List<Note> notesOf(String node) {
    NodeFaults known = byNode.get(node);
    return known == null ? inState.getOrDefault(node, List.of()) : known.notes();
  }

  private void put(NodeFaults node) {
    forget(node.latest().node());
    byNode.put(node.latest().node(), node);
    usedSlots.set(node.slot());
  }

  /** Forgets the oldest node if there is no room, or if it no longer matters. */
  private int freeSlot(Instant now) {
    Note oldest = byNode.values().stream().findFirst().map(NodeFaults::latest).orElse(null);
    if (oldest != null
        && (byNode.size() >= NodeFaults.MOST_NODES || !oldest.within(Note.KEPT_FOR, now))) {
      forget(oldest.node());
    }
    return usedSlots.nextClearBit(0);
  }

  private void forget(String node) {
    NodeFaults forgotten = byNode.remove(node);
    if (forgotten != null) {
      usedSlots.clear(forgotten.slot());
    }
  }
}
