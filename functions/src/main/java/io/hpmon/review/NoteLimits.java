package io.hpmon.review;

import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.Note;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Keeps the notes in a resource's state from growing with the number of events. */
final class NoteLimits {
  /** Of each kind. Errors can have any number of causes, and each leaves a note. */
  private static final int MOST_OF_A_KIND = 200;

  private NoteLimits() {}

  /** Adds the note, and drops those that it replaces, that are too old or that are too many. */
  static void add(List<Note> notes, Note note) {
    notes.removeIf(earlier -> note.replaces(earlier) || !earlier.within(Note.KEPT_FOR, note.at()));
    notes.add(note);
    List<Note> ofKind = notes.stream().filter(other -> other.kind() == note.kind()).toList();
    ofKind.subList(0, Math.max(0, ofKind.size() - MOST_OF_A_KIND)).forEach(notes::remove);
  }

  /**
   * An earlier release kept every node fault in the scope's state. They are cut to the limits of
   * {@link NodeFaults}, and dropped once all of them are a day old.
   */
  static List<Note> withFewerNodes(List<Note> notes, Instant now) {
    var kept = new HashSet<Note>();
    if (notes.stream().anyMatch(note -> note.ofNode() && note.within(Note.KEPT_FOR, now))) {
      byNode(notes).values().stream()
          .sorted(Comparator.comparing((List<Note> one) -> one.get(one.size() - 1).at()).reversed())
          .limit(NodeFaults.MOST_NODES)
          .forEach(kept::addAll);
    }
    return notes.stream().filter(note -> !note.ofNode() || kept.contains(note)).toList();
  }

  /** The notes that are worth keeping of each node. */
  static Map<String, List<Note>> byNode(List<Note> notes) {
    Map<String, List<Note>> byNode =
        notes.stream()
            .filter(Note::ofNode)
            .collect(Collectors.groupingBy(Note::node, LinkedHashMap::new, Collectors.toList()));
    byNode.replaceAll((node, ofNode) -> NodeFaults.worthKeeping(ofNode));
    return byNode;
  }
}
