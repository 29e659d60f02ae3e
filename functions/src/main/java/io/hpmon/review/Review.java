package io.hpmon.review;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.UsageMeter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the rules say about one resource in one poll. A condition, mark or timer that no
 * rule restates or keeps is over.
 */
@Internal
public final class Review {

  final Map<String, Fact> held = new LinkedHashMap<>();
  final Map<String, OpenCondition> kept = new HashMap<>();
  final Set<String> restarted = new HashSet<>();
  final List<News.Notice> notices = new ArrayList<>();
  private final Map<String, String> marks = new TreeMap<>();
  private final Map<String, Memory.Timer> timers = new TreeMap<>();
  private final Memory memory;
  boolean reminds = true;
  boolean endsAcknowledgements;
  private @Nullable LedgerPage page;

  private final ScopeView view;
  private final Reading reading;
  private final @Nullable Tracked before;
  private final @Nullable Instant goneAt;
  private final boolean firstSight;
  private @Nullable Map<String, Object> settled;
  private @Nullable UsageMeter meter;

  public Review(ScopeView view, Reading reading, @Nullable Tracked before, boolean firstSight) {
    this.view = view;
    this.reading = reading;
    this.before = before;
    this.firstSight = firstSight;
    this.memory = before == null ? Memory.EMPTY : before.memory();
    this.settled = memory.settled();
    this.meter = memory.meter();
    this.goneAt =
        reading instanceof Reading.Gone
            ? requireNonNullElse(before == null ? null : before.goneAt(), view.now())
            : null;
  }

  public ScopeView view() {
    return view;
  }

  public Resource resource() {
    return reading.resource();
  }

  public @Nullable Tracked before() {
    return before;
  }

  /** The resource as it was last stored. */
  public <R extends Resource> @Nullable R previous(Class<R> type) {
    return before == null ? null : type.cast(before.resource());
  }

  /** How the condition with this key last ended, if that was within a week. */
  public Memory.@Nullable Ended ended(String key) {
    Memory.Ended ended = memory.endedLately().get(key);
    return ended != null && ended.lately(now()) ? ended : null;
  }

  public @Nullable Instant goneAt() {
    return goneAt;
  }

  public boolean gone() {
    return goneAt != null;
  }

  /** It is new, and so is its whole kind: what it shows may be long past. */
  public boolean firstSight() {
    return firstSight;
  }

  public Instant now() {
    return view.now();
  }

  public Thresholds thresholds() {
    return view.thresholds();
  }

  public boolean seen() {
    return reading instanceof Reading.Seen;
  }

  public boolean described() {
    return reading instanceof Reading.Seen seen && seen.described();
  }

  /** The key of a condition about the resource as a whole. */
  public String key(AlertType type) {
    return key(type, AlertSubject.of(resource()));
  }

  public String key(AlertType type, AlertSubject subject) {
    return subject.key(type, view.scope());
  }

  public @Nullable OpenCondition open(String key) {
    return memory.open().get(key);
  }

  public void conditionHolds(Fact fact) {
    held.put(key(fact.type(), fact.subject()), fact);
  }

  /** Whether the condition is open after this poll, as far as the rules have said. */
  public boolean holdsOrKeeps(String key) {
    return held.containsKey(key) || kept.containsKey(key);
  }

  /** Nothing new is known: the condition stays as it is, and so does its timer. */
  public void keepCondition(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.putIfAbsent(key, open);
    }
    Memory.Timer timer = memory.timers().get(key);
    if (timer != null) {
      timers.putIfAbsent(key, timer);
    }
  }

  /** Keeps the condition open, and has it fire again the next time that it holds. */
  public void fireAgainNextTime(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.put(key, open.withFingerprint("rearmed"));
    }
  }

  /** Resolves the condition even if it holds again at once. */
  public void restart(String key) {
    restarted.add(key);
  }

  public void keepConditions() {
    memory.open().keySet().forEach(this::keepCondition);
    memory.timers().keySet().forEach(this::keepCondition);
  }

  public void keepMarks() {
    memory.marks().forEach(marks::putIfAbsent);
  }

  public void keepMarks(String prefix) {
    memory.marks().keySet().stream()
        .filter(mark -> mark.startsWith(prefix) && !marks.containsKey(mark))
        .forEach(this::keepMark);
  }

  public void stopReminders() {
    reminds = false;
  }

  /** What people counted on when they acknowledged the resource's conditions has fallen through. */
  public void endAcknowledgements() {
    endsAcknowledgements = true;
  }

  /** Starts or continues a timer, which starts again when {@code value} changes. */
  public Instant timerStart(String key, String value) {
    Memory.Timer running = memory.timers().get(key);
    Memory.Timer timer =
        running != null && running.value().equals(value) ? running : new Memory.Timer(value, now());
    timers.put(key, timer);
    return timer.since();
  }

  /** The timer as the last poll left it. */
  public Memory.@Nullable Timer timer(String key) {
    return memory.timers().get(key);
  }

  /** Whether this poll has started or kept the timer. */
  public boolean timerRuns(String key) {
    return timers.containsKey(key);
  }

  public boolean hasLasted(Instant since, Duration length) {
    return !now().isBefore(since.plus(length));
  }

  /** For what only this poll can see, by comparison with the last. */
  public void notice(Fact fact) {
    // It goes first, so that it is stored with the state that it came from.
    notices.add(0, new News.Notice(fact.identity(view.scope()), fact, null, null));
  }

  public void notice(Fact fact, News.FromEvent event) {
    notices.add(new News.Notice(fact.identity(view.scope()), fact, null, event));
  }

  /**
   * Sends the notice unless it was sent for this value, or is {@code past} and needs no telling.
   */
  public void noticeOnce(String mark, String value, boolean past, Fact fact) {
    if (!past && !value.equals(storedMark(mark))) {
      notices.add(new News.Notice(fact.identity(view.scope()), fact, mark, null));
    }
    setMark(mark, value);
  }

  public void noticeOnce(String mark, boolean past, Fact fact) {
    noticeOnce(mark, "", past, fact);
  }

  public void setMark(String mark, String value) {
    marks.put(mark, value);
  }

  public @Nullable String storedMark(String mark) {
    return memory.marks().get(mark);
  }

  /** Those that this poll has set or kept so far. */
  public Map<String, String> marks() {
    return Collections.unmodifiableMap(marks);
  }

  public void keepMark(String mark) {
    String value = storedMark(mark);
    if (value != null) {
      setMark(mark, value);
    }
  }

  /** The settings when it was last at rest. */
  public @Nullable Map<String, Object> settled() {
    return settled;
  }

  public void setSettled(@Nullable Map<String, Object> settings) {
    settled = settings;
  }

  public @Nullable UsageMeter meter() {
    return meter;
  }

  /** {@code written} is stored with it, in the ledger. */
  public void setMeter(UsageMeter next, @Nullable LedgerPage written) {
    meter = next;
    page = written;
  }

  /** What the last poll remembered. */
  public Memory memory() {
    return memory;
  }

  /**
   * What to store: the resource with this poll's timers and meter, and with these conditions and
   * marks.
   */
  public ResourceUpdate update(
      Map<String, OpenCondition> open,
      Map<String, String> sentMarks,
      List<ResourceUpdate.Entry> entries) {
    var next = new Memory(open, sentMarks, timers, settled, memory.ended(), memory.notes(), meter);
    return new ResourceUpdate(
        resource(),
        before,
        new Tracked(resource(), goneAt, next, before == null ? 0 : before.version()),
        Transitions.of(this),
        page,
        entries);
  }
}
