package io.hpmon.wording;

import io.hpmon.model.Acknowledgement;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.Stake;
import io.hpmon.model.Stakes;
import io.hpmon.model.Telling;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.News;
import io.hpmon.triage.Decision;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The closing lines of an alert: why it comes now, and what else is open in its incident. */
final class Background {
  private static final int OTHERS_SHOWN = 3;

  private Background() {}

  /** {@code latest} gives an open condition with the numbers of this poll. */
  static Draft add(Draft draft, Decision decision, UnaryOperator<OpenCondition> latest) {
    News news = decision.news();
    if (decision.lastEnded() != null) {
      draft.say("It is back: it last ended at " + draft.when(decision.lastEnded()) + ".");
    }
    if (news instanceof News.Fires fires && fires.known() != null) {
      firedAgain(draft, fires, fires.known(), decision);
    } else if (news instanceof News.Stands stands && decision.told()) {
      announced(draft, stands, decision.heldFor());
    }
    decision.alsoOpen().stream()
        .limit(OTHERS_SHOWN)
        .forEach(
            other ->
                draft.say(
                    "Still open since "
                        + draft.when(other.since())
                        + ": "
                        + latest.apply(other).headline()
                        + "."));
    int more = decision.alsoOpen().size() - OTHERS_SHOWN;
    return more > 0 ? draft.say("And " + more + " more: see hpmon status.") : draft;
  }

  private static void firedAgain(
      Draft draft, News.Fires fires, OpenCondition known, Decision decision) {
    if (fires.worse()) {
      gotWorse(draft, known);
    } else if (known.heard()
        && decision.handling().incident() != null
        && known.basis().progress() == null
        && fires.fact().stake() == null) {
      draft.say(
          "This has been open since "
              + draft.when(known.since())
              + ", and has now happened again or changed.");
    }
  }

  private static void announced(Draft draft, News.Stands stands, @Nullable Reason heldFor) {
    OpenCondition known = stands.known();
    Stakes stakes = known.stakes();
    Stake told = known.telling().toldStake();
    Acknowledgement ended = known.telling().acknowledgement();
    String age =
        "This alert is "
            + Words.span(Duration.between(known.since(), draft.now()))
            + " old, and was ";
    if (stakes != null && told != null && stakes.latest().worseThan(told)) {
      gotWorse(draft, known);
    } else if (heldFor != null && ended == null) {
      draft.say(age + "held back until now because " + heldFor.inThePast() + ".");
    } else if (known.silenced() && !known.heard()) {
      draft.say(age + "silenced until now.");
    }
    if (ended != null) {
      draft.say("The acknowledgement by " + ended.by() + " (" + ended.reason() + ") has ended.");
    }
  }

  private static void gotWorse(Draft draft, OpenCondition known) {
    Telling.LastTold last = known.telling().lastTold();
    draft
        .say("This has been open since " + draft.when(known.since()) + ", and has got worse.")
        .quote("The last message said", last == null ? null : last.title() + ".");
  }
}
