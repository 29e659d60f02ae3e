package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Matter;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One resource after its review: what holds, compared with what is open. Whether something fires,
 * resolves or is due a reminder is decided here and nowhere else.
 */
@Internal
public record Settlement(Review review, List<News> news) {
  public static Settlement of(Review review, Function<OpenCondition, Ending> endings) {
    Scope scope = review.view().scope();
    var news = new ArrayList<News>();
    review.notices.stream().filter(notice -> notice.event() == null).forEach(news::add);
    var standing = new TreeMap<String, OpenCondition>();
    for (var entry : review.memory.open().entrySet()) {
      String key = entry.getKey();
      OpenCondition open = entry.getValue();
      if (review.restarted.contains(key)
          || !(review.held.containsKey(key) || review.kept.containsKey(key))) {
        news.add(new News.Ends(Matter.of(open.finding()), endings.apply(open), open));
      } else {
        standing.put(key, review.kept.getOrDefault(key, open));
      }
    }
    for (var entry : review.held.entrySet()) {
      OpenCondition known = standing.get(entry.getKey());
      Fact fact = entry.getValue();
      if (known == null || !known.fingerprint().equals(fact.fingerprint())) {
        standing.remove(entry.getKey());
        news.add(new News.Fires(fact.matter(scope), fact, known));
      }
    }
    standing.forEach(
        (key, known) ->
            news.add(
                new News.Stands(
                    Matter.of(known.finding()),
                    review.held.get(key),
                    known,
                    reminderDue(review, known))));
    // Last, so that no storm of them holds up a condition.
    review.notices.stream().filter(notice -> notice.event() != null).forEach(news::add);
    return new Settlement(review, news);
  }

  /** A countdown has its stages instead. */
  private static boolean reminderDue(Review review, OpenCondition open) {
    return review.reminds
        && open.finding().severity() == Severity.CRITICAL
        && open.basis().progress() == null
        && review.lasted(open.sentAt(), review.thresholds().remindEvery());
  }
}
