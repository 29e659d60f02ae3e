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
 * Collects what the rules find about one resource in one poll.
 *
 * <p>Between polls, rules remember open conditions, timers (since when something has been true) and
 * marks (named strings, such as "this notice was sent"). Each is dropped unless a rule sets it
 * again or keeps it in this poll. The usage meter and the stable settings stay until they are
 * replaced.
 */
@Internal
public final class Review {
  private static final String UNTIL = "until|";

  final Map<String, Fact> trueNow = new LinkedHashMap<>();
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
  private @Nullable Map<String, Object> stableSettings;
  private @Nullable UsageMeter meter;

  public Review(ScopeView view, Reading reading, @Nullable Tracked before, boolean firstSight) {
    this.view = view;
    this.reading = reading;
    this.before = before;
    this.firstSight = firstSight;
    this.memory = before == null ? Memory.EMPTY : before.memory();
    this.stableSettings = memory.settled();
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
    Memory.Ended ended = memory.endedOrEmpty().get(key);
    return ended != null && ended.isRecent(now()) ? ended : null;
  }

  public @Nullable Instant goneAt() {
    return goneAt;
  }

  public boolean gone() {
    return goneAt != null;
  }

  /**
   * True on the first poll of this kind in the scope, when what it shows may have happened long
   * ago.
   */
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
    trueNow.put(key(fact.type(), fact.subject()), fact);
  }

  /** Whether the condition is open after this poll, as far as the rules have said. */
  public boolean holdsOrKeeps(String key) {
    return trueNow.containsKey(key) || kept.containsKey(key);
  }

  /**
   * Keeps the condition and its timer as they are, for a poll that cannot tell whether it holds.
   */
  public void keepCondition(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.putIfAbsent(key, open);
    }
    for (String name : List.of(key, UNTIL + key)) {
      Memory.Timer timer = memory.timers().get(name);
      if (timer != null) {
        timers.putIfAbsent(name, timer);
      }
    }
  }

  /** Keeps the condition open, and has it fire again the next time that it holds. */
  public void fireAgainNextTime(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.put(key, open.withFingerprint("rearmed"));
    }
  }

  /** Resolves the open condition. If it also holds, it then fires as a new one. */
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

  /**
   * Ends the acknowledgements of the resource's conditions, for example when an extension fails.
   */
  public void endAcknowledgements() {
    endsAcknowledgements = true;
  }

  /** Starts or continues a timer, and returns its start. A new {@code value} restarts it. */
  public Instant startOrContinueTimer(String key, String value) {
    Memory.Timer running = memory.timers().get(key);
    Memory.Timer timer =
        running != null && running.value().equals(value) ? running : new Memory.Timer(value, now());
    timers.put(key, timer);
    return timer.since();
  }

  /**
   * Sets the timer of a condition whose period is measured afterwards, and so has ended before this
   * poll.
   */
  public void setPeriod(String key, Instant since, Instant until) {
    timers.put(key, new Memory.Timer("", since));
    timers.put(UNTIL + key, new Memory.Timer("", until));
  }

  /**
   * How long an open condition has been true: until now, or until the end that {@link #setPeriod}
   * gave.
   */
  public Duration lengthOf(OpenCondition open) {
    Memory.Timer since = timer(open.finding().key());
    Memory.Timer until = timer(UNTIL + open.finding().key());
    return Duration.between(
        since == null ? open.since() : since.since(), until == null ? now() : until.since());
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

  /** A notice of a change since the last poll. No later poll could find the change again. */
  public void notice(Fact fact) {
    // It goes first, so that it is stored in the same transaction as the changed resource.
    notices.add(0, new News.Notice(fact.identity(view.scope()), fact, null, null));
  }

  public void notice(Fact fact, News.FromEvent event) {
    notices.add(new News.Notice(fact.identity(view.scope()), fact, null, event));
  }

  /**
   * Sends the notice once for each {@code value}. If it is {@code past}, it is only marked as sent.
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

  /** The marks that this poll has set or kept so far. */
  public Map<String, String> marks() {
    return Collections.unmodifiableMap(marks);
  }

  public void keepMark(String mark) {
    String value = storedMark(mark);
    if (value != null) {
      setMark(mark, value);
    }
  }

  /** The settings of a policy or quota when it last had no change in progress. */
  public @Nullable Map<String, Object> stableSettings() {
    return stableSettings;
  }

  public void setStableSettings(@Nullable Map<String, Object> settings) {
    stableSettings = settings;
  }

  public @Nullable UsageMeter meter() {
    return meter;
  }

  /** {@code written} is a page of the ledger, to store in the same transaction as the meter. */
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
    var next =
        new Memory(
            open,
            sentMarks,
            timers,
            stableSettings,
            memory.ended(),
            NoteLimits.withFewerNodes(memory.notesOrEmpty(), now()),
            meter);
    return new ResourceUpdate(
        resource(),
        before,
        new Tracked(resource(), goneAt, next, before == null ? 0 : before.version()),
        Transitions.of(this),
        page,
        entries);
  }
}
