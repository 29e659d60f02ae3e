package io.hpmon.triage;

import io.hpmon.Internal;
import io.hpmon.model.Silence;
import io.hpmon.rules.engine.News;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.Settlement;
import io.hpmon.rules.engine.Verdict;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** From all of a poll's news, and what people were told before, to a verdict on each. */
@Internal
public final class Triage {
  private Triage() {}

  public static Map<News, Verdict> of(List<Settlement> settlements, List<Silence> silences) {
    var verdicts = new IdentityHashMap<News, Verdict>();
    for (Settlement settlement : settlements) {
      Review review = settlement.review();
      for (News news : settlement.news()) {
        boolean silenced =
            silences.stream()
                .anyMatch(
                    silence ->
                        silence.covers(
                            review.view().scope(),
                            news.matter(),
                            review.resource().arn(),
                            review.now()));
        verdicts.put(news, verdict(news, silenced));
      }
    }
    return verdicts;
  }

  private static Verdict verdict(News news, boolean silenced) {
    if (news instanceof News.Ends ends) {
      return new Verdict(true, silenced || !ends.known().heard());
    }
    if (news instanceof News.Stands stands) {
      return new Verdict(
          stands.reminderDue() || (stands.known().silenced() && !silenced), silenced);
    }
    return new Verdict(true, silenced);
  }
}
