package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one poll has to store about one resource, before it is cut into transactions.
 *
 * @param base what is remembered even if none of the alerts is stored; null to forget the resource
 */
@Internal
public record Update(
    Resource resource,
    @Nullable Tracked before,
    @Nullable Tracked base,
    @Nullable Transition transition,
    List<Entry> entries) {
  /**
   * One alert, and what it adds to the memory.
   *
   * @param mark for a notice: the mark that records it, with its value
   * @param open for a condition: how it stands afterwards, or null if it has ended
   */
  public record Entry(Alert alert, Map<String, String> mark, @Nullable OpenCondition open) {}

  public static Update forgetting(Tracked before) {
    return new Update(before.resource(), before, null, null, List.of());
  }

  /**
   * Usually one change, or none. Each remembers only the alerts stored so far, so that after a
   * crash between two the next poll raises just the rest.
   */
  public List<Change> changes(int alertsPerChange) {
    long version = before == null ? 0 : before.version();
    if (base == null) {
      return List.of(new Change(resource.arn(), version, null, null, List.of()));
    }
    if (entries.isEmpty()
        && (before == null
            ? resource instanceof Watch && base.memory().equals(Memory.EMPTY)
            : before.equals(base))) {
      return List.of();
    }
    var changes = new ArrayList<Change>();
    Memory memory = base.memory();
    for (int from = 0; from == 0 || from < entries.size(); from += alertsPerChange) {
      List<Entry> part = entries.subList(from, Math.min(from + alertsPerChange, entries.size()));
      memory = remembering(memory, part);
      changes.add(
          new Change(
              resource.arn(),
              version,
              new Tracked(resource, base.goneAt(), memory, version + 1),
              from == 0 ? transition : null,
              part.stream().map(Entry::alert).toList()));
      version++;
    }
    return changes;
  }

  private static Memory remembering(Memory memory, List<Entry> entries) {
    var open = new TreeMap<>(memory.open());
    var marks = new TreeMap<>(memory.marks());
    var ended = new TreeMap<>(memory.endedLately());
    for (Entry entry : entries) {
      marks.putAll(entry.mark());
      if (entry.open() != null) {
        open.put(entry.alert().key(), entry.open());
      } else if (entry.alert().state() == Alert.State.RESOLVED) {
        open.remove(entry.alert().key());
        ended.put(entry.alert().key(), new Memory.Ended(entry.alert().time()));
      }
    }
    return new Memory(open, marks, memory.timers(), memory.settled(), ended);
  }
}
