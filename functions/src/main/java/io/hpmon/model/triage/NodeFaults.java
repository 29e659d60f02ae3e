package io.hpmon.model.triage;

import io.hpmon.Internal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is remembered of one node: its last faults, and when it was last reported as flapping.
 *
 * @param slot which of the scope's {@link #MOST_NODES} table items holds it. A new node takes over
 *     the item of an old one, so remembering a fault always costs one small write
 * @param notes oldest first, and never empty
 */
@Internal
public record NodeFaults(int slot, List<Note> notes) {
  public static final int MOST_NODES = 1000;
  public static final int MOST_FAULTS = 3;

  public NodeFaults {
    if (slot < 0 || slot >= MOST_NODES || notes.isEmpty()) {
      throw new IllegalArgumentException("it has no slot or no fault of a node");
    }
  }

  public Note latest() {
    return notes.get(notes.size() - 1);
  }

  /** Of one node's notes, those that are worth keeping, oldest first. */
  public static List<Note> worthKeeping(List<Note> notes) {
    List<Note> newestFirst =
        notes.stream().sorted(Comparator.comparing(Note::at).reversed()).toList();
    return Stream.concat(
            newestFirst.stream().filter(Note::fault).limit(MOST_FAULTS),
            newestFirst.stream().filter(note -> !note.fault()).limit(1))
        .sorted(Comparator.comparing(Note::at))
        .toList();
  }
}
