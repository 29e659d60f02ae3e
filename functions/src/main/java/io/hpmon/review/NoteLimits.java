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
  /** Errors can have any number of causes, and each leaves a note. */
  private static final int MOST_OF_A_FAMILY = 200;

  private NoteLimits() {}

  /** Adds the note, and drops those that it replaces, that are too old or that are too many. */
  static void add(List<Note> notes, Note note) {
    notes.removeIf(earlier -> note.replaces(earlier) || !earlier.within(Note.KEPT_FOR, note.at()));
    notes.add(note);
    List<Note> ofFamily =
        notes.stream().filter(other -> family(other).equals(family(note))).toList();
    ofFamily.subList(0, Math.max(0, ofFamily.size() - MOST_OF_A_FAMILY)).forEach(notes::remove);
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

  /** Each family has its own limit, so that errors cannot push out the note of a storm. */
  private static String family(Note note) {
    return note.kind() == Note.Type.TOLD ? note.part().split("\\|", 2)[0] : note.kind().name();
  }
}
