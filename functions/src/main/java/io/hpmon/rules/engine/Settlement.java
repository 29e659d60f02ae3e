package io.hpmon.rules.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Acknowledgement;
import io.hpmon.model.Matter;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.model.Stake;
import io.hpmon.model.Stakes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One resource after its review: what holds, compared with what is open. Whether something fires,
 * gets worse, resolves or is due a reminder is decided here and nowhere else.
 */
@Internal
public record Settlement(Review review, List<News> news) {
  public static Settlement of(Review review, Function<OpenCondition, Ending> endings) {
    var news = new ArrayList<News>();
    review.notices.stream().filter(notice -> notice.event() == null).forEach(news::add);

    var standing = new TreeMap<String, OpenCondition>();
    for (var entry : review.memory().open().entrySet()) {
      String key = entry.getKey();
      OpenCondition open = entry.getValue();
      if (review.restarted.contains(key) || !review.holdsOrKeeps(key)) {
        news.add(new News.Ends(Matter.of(open.finding()), endings.apply(open), open));
      } else {
        standing.put(key, acknowledgementChecked(review, review.kept.getOrDefault(key, open)));
      }
    }
    var stands = new TreeMap<String, News>();
    review.held.forEach(
        (key, fact) -> {
          News one = compare(review, fact, standing.remove(key));
          if (one instanceof News.Fires) {
            news.add(one);
          } else {
            stands.put(key, one);
          }
        });
    standing.forEach((key, known) -> stands.put(key, stands(review, null, known, false)));
    news.addAll(stands.values());

    // Last, so that no storm of them holds up a condition.
    review.notices.stream().filter(notice -> notice.event() != null).forEach(news::add);
    return new Settlement(review, news);
  }

  private static News compare(Review review, Fact fact, @Nullable OpenCondition known) {
    Matter matter = fact.matter(review.view().scope());
    if (known == null) {
      return new News.Fires(matter, fact, null, false);
    }
    boolean changed = !known.fingerprint().equals(fact.fingerprint());
    Stake stake = fact.stake();
    Stakes stakes = known.stakes();
    if (stake == null || stakes == null) {
      return changed
          ? new News.Fires(matter, fact, known, false)
          : stands(review, fact, known, false);
    }
    Duration wait = fact.worseAfter(review.thresholds());
    Instant worseSince =
        wait != null && stake.worseThan(requireNonNull(known.baseline()))
            ? requireNonNullElse(stakes.worseSince(), review.now())
            : null;
    boolean worse = wait != null && worseSince != null && review.lasted(worseSince, wait);
    if (changed || (worse && stake.worseThan(stakes.worst()))) {
      return new News.Fires(matter, fact, known, worse);
    }
    var now = new Stakes(stake, stakes.worst(), worse ? null : worseSince);
    return stands(review, fact, known.with(now), worse);
  }

  private static OpenCondition acknowledgementChecked(Review review, OpenCondition open) {
    Acknowledgement given = open.telling().acknowledgement();
    return given != null && review.endsAcknowledgements
        ? open.with(open.silenced(), open.telling().acknowledged(given.endingAt(review.now())))
        : open;
  }

  private static News stands(
      Review review, @Nullable Fact fact, OpenCondition known, boolean worse) {
    return new News.Stands(
        Matter.of(known.finding()), fact, known, reminderDue(review, known), worse);
  }

  /** A countdown has its stages instead. */
  private static boolean reminderDue(Review review, OpenCondition open) {
    return review.reminds
        && open.finding().severity() == Severity.CRITICAL
        && open.basis().progress() == null
        && review.lasted(open.sentAt(), review.thresholds().remindEvery());
  }
}
