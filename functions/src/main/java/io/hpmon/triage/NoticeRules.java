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
  private static final Set<AlertType> BURSTS =
      Set.of(
          AlertType.SCHEDULER_CONFIG_CHANGED,
          AlertType.SCHEDULER_CONFIG_DELETED,
          AlertType.COMPUTE_QUOTA_CHANGED,
          AlertType.COMPUTE_QUOTA_DELETED,
          AlertType.CLUSTER_CHECKPOINTING_CHANGED,
          AlertType.CLUSTER_DELETED);

  /** By cluster and occasion, when it was last told. */
  private final Map<String, Instant> told = new HashMap<>();

  NoticeRules(List<Note> notes) {
    notes.stream()
        .filter(note -> note.kind() == Note.Kind.TOLD)
        .forEach(note -> told.put(note.about() + note.part(), note.at()));
  }

  /** Rule 3: one apply or teardown changes many things, over some minutes. */
  static boolean comesInBursts(AlertType type) {
    return BURSTS.contains(type);
  }

  Decision decide(News.Notice notice, Circumstances circumstances) {
    Matter matter = notice.matter();
    if (circumstances.silenced()) {
      return Decision.of(Alert.State.NOTICE, Attention.NONE, null, null);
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
      return Decision.of(Alert.State.NOTICE, Attention.DIGEST, reason, null);
    }
    firstOf.forEach(occasion -> told.put(matter.subject() + occasion, circumstances.at()));
    Attention attention = circumstances.attention(matter);
    return new Decision(
        Alert.State.NOTICE,
        attention,
        attention == Attention.of(matter.severity()) ? null : Reason.TOLD_ELSEWHERE,
        null,
        null,
        null,
        firstOf);
  }

  private static @Nullable Reason hold(
      News.Notice notice, Circumstances circumstances, List<String> firstOf) {
    Set<Trait> traits = notice.fact().traits();
    boolean first = !firstOf.isEmpty();
    if (circumstances.elsewhere() == Triage.Elsewhere.TOLD) {
      return Reason.TOLD_ELSEWHERE;
    } else if (circumstances.waitsForItsCluster(
        notice.matter().at(notice.fact().severityAsFirstOf(firstOf)))) {
      return Reason.CLUSTER_FAILED;
    } else if (notice.matter().type() == AlertType.CLUSTER_ERROR && !first) {
      return Reason.SAME_ERROR;
    } else if (traits.contains(Trait.SAME_FAULT)) {
      return Reason.SAME_FAULT;
    } else if (traits.contains(Trait.REPAIRING) && !first) {
      return Reason.REPAIRING;
    }
    return traits.contains(Trait.LATER_STAGE) ? Reason.LATER_STAGE : null;
  }
}
