package io.hpmon.triage;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Note;
import io.hpmon.review.Fact;
import io.hpmon.review.News;
import io.hpmon.review.TriageHint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides who hears of a notice. A notice that is held back goes to the digest, and is not
 * announced later.
 */
final class NoticeRules {

  /** By cluster and occasion, when people were last told of that occasion. */
  private final Map<String, Instant> told = new HashMap<>();

  NoticeRules(List<Note> notes) {
    notes.stream()
        .filter(note -> note.kind() == Note.Type.TOLD)
        .forEach(note -> told.put(note.about() + note.part(), note.at()));
  }

  Decision decide(News.Notice notice, TriageContext context) {
    AlertIdentity identity = notice.identity();
    if (context.silenced()) {
      return decision(notice, Attention.NONE, null);
    }
    var firstOf = new ArrayList<String>();
    for (Fact.Occasion occasion :
        context.enabled() ? notice.fact().occasions() : List.<Fact.Occasion>of()) {
      Instant last = told.get(identity.subject() + occasion.name());
      if (last == null || !context.at().isBefore(last.plus(occasion.within()))) {
        firstOf.add(occasion.name());
      }
    }
    HoldReason reason = context.enabled() ? hold(notice, context, firstOf) : null;
    SharedAlert.Told elsewhere = reason == null ? context.toldElsewhere() : SharedAlert.Told.NOBODY;
    if (reason != null || elsewhere == SharedAlert.Told.EVERYONE) {
      return decision(
          notice, Attention.DIGEST, requireNonNullElse(reason, HoldReason.TOLD_ELSEWHERE));
    }
    firstOf.forEach(occasion -> told.put(identity.subject() + occasion, context.at()));
    Attention usual = Attention.of(identity.severity());
    Attention attention = elsewhere == SharedAlert.Told.NOBODY ? usual : Attention.TELL;
    return decision(notice, attention, attention == usual ? null : HoldReason.TOLD_ELSEWHERE)
        .explained(null, null, firstOf);
  }

  private static Decision decision(News news, Attention attention, @Nullable HoldReason reason) {
    return Decision.of(news, Alert.State.NOTICE, attention, reason, null);
  }

  private static @Nullable HoldReason hold(
      News.Notice notice, TriageContext context, List<String> firstOf) {
    Set<TriageHint> hints = notice.fact().hints();
    boolean first = !firstOf.isEmpty();
    if (context.waitsForItsCluster(
        notice.identity().withSeverity(notice.fact().severityIfFirstOf(firstOf)))) {
      return HoldReason.CLUSTER_FAILED;
    } else if (notice.identity().type().treatment() == AlertType.Treatment.FIRST_ONLY && !first) {
      return HoldReason.SAME_ERROR;
    } else if (hints.contains(TriageHint.SAME_FAULT)) {
      return HoldReason.SAME_FAULT;
    } else if (hints.contains(TriageHint.REPAIRING) && !first) {
      return HoldReason.REPAIRING;
    }
    return hints.contains(TriageHint.LATER_STAGE) ? HoldReason.LATER_STAGE : null;
  }
}
