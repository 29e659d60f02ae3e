package io.hpmon.wording;

import io.hpmon.model.OpenCondition;
import io.hpmon.model.Words;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.review.Draft;
import io.hpmon.review.News;
import io.hpmon.triage.Decision;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The lines near the end of an alert that say why it is sent now. */
final class ClosingLines {

  private ClosingLines() {}

  static Draft add(Draft draft, Decision decision) {
    News news = decision.news();
    if (decision.lastEnded() != null) {
      draft.say(
          "This problem has returned. It last ended at " + draft.when(decision.lastEnded()) + ".");
    }
    if (news instanceof News.Fires fires && fires.stored() != null) {
      firedAgain(draft, fires, fires.stored(), decision);
    } else if (news instanceof News.Continues continuing && decision.told()) {
      announced(draft, continuing, decision.heldFor());
    }
    return draft;
  }

  private static void firedAgain(
      Draft draft, News.Fires fires, OpenCondition stored, Decision decision) {
    if (fires.worse()) {
      gotWorse(draft, stored);
    } else if (stored.heard()
        && decision.handling().incident() != null
        && stored.basis().progress() == null
        && fires.fact().stake() == null
        && !fires.fact().saysWhyItFiresAgain()) {
      draft.say(
          "This alert has been open since "
              + draft.when(stored.since())
              + ". The problem has now happened again or changed.");
    }
  }

  private static void announced(
      Draft draft, News.Continues continuing, @Nullable HoldReason heldFor) {
    OpenCondition stored = continuing.stored();
    StakeHistory stakes = stored.stakes();
    Stake told = stored.telling().toldStake();
    Acknowledgement ended = stored.telling().acknowledgement();
    String age =
        "This alert is "
            + Words.span(Duration.between(stored.since(), draft.now()))
            + " old, and was ";
    if (stakes != null && told != null && stakes.latest().worseThan(told)) {
      gotWorse(draft, stored);
    } else if (heldFor == HoldReason.TOLD_ELSEWHERE && stored.telling().toldBy() != null) {
      draft.say(
          "Account "
              + stored.telling().toldBy().account()
              + " reported this problem before, but that account is no longer watched or cannot"
              + " read the resource now. So this account now reports it.");
    } else if (heldFor != null && ended == null) {
      draft.say(age + "held back until now because " + heldFor.inThePast() + ".");
    } else if (stored.silenced() && !stored.heard()) {
      draft.say(age + "silenced until now.");
    }
    if (ended != null) {
      draft.say("The acknowledgement by " + ended.by() + " (" + ended.reason() + ") has ended.");
    }
  }

  private static void gotWorse(Draft draft, OpenCondition stored) {
    NotificationState.LastTold last = stored.telling().lastTold();
    draft
        .say(
            "This alert has been open since "
                + draft.when(stored.since())
                + ", and the problem is now worse.")
        .quote("The last message said", last == null ? null : last.title() + ".");
  }
}
