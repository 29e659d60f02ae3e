package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.triage.Note;
import io.hpmon.model.triage.NotificationClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one poll has to store about one resource, before it is divided into transactions.
 *
 * @param base the new state without the effect of any alert; null to delete the resource
 */
@Internal
public record ResourceUpdate(
    Resource resource,
    @Nullable Tracked before,
    @Nullable Tracked base,
    @Nullable Transition transition,
    @Nullable LedgerPage page,
    List<Entry> entries) {
  /**
   * One alert, and what storing it adds to the resource's memory.
   *
   * @param mark of a notice: the mark that records that it was sent, with its value
   * @param open of a condition: its state afterwards, or null if it has ended
   * @param ended of a resolution: what is remembered of the condition
   * @param event null unless the alert was made of one of HyperPod's events
   */
  public record Entry(
      Alert alert,
      Map<String, String> mark,
      @Nullable OpenCondition open,
      Memory.@Nullable Ended ended,
      List<Note> notes,
      News.@Nullable FromEvent event,
      @Nullable NotificationClaim claim) {}

  /** The entries that were made of events, which always come last. */
  public List<Entry> eventEntries() {
    return entries.stream().dropWhile(entry -> entry.event() == null).toList();
  }

  public ResourceUpdate withoutEvents() {
    return new ResourceUpdate(
        resource,
        before,
        base,
        transition,
        page,
        entries.stream().takeWhile(entry -> entry.event() == null).toList());
  }

  /** Some of the {@link #eventEntries}, to store on top of {@code stored}. */
  public ResourceUpdate only(List<Entry> some, @Nullable Tracked stored) {
    return new ResourceUpdate(resource, stored, stored == null ? base : stored, null, null, some);
  }

  public static ResourceUpdate forgetting(Tracked before) {
    return new ResourceUpdate(before.resource(), before, null, null, null, List.of());
  }

  /**
   * Usually one change, or none. Each change remembers only the alerts stored so far, so after a
   * crash between two changes, the next poll raises only the rest.
   *
   * @param cut divides the entries into groups that each fit in a transaction
   */
  public List<Change> changes(Function<List<Entry>, List<List<Entry>>> cut) {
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
    for (List<Entry> part : entries.isEmpty() ? List.of(entries) : cut.apply(entries)) {
      memory = remembering(memory, part);
      List<News.FromEvent> events =
          part.stream().flatMap(entry -> Stream.ofNullable(entry.event())).toList();
      changes.add(
          new Change(
              resource.arn(),
              version,
              new Tracked(resource, base.goneAt(), memory, version + 1),
              changes.isEmpty() ? transition : null,
              part.stream().map(Entry::alert).toList(),
              events.stream().flatMap(event -> Stream.ofNullable(event.pendingEventId())).toList(),
              changes.isEmpty() ? page : null,
              part.stream().flatMap(entry -> Stream.ofNullable(entry.claim())).toList(),
              events.stream().flatMap(event -> Stream.ofNullable(event.node())).toList(),
              List.of()));
      version++;
    }
    return changes;
  }

  /**
   * Old notes and endings are dropped only here, so dropping them never needs a write of its own.
   */
  private static Memory remembering(Memory memory, List<Entry> entries) {
    var open = new TreeMap<>(memory.open());
    var marks = new TreeMap<>(memory.marks());
    var ended = new TreeMap<>(memory.endedOrEmpty());
    var notes = new ArrayList<>(memory.notesOrEmpty());
    for (Entry entry : entries) {
      Alert alert = entry.alert();
      marks.putAll(entry.mark());
      if (entry.open() != null) {
        open.put(alert.key(), entry.open());
      } else if (entry.ended() != null) {
        open.remove(alert.key());
        ended.put(alert.key(), entry.ended());
      }
      entry.notes().forEach(note -> NoteLimits.add(notes, note));
      ended.values().removeIf(one -> !one.isRecent(alert.time()));
    }
    return new Memory(open, marks, memory.timers(), memory.settled(), ended, notes, memory.meter());
  }
}
