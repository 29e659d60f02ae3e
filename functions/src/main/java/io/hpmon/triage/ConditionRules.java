package io.hpmon.triage;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Acknowledgement;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Attention;
import io.hpmon.model.Basis;
import io.hpmon.model.Matter;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.Severity;
import io.hpmon.model.Stake;
import io.hpmon.model.Stakes;
import io.hpmon.model.Telling;
import io.hpmon.rules.engine.Fact;
import io.hpmon.rules.engine.News;
import io.hpmon.rules.engine.Trait;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who hears of a condition: when it fires, while it stands, and when it ends. */
record ConditionRules(Circumstances circumstances) {
  private static final Duration OUTAGE_WAITS = Duration.ofMinutes(30);
  private static final Duration ROUTINE_WAITS = Duration.ofHours(2);

  /** Rule 3: the traits that say that another alert, or a spare, covers this one. */
  private static final List<Map.Entry<Trait, Reason>> CAUSES =
      List.of(
          Map.entry(Trait.OUTAGE, Reason.OUTAGE),
          Map.entry(Trait.GROUPS_SHORT, Reason.GROUPS_SHORT),
          Map.entry(Trait.SPARE_LEFT, Reason.SPARE_LEFT));

  /** {@code ended} is its last end, if that was within a week. */
  Decision decide(News news, Memory.@Nullable Ended ended) {
    if (news instanceof News.Ends ends) {
      return ends(ends);
    }
    if (news instanceof News.Stands stands) {
      return stands(stands, ended);
    }
    var fires = (News.Fires) news;
    OpenCondition known = fires.known();
    Telling telling =
        known == null
            ? begin(fires.fact(), ended)
            : goOn(known.telling().at(fires.matter().severity()), fires.fact(), fires.worse());
    Reason hold = hold(fires, telling, known == null ? circumstances.at() : known.since());
    return send(Alert.State.FIRING, fires, telling, hold, fires.fact().basis(), ended);
  }

  /** Rule 6: whoever was told is told of the end, even under a silence, and nobody else is. */
  private Decision ends(News.Ends ends) {
    OpenCondition known = ends.known();
    if (known.heard()) {
      return Decision.of(
          ends,
          Alert.State.RESOLVED,
          known.telling().paged() ? Attention.PAGE : Attention.TELL,
          null,
          null);
    }
    // With triage off, only an acknowledgement puts a condition in the digest.
    boolean digested = circumstances.on() || known.telling().hold() == Reason.ACKNOWLEDGED;
    if (circumstances.silenced() || known.silenced() || !digested) {
      return Decision.of(ends, Alert.State.RESOLVED, Attention.NONE, null, null);
    }
    return Decision.of(ends, Alert.State.RESOLVED, Attention.DIGEST, Reason.NEVER_TOLD, null);
  }

  /** Rule 7: a wait, a silence and an acknowledgement each end with an announcement. */
  private Decision stands(News.Stands stands, Memory.@Nullable Ended ended) {
    OpenCondition known = stands.known();
    Telling telling = goOn(known.telling(), stands.fact(), stands.worse());
    boolean quietEnded =
        (known.telling().acknowledgement() != null && telling.acknowledgement() == null)
            || (known.silenced() && !circumstances.silenced());
    boolean due = stands.reminderDue() || quietEnded;
    if (!due && !stands.worse() && worseningPassed(telling, known.stakes())) {
      telling = telling.held(null).waiting(null);
    }
    if (!due
        && !stands.worse()
        && (circumstances.silenced()
            || telling.hold() == null
            || (telling.hold() == Reason.TOLD_ELSEWHERE && circumstances.on()))) {
      return Decision.of(
          stands,
          null,
          circumstances.silenced() ? Attention.NONE : Attention.DIGEST,
          telling.hold(),
          telling);
    }
    Reason hold = hold(stands, telling, known.since());
    if (!due && hold != null) {
      return Decision.of(stands, null, Attention.DIGEST, hold, telling.held(hold));
    }
    if (quietEnded && hold != null && !stands.worse()) {
      telling = telling.owingAReminder();
    }
    // A critical condition fires again when its wait ends. After a silence or an acknowledgement,
    // it is a reminder.
    boolean firstPage =
        stands.matter().severity() == Severity.CRITICAL
            && telling.hold() != null
            && telling.hold() != Reason.ACKNOWLEDGED
            && hold == null
            && !telling.paged()
            && !known.silenced();
    return send(
        firstPage ? Alert.State.FIRING : Alert.State.REMINDER,
        stands,
        telling,
        hold,
        stands.fact() == null ? known.basis() : stands.fact().basis(),
        ended);
  }

  private Telling begin(Fact fact, Memory.@Nullable Ended ended) {
    // A countdown to a new end is new, and so is what nobody ever heard of.
    Basis told = ended == null || fact.basis().progress() != null ? null : ended.told();
    return Telling.begin(told, fact.pagerGroup()).waiting(routine(fact));
  }

  /**
   * An acknowledgement ends when its time is up. Getting worse ends it too, and what explains the
   * condition is then judged afresh.
   */
  private Telling goOn(Telling telling, @Nullable Fact fact, boolean worse) {
    if (worse) {
      Telling.Wait fresh = routine(requireNonNull(fact));
      Telling.Wait running = running(telling);
      return telling
          .acknowledged(null)
          .waiting(
              fresh != null && running != null
                  ? new Telling.Wait(fresh.reason(), running.until())
                  : fresh);
    }
    Acknowledgement given = telling.acknowledgement();
    return given != null && given.over(circumstances.at()) ? telling.acknowledged(null) : telling;
  }

