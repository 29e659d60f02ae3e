package io.hpmon.triage;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Attention;
import io.hpmon.model.Matter;
import io.hpmon.model.Note;
import io.hpmon.model.Reason;
import io.hpmon.rules.engine.Fact;
import io.hpmon.rules.engine.News;
import io.hpmon.rules.engine.Trait;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who hears of a notice. One that is held back goes to the digest, and is not announced later. */
final class NoticeRules {

  /** By cluster and occasion, when it was last told. */
  private final Map<String, Instant> told = new HashMap<>();

  NoticeRules(List<Note> notes) {
    notes.stream()
        .filter(note -> note.kind() == Note.Kind.TOLD)
        .forEach(note -> told.put(note.about() + note.part(), note.at()));
  }

  Decision decide(News.Notice notice, Circumstances circumstances) {
    Matter matter = notice.matter();
    if (circumstances.silenced()) {
      return Decision.of(notice, Alert.State.NOTICE, Attention.NONE, null, null);
    }
    var firstOf = new ArrayList<String>();
    for (Fact.Occasion occasion :
        circumstances.on() ? notice.fact().occasions() : List.<Fact.Occasion>of()) {
      Instant last = told.get(matter.subject() + occasion.name());
      if (last == null || !circumstances.at().isBefore(last.plus(occasion.within()))) {
        firstOf.add(occasion.name());
      }
    }
    Reason reason = circumstances.on() ? hold(notice, circumstances, firstOf) : null;
    if (reason != null) {
      return Decision.of(notice, Alert.State.NOTICE, Attention.DIGEST, reason, null);
    }
    OtherAccounts.Told elsewhere = circumstances.toldElsewhere();
    if (elsewhere == OtherAccounts.Told.EVERYONE) {
      return Decision.of(notice, Alert.State.NOTICE, Attention.DIGEST, Reason.TOLD_ELSEWHERE, null);
    }
    firstOf.forEach(occasion -> told.put(matter.subject() + occasion, circumstances.at()));
    Attention usual = Attention.of(matter.severity());
    Attention attention = elsewhere == OtherAccounts.Told.NOBODY ? usual : Attention.TELL;
    return Decision.of(
            notice,
            Alert.State.NOTICE,
            attention,
            attention == usual ? null : Reason.TOLD_ELSEWHERE,
            null)
        .explained(null, null, firstOf);
  }

  private static @Nullable Reason hold(
      News.Notice notice, Circumstances circumstances, List<String> firstOf) {
    Set<Trait> traits = notice.fact().traits();
    boolean first = !firstOf.isEmpty();
    if (circumstances.waitsForItsCluster(
        notice.matter().at(notice.fact().severityAsFirstOf(firstOf)))) {
      return Reason.CLUSTER_FAILED;
    } else if (notice.matter().type().treatment() == AlertType.Treatment.FIRST_ONLY && !first) {
      return Reason.SAME_ERROR;
    } else if (traits.contains(Trait.SAME_FAULT)) {
      return Reason.SAME_FAULT;
    } else if (traits.contains(Trait.REPAIRING) && !first) {
      return Reason.REPAIRING;
    }
    return traits.contains(Trait.LATER_STAGE) ? Reason.LATER_STAGE : null;
  }
}