  /** What is held back is no worse than people were told, so they need not hear of it. */
  private static boolean worseningPassed(Telling telling, @Nullable Stakes stakes) {
    Stake told = telling.toldStake();
    return telling.hold() != null
        && telling.hold() != Reason.TOLD_ELSEWHERE
        && !telling.reminderOwed()
        && stakes != null
        && told != null
        && !stakes.latest().worseThan(told);
  }

  private Telling.@Nullable Wait running(Telling telling) {
    Telling.Wait routine = telling.routine();
    return routine != null && circumstances.at().isBefore(routine.until()) ? routine : null;
  }

  /** Rules 1 and 2: the wait that begins now, if something routine explains the condition. */
  private Telling.@Nullable Wait routine(Fact fact) {
    Set<Trait> traits = fact.traits();
    Instant now = circumstances.at();
    Telling.Wait routine = null;
    if (traits.contains(Trait.READS_FAIL) && !traits.contains(Trait.RECLAIM_WITHIN_4_HOURS)) {
      routine = new Telling.Wait(Reason.BRIEF_OUTAGE, now.plus(OUTAGE_WAITS));
    } else if (traits.contains(Trait.AFTER_REPAIR) || traits.contains(Trait.IN_PROGRESS)) {
      routine =
          new Telling.Wait(
              traits.contains(Trait.AFTER_REPAIR) ? Reason.AFTER_REPAIR : Reason.IN_PROGRESS,
              now.plus(ROUTINE_WAITS));
    }
    return routine;
  }

  /** The first of an acknowledgement and rules 1, 3, 5, 2 and 4 that holds it back. */
  private @Nullable Reason hold(News news, Telling telling, Instant since) {
    if (telling.acknowledgement() != null) {
      return Reason.ACKNOWLEDGED;
    }
    if (!circumstances.on() || telling.paged()) {
      return null;
    }
    Matter matter = news.matter();
    Fact fact = news.fact();
    Set<Trait> traits = fact == null ? Set.of() : fact.traits();
    Telling.Wait routine = running(telling);
    Reason explained =
        routine == null
                || (routine.reason() == Reason.IN_PROGRESS && traits.contains(Trait.STALLED))
            ? null
            : routine.reason();
    if (matter.severity() == Severity.CRITICAL) {
      return fact == null || traits.contains(Trait.READS_FAIL) ? explained : null;
    }
    if (circumstances.waitsForItsCluster(matter)) {
      return Reason.CLUSTER_FAILED;
    }
    for (var cause : CAUSES) {
      // A poll that cannot read the resource does not show that the cause is over.
      if (fact == null ? telling.hold() == cause.getValue() : traits.contains(cause.getKey())) {
        return cause.getValue();
      }
    }
    Basis told = telling.told();
    // Between stages, a poll that cannot tell what is at stake changes nothing.
    boolean drained =
        traits.contains(Trait.DRAINED)
            || (news instanceof News.Stands
                && telling.hold() == Reason.NOTHING_AT_STAKE
                && !traits.contains(Trait.AT_STAKE));
    if (drained && told != null && told.unused()) {
      return Reason.NOTHING_AT_STAKE;
    }
    if (traits.contains(Trait.LAST_DAY) || (fact == null && telling.hold() == Reason.LAST_DAY)) {
      return Reason.LAST_DAY;
    }
    if (explained != null) {
      return explained;
    }
    boolean oldNews =
        telling.returned()
            && told != null
            && (fact == null || !fact.basis().clearlyWorseThan(told));
    return oldNews
            && (matter.type().treatment() == AlertType.Treatment.IDLENESS
                || circumstances.at().isBefore(since.plus(ROUTINE_WAITS)))
        ? Reason.OLD_NEWS
        : null;
  }

  private Decision send(
      Alert.State state,
      News news,
      Telling telling,
      @Nullable Reason hold,
      Basis basis,
      Memory.@Nullable Ended ended) {
    if (circumstances.silenced()) {
      return Decision.of(news, state, Attention.NONE, null, telling);
    }
    if (hold != null) {
      return Decision.of(news, state, Attention.DIGEST, hold, telling.held(hold));
    }
    OtherAccounts.Told elsewhere = circumstances.toldElsewhere();
    if (elsewhere == OtherAccounts.Told.EVERYONE && !telling.paged()) {
      return Decision.of(
          news,
          state,
          Attention.DIGEST,
          Reason.TOLD_ELSEWHERE,
          telling.toldAs(basis, false).held(Reason.TOLD_ELSEWHERE));
    }
    // Rule 1: once a key has paged, all that follows pages too.
    Attention usual = Attention.of(news.matter().severity());
    Attention attention =
        telling.paged()
            ? Attention.PAGE
            : elsewhere == OtherAccounts.Told.NOBODY ? usual : Attention.TELL;
    return Decision.of(
            news,
            state,
            attention,
            attention.compareTo(usual) < 0 ? Reason.TOLD_ELSEWHERE : null,
            telling.toldAs(basis, attention == Attention.PAGE))
        .explained(
            news instanceof News.Stands ? telling.hold() : null,
            telling.returned() && ended != null ? ended.at() : null,
            List.of());
  }
}
